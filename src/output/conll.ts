import { brackets, wholeDocument, wordAt, type Marked, type MarkedSentence } from "./annotated.js";
import type { Format } from "./format.js";

/** Document, part, number and word, with no coreference yet. */
const UNANNOTATED_COLUMNS = 4;

/** CoNLL-2012. Rows that came from such a file keep all but their last column. */
export function conllFormat(): Format {
  return wholeDocument(function* (doc, sentences) {
    const [, base = doc, part = "0"] = /^(.*)#(\d+)$/.exec(doc) ?? [];
    const name = base.replace(/^#|\s/g, "_");
    const header = sentences[0]?.columns?.lines.findLast((line) => /^#\s*begin document/.test(line));
    yield `${header ?? `#begin document (${name}); part ${part.padStart(3, "0")}`}\n`;
    for (const sentence of sentences) {
      const id = ({ entity }: Marked): string => `${entity.id}`;
      const cells = brackets(sentence, id, id).map((cell) => cell.join("|") || "-");
      const given =
        sentence.columns?.format === "conll" ? sentence.columns.lines.filter((line) => !/^\s*#/.test(line)) : undefined;
      yield `${cells.map((cell, at) => (given ? withLastColumn(given[at]!, cell) : row(name, part, sentence, at, cell))).join("\n")}\n\n`;
    }
    yield "#end document\n";
  });
}

function row(name: string, part: string, sentence: MarkedSentence, at: number, cell: string): string {
  const [word, speaker] = [wordAt(sentence, at), sentence.speaker ?? "-"].map((text) => text.replace(/\s/g, "_"));
  return [name, part, at, word, "-", "-", "-", "-", "-", speaker, "*", cell].join("\t");
}

function withLastColumn(line: string, cell: string): string {
  if (line.endsWith("\t")) return line + cell;
  return line.trim().split(/\s+/).length === UNANNOTATED_COLUMNS ? `${line}\t${cell}` : line.replace(/\S+\s*$/, cell);
}
