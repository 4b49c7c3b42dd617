import { detectAll } from "tinyld/light";
import { LANGUAGE_CODES, type LanguageCode } from "./language.js";

/** Characters of a document's opening that decide its language. */
export const SAMPLE_LENGTH = 3000;
/** Text with fewer letters is never refused. */
const ENOUGH_LETTERS = 60;
/** Text is clearly foreign when ours score under this share of the best language. */
const CLEAR_MARGIN = 0.25;

/** One of our languages, or undefined for text that is clearly in neither. */
export function detectLanguage(sample: string): LanguageCode | undefined {
  const text = sample.slice(0, SAMPLE_LENGTH).replace(/[!-~]{40,}/g, " ");
  const scores = detectAll(text, { only: [...LANGUAGE_CODES] });
  const best = (scores[0]?.lang ?? "en") as LanguageCode;
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  if (letters < ENOUGH_LETTERS) return best;
  if ((text.match(/\p{Script=Latin}/gu)?.length ?? 0) < letters * CLEAR_MARGIN) return undefined;
  // Names say little about the language around them.
  const common = text.match(/(?<!\p{L})\p{Ll}+/gu)?.join(" ") ?? "";
  if (common.length < ENOUGH_LETTERS * 2) return best;
  const all = detectAll(common);
  const ours = all.find(({ lang }) => LANGUAGE_CODES.includes(lang as LanguageCode))?.accuracy ?? 0;
  return ours < (all[0]?.accuracy ?? 0) * CLEAR_MARGIN && all[0]!.accuracy > 0.5 ? undefined : best;
}
