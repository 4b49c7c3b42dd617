import type { Language } from "../language/language.js";
import { DashedSpeech } from "./dashes.js";
import { isWord } from "./forms.js";
import { inQuote, type RawSentence } from "./types.js";

/** A quote that runs on for more tokens, with no paragraph to end it, has lost its closing mark. */
const MAX_QUOTE_TOKENS = 1500;

export interface Quoted {
  /** The token's form, with `"` for every mark that opens or closes a quote. */
  readonly form: string;
  readonly turn: number;
}

type Lean = "open" | "close" | "either";

/**
 * Follows the outermost quotes. A mark's spacing tells which way it faces, so straight, curly, German and French
 * marks all give the same result. A paragraph's end closes a quote, so one missing mark does no lasting harm.
 */
export class QuoteTracker {
  readonly #language: Language;
  readonly #dashes: DashedSpeech;
  #turn = 0;
  /** The form of the mark that opened the current quote. */
  #mark = "";
  #length = 0;

  constructor(language: Language) {
    this.#language = language;
    this.#dashes = new DashedSpeech(language);
  }

  /** Whether the last sentence was in a paragraph of speech after a dash. */
  get dashed(): boolean {
    return this.#dashes.active;
  }

  push(sentence: RawSentence): Quoted[] {
    if (inQuote(this.#turn) && (sentence.opensParagraph || this.#length > MAX_QUOTE_TOKENS)) this.#turn++;
    const spoken = this.#dashes.push(sentence);
    if (spoken) this.#length = 0;
    return sentence.tokens.map(({ form }, at) => {
      if (spoken) {
        if (spoken[at] !== inQuote(this.#turn)) this.#turn++;
        return { form: form === '"' ? "'" : form, turn: this.#turn };
      }
      this.#length++;
      const inside = inQuote(this.#turn);
      if (form === '"' && this.#meansInches(sentence, at)) return { form: "inch", turn: this.#turn };
      if ((form !== '"' && form !== "'") || (inside && form !== this.#mark)) {
        return { form: inside && form === '"' ? "'" : form, turn: this.#turn };
      }
      const lean = leanOf(sentence, at);
      if (inside && lean !== "open" && !this.#isApostrophe(sentence, at)) return { form: '"', turn: this.#turn++ };
      if (lean === "close" || (lean === "either" && this.#isApostrophe(sentence, at)))
        return { form, turn: this.#turn };
      this.#turn += inside ? 2 : 1;
      this.#mark = form;
      this.#length = 0;
      return { form: '"', turn: this.#turn };
    });
  }

  /** Inside a quote, a mark after a number closes it, unless the sentence has another mark left to do that. */
  #meansInches(sentence: RawSentence, at: number): boolean {
    const { tokens } = sentence;
    if (!followsNumber(sentence, at)) return false;
    if (!inQuote(this.#turn) || this.#mark !== '"') return true;
    const next = tokens.findIndex(({ form }, i) => i > at && form === '"');
    return next > 0 && leanOf(sentence, next) === "close";
  }

  #isApostrophe({ tokens }: RawSentence, at: number): boolean {
    const before = tokens[at - 1]?.form ?? "";
    if (tokens[at]!.form !== "'" || !isWord(before)) return false;
    return this.#language.apostropheEnding.test(before) && isWord(tokens[at + 1]?.form ?? "");
  }
}

/** Whether a token is a straight or closing mark that touches a number before it, as an inch mark does. */
export function followsNumber({ text, tokens }: Pick<RawSentence, "text" | "tokens">, at: number): boolean {
  const [before, { from, to }] = [tokens[at - 1], tokens[at]!];
  return before?.to === from && /\d$/.test(before.form) && /^(?:["”]|'')$/.test(text.slice(from, to));
}

function leanOf({ text, tokens }: RawSentence, at: number): Lean {
  const [before, mark, after] = [tokens[at - 1], tokens[at]!, tokens[at + 1]];
  const touchesBefore = before !== undefined && !/\s/.test(text.slice(before.to, mark.from));
  const touchesAfter = after !== undefined && !/\s/.test(text.slice(mark.to, after.from));
  if (touchesBefore !== touchesAfter) return touchesAfter ? "open" : "close";
  if (touchesBefore) {
    if (/^[.,;:!?)]/.test(after!.form) || !isWord(after!.form)) return "close";
    return before.form === "(" ? "open" : "either";
  }
  // Tokenised text has spaces on both sides.
  if (after === undefined) return "close";
  const glyph = text.slice(mark.from, mark.to);
  if (/^(?:”|’|'')$/.test(glyph)) return "close";
  if (/^(?:„|``)$/.test(glyph) || before === undefined) return "open";
  if (/^[.,;:!?)]$/.test(after.form)) return "close";
  if (/^[!?]$/.test(before.form) && /^\p{Ll}/u.test(after.form)) return "close";
  return mark.form === "'" && isWord(before.form) && /^\p{Ll}/u.test(after.form) ? "close" : "either";
}
