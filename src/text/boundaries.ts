import type { Language } from "../language/language.js";
import { isCapitalised, isWord } from "./forms.js";
import type { RawToken } from "./types.js";

/** How many tokens after a boundary can bear on it: enough for `"Stop!" Mrs. Hale cried.` */
export const LOOKAHEAD = 4;

const TERMINAL = /^(?:[!?]|\.+)$/;
const MAY_END = /[.!?"')\]]$/;
const CLOSER = /^["')\]]$/;

/**
 * Whether a sentence ends between `tokens[at - 1]` and `tokens[at]`. `opensQuote` says whether a mark that touches
 * neither neighbour is an opening one.
 */
export function isBoundary(
  tokens: readonly RawToken[],
  at: number,
  language: Language,
  opensQuote: (at: number) => boolean,
): boolean {
  return MAY_END.test(tokens[at - 1]!.form) && endsAfterMark(tokens, at, language, opensQuote);
}

function endsAfterMark(
  tokens: readonly RawToken[],
  at: number,
  language: Language,
  opensQuote: (at: number) => boolean,
): boolean {
  /** A mark closes what is before it when it touches that, or touches nothing, as in `« Oui ! »`. */
  const hangsOn = (i: number): boolean =>
    tokens[i]!.from === tokens[i - 1]!.to || (tokens[i]!.to !== tokens[i + 1]?.from && !opensQuote(i));
  const next = tokens[at]!;
  const attached = next.from === tokens[at - 1]!.to;
  let end = at - 1;
  while (end > 0 && CLOSER.test(tokens[end]!.form) && hangsOn(end)) end--;
  const last = tokens[end]!.form;
  const closed = end < at - 1;

  if (!last.endsWith(".") && !TERMINAL.test(last)) return false;
  if (TERMINAL.test(next.form) || /^[,;:]$/.test(next.form)) return false;
  if (CLOSER.test(next.form) && hangsOn(at)) return false;

  const ahead = tokens.slice(at, at + LOOKAHEAD);
  const word = ahead.find((token) => isWord(token.form))?.form ?? "";
  if (!TERMINAL.test(last)) return abbreviationEnds(last, word, language) || (closed && isCapitalised(word));
  if (attached && isWord(next.form) && !/^\p{Lu}\p{Ll}/u.test(word)) return false; // notes.txt
  if (last === "." && !closed) return true;
  if (/^\p{Ll}/u.test(word)) return !closed && !attached && last.length === 1 && isLowerCaseText(tokens, at);
  return !(closed && last !== "." && startsSpeechTag(ahead, language));
}

/** Whether these tokens are a whole sentence, as far as can be told without the ones that will follow. */
export function looksFinished(tokens: readonly RawToken[]): boolean {
  const last = tokens.findLast((token) => !CLOSER.test(token.form));
  return last !== undefined && (last.form === "." || (last === tokens.at(-1) && /^[!?]$/.test(last.form)));
}

function abbreviationEnds(abbreviation: string, next: string, language: Language): boolean {
  return (
    !language.prefixAbbreviations.has(abbreviation.slice(0, -1).toLowerCase()) &&
    isCapitalised(next) &&
    language.sentenceStarters.has(next.toLowerCase())
  );
}

function isLowerCaseText(tokens: readonly RawToken[], at: number): boolean {
  return tokens.slice(0, at).every((token) => !isCapitalised(token.form));
}

function startsSpeechTag(ahead: readonly RawToken[], language: Language): boolean {
  const verb = ahead.findIndex((token) => language.speechVerbs.has(token.form));
  return verb > 0 && ahead.slice(0, verb).every((token) => isCapitalised(token.form));
}
