import { PRONOUN_GROUPS, pronounGroup, type Language, type PronounGroup } from "../language/language.js";
import { fold, isCapitalised } from "../text/forms.js";
import { inQuote, type Sentence, type Token } from "../text/types.js";

/** The columns of the encoder's `words` input, and of its `mentions` and `passageRows` outputs. */
export const WORD_COLUMNS = ["first", "last", "position", "sentence", "hash", "pronoun", "turn", "speaker"] as const;
export const MENTION_COLUMNS = [
  "position",
  "start",
  "end",
  "sentence",
  "hash",
  "span_hash",
  "before",
  "further",
  "pronoun",
  "turn",
  "speaker",
] as const;
export const PASSAGE_COLUMNS = ["start", "end", "turn"] as const;
/** The places of the columns that are read here. */
export const MENTION_ROW = { position: 0, start: 1, end: 2, width: MENTION_COLUMNS.length } as const;
export const PASSAGE_ROW = { start: 0, end: 1, turn: 2, width: PASSAGE_COLUMNS.length } as const;
export const PASSAGE_VECTOR_WIDTH = 64;
/** What a subword's mark tells, from its lowest bits up. A model reads the first two, or all three. */
export const MARKS = ["case", "quote", "paragraph"] as const;

/** The graph sums the hashes of a span's words, which must stay within 31 bits. */
const HASH_MASK = (1 << 22) - 1;

/** One row of `words`, for a token whose subwords are `first` to `last` of its piece. */
export function wordRow(sentence: Sentence, at: number, first: number, last: number, language: Language): number[] {
  const token = sentence.tokens[at]!;
  return [
    first,
    last,
    sentence.position + at,
    sentence.index,
    hash(fold(token.form)),
    PRONOUN_GROUPS.indexOf(pronounAt(sentence, at, language)),
    token.turn,
    sentence.speaker === undefined ? 0 : hash(sentence.speaker),
  ];
}

export function pronounAt({ tokens }: Sentence, at: number, language: Language): PronounGroup {
  return pronounGroup(language, tokens[at]!.form, at === 0 || /^["':]$/.test(tokens[at - 1]!.form));
}

/** What the tokenizer drops or the encoder cannot see from one piece: see `MARKS`. */
export function markOf({ form, turn, opensParagraph }: Token, readsParagraphs: boolean): number {
  const letterCase =
    form === form.toLowerCase() ? 0 : !isCapitalised(form) ? 3 : form.length > 1 && !/\p{Ll}/u.test(form) ? 2 : 1;
  return letterCase + (inQuote(turn) ? 4 : 0) + (opensParagraph && readsParagraphs ? 8 : 0);
}

/** FNV-1a, never zero. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return (value ^ (value >>> 22)) & HASH_MASK || 1;
}
