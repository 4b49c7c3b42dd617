/** A model folder's manifest.json, which models/training/coref_training/export.py writes. */
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { ENTITY_CLASSES, MENTION_KINDS } from "../events.js";
import { LANGUAGE_CODES, PRONOUN_GROUPS } from "../language/language.js";
import { MARKS, MENTION_COLUMNS, PASSAGE_COLUMNS, PASSAGE_VECTOR_WIDTH, WORD_COLUMNS } from "./features.js";

export const FORMAT_VERSION = 3;

/** The meaning of each place in the graphs' tables, on which training and this code must agree. */
const TABLES = {
  words: WORD_COLUMNS,
  mentions: MENTION_COLUMNS,
  passages: PASSAGE_COLUMNS,
  pronouns: PRONOUN_GROUPS,
  labels: ["none", ...ENTITY_CLASSES],
  kinds: MENTION_KINDS,
  passageVectorWidth: PASSAGE_VECTOR_WIDTH,
};

/** Formats 1 and 2 name no marks, tables or length of piece. Their models learnt on short pieces, and lose a point on longer ones. */
export const Manifest = v.object({
  format: v.number(),
  language: v.picklist(LANGUAGE_CODES),
  marks: v.optional(v.array(v.string()), ["case", "quote"]),
  pieceSubwords: v.optional(v.pipe(v.number(), v.minValue(16), v.maxValue(480)), 150),
  tables: v.optional(v.record(v.string(), v.unknown()), TABLES),
  sha256: v.record(v.string(), v.string()),
});
export type Manifest = v.InferOutput<typeof Manifest>;

/** The first thing that a model expects and this version cannot give it. */
export function disagreement({ marks, tables }: Manifest): string | undefined {
  if (marks.length < 2 || !isDeepStrictEqual(marks, MARKS.slice(0, marks.length))) return "marks";
  const ours: Record<string, unknown> = TABLES;
  return Object.keys({ ...ours, ...tables }).find((name) => !isDeepStrictEqual(ours[name], tables[name]));
}
