import type { Language } from "../language/language.js";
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
  #turn = 0;
  /** The form of the mark that opened the current quote. */
  #mark = "";
  #length = 0;

  constructor(language: Language) {
    this.#language = language;
  }

  push(sentence: RawSentence): Quoted[] {
    if (inQuote(this.#turn) && (sentence.opensParagraph || this.#length > MAX_QUOTE_TOKENS)) this.#turn++;
    return sentence.tokens.map(({ form }, at) => {
      this.#length++;
      const inside = inQuote(this.#turn);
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

  #isApostrophe({ tokens }: RawSentence, at: number): boolean {
    const before = tokens[at - 1]?.form ?? "";
    if (tokens[at]!.form !== "'" || !isWord(before)) return false;
    return this.#language.apostropheEnding.test(before) && isWord(tokens[at + 1]?.form ?? "");
  }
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
