import type { CorefEvent, QuoteEvent, SentenceEvent } from "../../events.js";
import { countWhile } from "../../sorted.js";
import { asRead } from "../../text/markup.js";
import { tidy } from "../../text/forms.js";

/** Narration is cut at the next sentence once it has this many characters, which bounds text without paragraphs. */
const LONGEST_NARRATION = 2000;

/** A quote, or text between quotes that has one paragraph and one speaker's label. */
export interface Stretch {
  readonly quote: QuoteEvent | undefined;
  /** The sentence that it starts in. */
  readonly sentence: SentenceEvent;
  /** Whose turn it is in. The label itself, where the text has it, is in no one's. */
  readonly label: string | undefined;
  readonly start: number;
  end: number;
  /** With no markup. */
  text: string;
}

/** A mere phrase in quote marks has no speaker, and no other mark before its closing one. */
export function isSpeech({ speaker }: Pick<QuoteEvent, "speaker">, text: string): boolean {
  return speaker !== null || /[.,;:!?…—–-]\P{L}*$/u.test(text.slice(-20));
}

/** How many of a sentence's first tokens are its speaker's label, as in "Dana:" or "DER PRINZ." */
export function labelLength({ speaker, text, tokens }: SentenceEvent): number {
  if (speaker === undefined) return 0;
  const from = tokens[0]?.from ?? 0;
  const opening = [speaker, speaker.normalize("NFD")]
    .map(({ length }) => text.slice(from, from + length))
    .find((written) => tidy(written).toLowerCase() === speaker.toLowerCase());
  if (opening === undefined) return 0;
  const mark = /^\s*[:.]/.exec(text.slice(from + opening.length))?.[0] ?? "";
  const isLabel = mark.endsWith(":") || !/\p{Ll}/u.test(opening);
  return isLabel ? countWhile(tokens, (token) => token.from < from + opening.length + mark.length) : 0;
}

interface Piece {
  readonly sentence: SentenceEvent;
  readonly at: number;
  /** The text since the token before. */
  readonly gap: string;
}

/** Cuts a document's words into quotes and what lies between. It holds a quote's words until its event has come. */
export class Stretches {
  readonly #isSpeech: typeof isSpeech;
  readonly #quotes: QuoteEvent[] = [];
  #waiting: Piece[] = [];
  #narration: Stretch | undefined;
  #gap = "";

  /** A quote that is not speech stays part of the text around it. */
  constructor(test: typeof isSpeech = () => true) {
    this.#isSpeech = test;
  }

  push(event: CorefEvent): Stretch[] {
    if (event.type === "quote") this.#quotes.push(event);
    if (event.type === "end") return [...this.#take(true), ...this.#endNarration()];
    if (event.type === "done") return this.#endNarration();
    if (event.type !== "sentence") return [];
    const sentence = asRead(event);
    let done = 0;
    for (const [at, { from, to }] of sentence.tokens.entries()) {
      this.#waiting.push({ sentence, at, gap: this.#gap + sentence.text.slice(done, from) });
      [this.#gap, done] = ["", to];
    }
    // A long gap is boilerplate or code, which no one reads out.
    this.#gap = sentence.tokens.length === 0 ? " " : sentence.text.slice(done);
    return this.#take(false);
  }

  #take(atEnd: boolean): Stretch[] {
    const [stretches, waiting] = [[] as Stretch[], this.#waiting];
    let next = 0;
    while (next < waiting.length) {
      const [piece, quote] = [waiting[next]!, this.#quotes[0]];
      if (!quote && tokenOf(piece).quoted && !atEnd) break;
      if (!quote || tokenOf(piece).start < quote.start) {
        stretches.push(...this.#narrate(waiting[next++]!));
        continue;
      }
      if (tokenOf(waiting.at(-1)!).end < quote.end && !atEnd) break;
      const from = next;
      while (next < waiting.length && tokenOf(waiting[next]!).start < quote.end) next++;
      const pieces = waiting.slice(from, next);
      const text = pieces.map((part, i) => (i === 0 ? "" : part.gap) + wordOf(part)).join("");
      this.#quotes.shift();
      if (!this.#isSpeech(quote, text)) stretches.push(...pieces.flatMap((part) => this.#narrate(part)));
      else
        stretches.push(...this.#endNarration(), {
          quote,
          sentence: piece.sentence,
          label: piece.sentence.speaker,
          start: quote.start,
          end: quote.end,
          text,
        });
    }
    this.#waiting = waiting.slice(next);
    return stretches;
  }

  #narrate(piece: Piece): Stretch[] {
    const { sentence, at, gap } = piece;
    const [open, { start, end }] = [this.#narration, tokenOf(piece)];
    const label = at < labelLength(sentence) ? undefined : sentence.speaker;
    const goesOn =
      open?.sentence.paragraph === sentence.paragraph &&
      open.label === label &&
      (at > 0 || open.text.length < LONGEST_NARRATION);
    if (goesOn) {
      open.text += gap + wordOf(piece);
      open.end = end;
      return [];
    }
    const ended = this.#endNarration();
    this.#narration = { quote: undefined, sentence, label, start, end, text: wordOf(piece) };
    return ended;
  }

  #endNarration(): Stretch[] {
    const ended = this.#narration;
    this.#narration = undefined;
    return ended ? [ended] : [];
  }
}

function tokenOf({ sentence, at }: Piece): SentenceEvent["tokens"][number] {
  return sentence.tokens[at]!;
}

function wordOf(piece: Piece): string {
  return piece.sentence.text.slice(tokenOf(piece).from, tokenOf(piece).to);
}
