import { countWhile } from "../sorted.js";
import { fold } from "../text/forms.js";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;

/** A run of letters and digits, with no case or accents. Excerpts are compared by these, so marks and wrapping may change. */
export interface Word {
  readonly form: string;
  readonly from: number;
  readonly to: number;
}

export function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    form: fold(word),
    from: index,
    to: index + word.length,
  }));
}

/** How a correction says where it applies: "and then [she] left", or "[she] left #2" for the second place that fits. */
export class Excerpt {
  readonly forms: readonly string[];
  /** The indices of the first word in the brackets, and of the first after them. With no brackets, all words are meant. */
  readonly first: number;
  readonly after: number;
  readonly occurrence: number | undefined;
  /** How many words there are until the sentence with the brackets ends. */
  readonly #inSentence: number;

  constructor(written: string) {
    const numbered = /\s#(\d+)\s*$/.exec(written);
    const text = written.slice(0, numbered?.index);
    const words = wordsOf(text);
    const before = (index: number): number => words.filter(({ from }) => from < index).length;
    const open = text.indexOf("[");
    const close = text.indexOf("]", open);
    const stop = /[.!?…:]|$/g;
    this.forms = words.map(({ form }) => form);
    this.first = before(open);
    this.after = open < 0 || close < 0 ? words.length : before(close);
    this.occurrence = numbered ? Number(numbered[1]) : undefined;
    stop.lastIndex = words[this.first]?.to ?? 0;
    this.#inSentence = before(stop.exec(text)!.index);
  }

  /** Whether the brackets can open at `words[at]`. Words of a later sentence may be missing, as not yet read. */
  fits(words: readonly Word[], at: number): boolean {
    const start = at - this.first;
    return (
      start >= 0 &&
      start + this.#inSentence <= words.length &&
      this.forms.every((form, i) => form === (words[start + i]?.form ?? form))
    );
  }
}

/** The words on either side that an excerpt starts with, and the most that it grows to. */
const CONTEXT_WORDS = [4, 10, 25];
/** Of a long mention or quote, the brackets hold only so many words. */
const BRACKETED_WORDS = 12;

/** Writes excerpts of one text. */
export class Excerpts {
  readonly #text: string;
  readonly #words: readonly Word[];
  /** Where each form stands among the words. */
  readonly #places = new Map<string, number[]>();

  constructor(text: string) {
    this.#text = text;
    this.#words = wordsOf(text);
    for (const [at, { form }] of this.#words.entries()) {
      if (!this.#places.get(form)?.push(at)) this.#places.set(form, [at]);
    }
  }

  /** A short one that fits a span and no other, and ends by `limit`, the end of its sentence. A span needs a word. */
  write(from: number, to: number, limit: number): string | undefined {
    const words = this.#words;
    const first = this.#wordsBefore(from);
    const lastBy = (end: number, most: number): number => Math.min(this.#wordsBefore(end) - 1, most);
    const last = lastBy(Math.min(to, limit), first + BRACKETED_WORDS - 1);
    if (last < first) return undefined;
    const part = (start: number, end: number): string => this.#text.slice(start, end).replace(/[[\]#]/g, " ");
    let [written, places] = ["", [] as number[]];
    for (const context of CONTEXT_WORDS) {
      const [open, close] = [words[first]!.from, words[last]!.to];
      const [start, end] = [words[Math.max(first - context, 0)]!.from, words[lastBy(limit, last + context)]!.to];
      written = `${part(start, open)}[${part(open, close)}]${part(close, end)}`.replace(/\s+/g, " ");
      places = this.#placesOf(new Excerpt(written));
      if (places.length === 1) return written;
    }
    return `${written} #${places.indexOf(first) + 1}`;
  }

  /** Where in the text an excerpt's brackets open. */
  find(written: string): number[] {
    const excerpt = new Excerpt(written);
    const places = this.#placesOf(excerpt).filter((_, i) => i + 1 === (excerpt.occurrence ?? i + 1));
    return places.map((at) => this.#words[at]!.from);
  }

  #placesOf(excerpt: Excerpt): number[] {
    return (this.#places.get(excerpt.forms[excerpt.first]!) ?? []).filter((at) => excerpt.fits(this.#words, at));
  }

  #wordsBefore(index: number): number {
    return countWhile(this.#words, ({ from }) => from < index);
  }
}
