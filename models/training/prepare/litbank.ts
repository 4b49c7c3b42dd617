import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { EntityClass, MentionKind } from "../../../src/events.js";
import type { Document, Scheme, Source, Word } from "./corpus.js";
import { withHeads, type Span } from "./heads.js";

const SCHEME: Scheme = { unmarked: ["none", "other"], spans: true, links: "one-marked" };
const CLASSES: Record<string, EntityClass> = {
  PER: "person",
  FAC: "place",
  LOC: "place",
  GPE: "place",
  ORG: "organization",
  VEH: "vehicle",
};
const KINDS: Record<string, MentionKind> = { PROP: "name", NOM: "noun", PRON: "pronoun" };
/** The words that open a paragraph in the train and dev texts, found by aligning those with the novels. */
const PARAGRAPHS = JSON.parse(readFileSync(join(import.meta.dirname, "litbank-paragraphs.json"), "utf8")) as Record<
  string,
  number[]
>;

export function readLitbank({ folder, split, parse }: Source): Document[] {
  const lines = (...path: string[]): string[] =>
    readFileSync(join(folder, "litbank", ...path), "utf8")
      .trimEnd()
      .split("\n");

  const documents = lines("split", `${split}.ids`).map((file) => {
    const id = file.replace(/\.tsv$/, "");
    const words: Word[] = [];
    const paragraphs = new Set([0, ...(PARAGRAPHS[id] ?? [])]);
    const starts = lines("coref", "tsv", `${id}.txt`).map((line) => {
      const start = words.length;
      for (const text of line.split(" ").filter(Boolean)) {
        words.push({
          text,
          spaceAfter: true,
          opens: words.length === start ? { paragraph: paragraphs.has(start) } : undefined,
        });
      }
      return start;
    });
    /** The rows of one type, each with the label that a row of `labelType` gives it. */
    const annotations = (layer: string, type: string, labelType: string) => {
      const rows = lines(layer, "tsv", `${id}.ann`).map((line) => line.split("\t"));
      const labels = new Map(rows.filter((row) => row[0] === labelType).map((row) => [row[1], row[2]]));
      return rows
        .filter((row) => row[0] === type)
        .map((row) => ({
          row,
          label: labels.get(row[1]) ?? row[1]!,
          first: starts[Number(row[2])]! + Number(row[3]),
          last: starts[Number(row[4])]! + Number(row[5]),
        }));
    };
    const spans = annotations("coref", "MENTION", "COREF").map(({ row, label, first, last }): Span => ({
      entity: label,
      first,
      last,
      classes: [CLASSES[row[7]!]!],
      kind: KINDS[row[8]!],
    }));
    const quotes = annotations("quotations", "QUOTE", "ATTRIB").map(({ label, first, last }) => ({
      first,
      last,
      speaker: label,
    }));
    return { id, words, spans, quotes };
  });

  const trees = parse(documents.map(({ words }) => words));
  return documents.map(({ spans, ...rest }, i) => ({
    ...rest,
    scheme: SCHEME,
    mentions: withHeads(spans, rest.words, trees[i]!),
  }));
}
