import { LANGUAGES } from "./index.js";
import { LANGUAGE_CODES, type LanguageCode } from "./language.js";

/** Characters of a document's opening that decide its language, if they are plainly in one of ours. */
export const SAMPLE_LENGTH = 3000;
/** Otherwise so many do, which reaches past an epigraph or a list of names. */
const LONGEST_SAMPLE = 12_000;
/** No sentence of a live feed waits for more words than this. */
const LIVE_WORDS = 20;
/** After a foreign opening, text in one of our languages decides if it is this share of the sample. */
const MIN_BODY_SHARE = 0.2;
/** Prose has 35 to 50% of these words of its own language, and under 15% of another's. */
const PLAIN_SHARE = 0.25;
const ENOUGH_LETTERS = 50;
/**
 * Text is clearly foreign when it has so many letters outside its names, and our languages score under this share of the
 * best. The second refuses most single foreign sentences, and 1 of 6,000 short ones from GUM dev and three novels.
 */
const CLEARLY_FOREIGN = [
  { letters: ENOUGH_LETTERS, share: 0.8 },
  { letters: 20, share: 0.7 },
];

/** What a line adds to a sample: nothing if it is a table's row, or one more blank line. */
export function proseOf(line: string, sample: string): string {
  if (line.trim() === "") return /^$|\n\n$/.test(sample.slice(-2)) ? "" : /[\r\n]/.test(line) ? "\n" : line.slice(0, 1);
  const text = line
    .replace(/[!-~]{40,}/g, " ")
    .replace(/\r\n?/, "\n")
    .replace(/[ \t]+/g, " ");
  return text.replace(/\P{L}+/gu, "").length >= text.replace(/[\p{L}\s]+/gu, "").length ? text : "";
}

/** Whether a sample that has just grown from `before` characters is enough to decide by. */
export function isEnough(sample: string, before: number): boolean {
  const reachesFirstLook = before < SAMPLE_LENGTH && sample.length >= SAMPLE_LENGTH;
  return sample.length >= LONGEST_SAMPLE || (reachesFirstLook && byCommonWords(wordsOf(sample)) !== undefined);
}

/** Whether a live feed's opening is a whole sentence that is plainly in one of our languages, or too long to wait for one. */
export function isEnoughLive(sample: string): boolean {
  const words = wordsOf(sample);
  return words.length >= LIVE_WORDS || (/[.!?]\W*$/.test(sample) && byCommonWords(words) !== undefined);
}

/** One of our languages, or undefined for text that is clearly in neither. */
export async function detectLanguage(sample: string): Promise<LanguageCode | undefined> {
  const text = sample.slice(0, LONGEST_SAMPLE).replace(/[!-~]{40,}/g, " ");
  const words = wordsOf(text);
  const plain = words.length === 0 ? "en" : (byCommonWords(words) ?? afterEpigraph(text));
  if (plain) return plain;

  // The library takes 0.3 s and 90 MB to load, so ordinary prose is decided without it.
  const { eld } = await import("eld/extrasmall");
  const scoresOf = (some: string): Scores => eld.detect(some).getScores();
  // It looks only at the start of what it is given. If that is foreign, it may be an epigraph.
  const hasForeignStart = isForeign(text, scoresOf);
  const ends = [3, 2, 1].map((thirds) => text.slice((-thirds * SAMPLE_LENGTH) / 3));
  if (hasForeignStart && ends.some((end) => isForeign(end, scoresOf))) return undefined;
  const own = hasForeignStart ? ends[0]! : text;
  const { en = 0, de = 0 } = scoresOf(own);
  return de > en ? "de" : "en";
}

type Scores = Record<string, number | undefined>;

function isForeign(text: string, scoresOf: (text: string) => Scores): boolean {
  const unnamed = wordsOf(text)
    .filter((word) => !/^\p{Lu}/u.test(word))
    .join(" ");
  const margin = CLEARLY_FOREIGN.find(({ letters }) => unnamed.length >= letters);
  if (!margin) return false;
  const scores = scoresOf(unnamed);
  const best = Math.max(0, ...Object.values(scores).map(Number));
  return LANGUAGE_CODES.every((code) => (scores[code] ?? 0) < best * margin.share);
}

function wordsOf(text: string): string[] {
  return text.match(/\p{L}+/gu) ?? [];
}

/** The language of the longest end of a text that is plainly in one of ours, cut at a line. */
function afterEpigraph(text: string): LanguageCode | undefined {
  let tried = 0;
  for (const { index } of text.matchAll(/\n/g)) {
    const rest = text.slice(index);
    if (rest.length < MIN_BODY_SHARE * text.length || rest.length < ENOUGH_LETTERS) break;
    if (index - tried < text.length / 20) continue;
    tried = index;
    const code = byCommonWords(wordsOf(rest));
    if (code) return code;
  }
  return undefined;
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
