import { PRONOUN_GROUPS, pronounGroup, type Language, type PronounGroup } from "../language/language.js";
import { fold, isCapitalised } from "../text/forms.js";
import { inQuote, type Sentence, type Token } from "../text/types.js";

/** The columns of the encoder's `words` input. models/training/coref_training/columns.py names the same ones. */
export const WORD_COLUMNS = ["first", "last", "position", "sentence", "hash", "pronoun", "turn", "speaker"] as const;
/** The columns of the encoder's `mentions` output that are read here, and how many it has. */
export const MENTION_ROW = { position: 0, start: 1, end: 2, width: 11 } as const;
export const PASSAGE_ROW = { start: 0, end: 1, turn: 2, width: 3 } as const;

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

/** What the tokenizer drops or the encoder cannot see from one piece: letter case, and being inside a quote. */
export function markOf({ form, turn }: Token): number {
  const lower = form.toLowerCase();
  const letterCase = form === lower ? 0 : !isCapitalised(form) ? 3 : form.length > 1 && !/\p{Ll}/u.test(form) ? 2 : 1;
  return letterCase + (inQuote(turn) ? 4 : 0);
}

/** FNV-1a, never zero. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return (value ^ (value >>> 22)) & HASH_MASK || 1;
}
