import { LANGUAGES } from "./index.js";
import { LANGUAGE_CODES, type LanguageCode } from "./language.js";

/** Characters of a document's opening that decide its language. */
export const SAMPLE_LENGTH = 3000;
/** Prose has 35 to 50% of these words of its own language, and under 15% of another's. */
const PLAIN_SHARE = 0.25;
/** Text with fewer letters outside its names is never refused. */
const ENOUGH_LETTERS = 50;
/** Text is clearly foreign when our languages score under this share of the best. */
const CLEAR_MARGIN = 0.8;

/** One of our languages, or undefined for text that is clearly in neither. */
export async function detectLanguage(sample: string): Promise<LanguageCode | undefined> {
  const text = sample.slice(0, SAMPLE_LENGTH).replace(/[!-~]{40,}/g, " ");
  const words = text.match(/\p{L}+/gu) ?? [];
  const plain = words.length === 0 ? "en" : byCommonWords(words);
  if (plain) return plain;

  // The library takes 0.3 s and 90 MB to load, so ordinary prose is decided without it.
  const { eld } = await import("eld/extrasmall");
  const scoresOf = (some: string): Record<string, number | undefined> => eld.detect(some).getScores();
  const unnamed = words.filter((word) => !/^\p{Lu}/u.test(word)).join(" ");
  if (unnamed.length >= ENOUGH_LETTERS) {
    const scores = scoresOf(unnamed);
    const best = Math.max(0, ...Object.values(scores).map(Number));
    if (LANGUAGE_CODES.every((code) => (scores[code] ?? 0) < best * CLEAR_MARGIN)) return undefined;
  }
  const { en = 0, de = 0 } = scoresOf(text);
  return de > en ? "de" : "en";
}

function byCommonWords(words: readonly string[]): LanguageCode | undefined {
  const lower = words.map((word) => word.toLowerCase());
  const [first, second] = Object.values(LANGUAGES)
    .map(({ code, pronouns, sentenceStarters, commonWords }) => {
      const common = lower.filter((word) => pronouns.has(word) || sentenceStarters.has(word) || commonWords.has(word));
      return { code, share: common.length / words.length, distinct: new Set(common).size };
    })
    .sort((a, b) => b.share - a.share);
  // A few short words, such as "a" and "to", are frequent in other languages too.
  const isVaried = first!.distinct >= Math.min(words.length / 8, 15);
  return isVaried && first!.share >= PLAIN_SHARE && first!.share > 2 * second!.share ? first!.code : undefined;
}
