import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ENTITY_CLASSES, type MentionKind } from "../../../src/events.js";
import { english } from "../../../src/language/en/lexicon.js";
import type { Document, Mention, Scheme, Source } from "./corpus.js";
import { sentencesIn, wordsOf } from "./files.js";

const SCHEME: Scheme = { unmarked: ["none", ...ENTITY_CLASSES], spans: false, links: "both-marked" };

export interface GapSpan {
  readonly start: number;
  readonly end: number;
  readonly corefers: boolean;
}

export interface GapExample {
  readonly id: string;
  readonly text: string;
  readonly pronoun: GapSpan;
  readonly names: readonly GapSpan[];
}

/** GAP's development set is its training set, and its validation set our dev set. */
export function readGapExamples(folder: string, split: Source["split"]): GapExample[] {
  const file = join(folder, "pronouns", "gap", split === "train" ? "gap-development.tsv" : "gap-validation.tsv");
  const rows = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));
  return rows.map((row) => {
    const span = (column: number, corefers = row[column + 2] === "TRUE"): GapSpan => {
      const start = Number(row[column + 1]);
      return { start, end: start + row[column]!.length, corefers };
    };
    return { id: row[0]!, text: row[1]!, pronoun: span(2, true), names: [span(4), span(7)] };
  });
}

export function readGap({ folder, split }: Source): Document[] {
  return readGapExamples(folder, split).map(({ id, text, pronoun, names }) => {
    const sentences = sentencesIn(text, english);
    let offset = 0;
    const starts = sentences.flatMap((sentence) => {
      offset += sentence.text.length;
      return sentence.tokens.map((token) => offset - sentence.text.length + token.from);
    });
    const mention = ({ start, end, corefers }: GapSpan, kind: MentionKind): Mention => {
      const [first, last] = [starts.findLastIndex((at) => at <= start), starts.findLastIndex((at) => at < end)];
      return { entity: corefers ? "referent" : `${start}`, first, last, head: last, classes: ["person"], kind };
    };
    const mentions = [mention(pronoun, "pronoun"), ...names.map((name) => mention(name, "name"))];
    return { id, scheme: SCHEME, words: sentences.flatMap(wordsOf), mentions, quotes: [] };
  });
}
