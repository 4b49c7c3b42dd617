import type { Language } from "../language/language.js";
import { tidy } from "./forms.js";
import type { Measure } from "./offsets.js";
import { QuoteTracker } from "./quotes.js";
import type { RawSentence, Sentence, Token } from "./types.js";

/** Gives each sentence and token its place in the document: numbers, offsets and quote state. */
export class Locator {
  readonly #quotes: QuoteTracker;
  readonly #measure: Measure;
  #offset: number;
  #index = 0;
  #paragraph = -1;
  #position = 0;
  #midWord = false;

  /** `origin` is the offset of the first character: not zero for byte offsets after a byte order mark. */
  constructor(language: Language, measure: Measure, origin = 0) {
    this.#quotes = new QuoteTracker(language);
    this.#measure = measure;
    this.#offset = origin;
  }

  push(raw: RawSentence): Sentence[] {
    const { speaker, addressee, time, section, level, columns, source } = raw;
    const { text, tokens: places } = source ?? raw;
    const start = this.#offset;
    let measured = 0;
    const offsetAt = (index: number): number => {
      this.#offset += this.#measure(text.slice(measured, index));
      measured = index;
      return this.#offset;
    };
    const tokens = this.#quotes.push(raw).map(({ form, turn }, i): Token => {
      const [{ from, to }, place] = [raw.tokens[i]!, places[i]!];
      const opensParagraph = i === 0 && raw.opensParagraph;
      return { form, from, to, start: offsetAt(place.from), end: offsetAt(place.to), turn, opensParagraph };
    });
    offsetAt(text.length);
    if (raw.opensParagraph) this.#paragraph++;

    const sentence: Sentence = {
      type: "sentence",
      text: raw.text,
      tokens,
      index: this.#index,
      paragraph: Math.max(this.#paragraph, 0),
      position: this.#position,
      start,
      words: (raw.text.match(/\S+/g)?.length ?? 0) - (this.#midWord && /^\S/.test(raw.text) ? 1 : 0),
      speaker: speaker && tidy(speaker),
      addressee: addressee && tidy(addressee),
      time,
      section,
      level,
      columns,
      source,
      dashed: this.#quotes.dashed || undefined,
    };
    this.#midWord = /\S/.test(raw.text.at(-1) ?? "");
    this.#position += tokens.length;
    if (tokens.length > 0) this.#index++;
    return [sentence];
  }
}
