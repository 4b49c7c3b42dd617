import { brackets, wholeDocument, wordAt, type MarkedSentence } from "./annotated.js";
import type { Format } from "./format.js";

const GLOBAL = "# global.Entity = eid-etype-head-other";
/** Notes that name the input's entities, which the output does not have. */
const OLD_NOTE = /^(?:Entity|Bridge|SplitAnte)=|^_$/;

/** CoNLL-U with CorefUD's `Entity=`. Rows that came from such a file keep everything else. */
export function conlluFormat(): Format {
  // CorefUD's ids are unique in the file.
  let documents = 0;
  return wholeDocument(function* (doc, sentences) {
    const prefix = `d${++documents}e`;
    const name = doc.replace(/\s/g, " ");
    if (sentences.length === 0) yield `# newdoc id = ${name}\n${GLOBAL}\n`;
    for (const [i, sentence] of sentences.entries()) {
      const cells = brackets(
        sentence,
        ({ entity, first, head }) => `${prefix}${entity.id}-${entity.class}-${head - first + 1}`,
        ({ entity }) => `${prefix}${entity.id}`,
      );
      const given = sentence.columns?.format === "conllu" ? sentence.columns.lines : undefined;
      const lines = (given ?? linesOf(sentence, `${documents}-${i + 1}`, sentences[i - 1], sentences[i + 1])).filter(
        (line) => !/^#\s*global\.Entity/.test(line),
      );
      if (i === 0) {
        if (!lines.some((line) => /^#\s*newdoc/.test(line))) lines.unshift(`# newdoc id = ${name}`);
        lines.splice(lines.findIndex((line) => /^#\s*newdoc/.test(line)) + 1, 0, GLOBAL);
      }
      yield `${lines.map((line) => (/^\s*#/.test(line) ? line : annotate(line, /^\d+\t/.test(line) ? cells.shift()! : []))).join("\n")}\n\n`;
    }
  });
}

function annotate(row: string, cell: readonly string[]): string {
  const cut = row.lastIndexOf("\t") + 1;
  const notes = row
    .slice(cut)
    .split("|")
    .filter((note) => !OLD_NOTE.test(note));
  if (cell.length > 0) notes.unshift(`Entity=${cell.join("")}`);
  return row.slice(0, cut) + (notes.join("|") || "_");
}

function linesOf(sentence: MarkedSentence, id: string, before?: MarkedSentence, after?: MarkedSentence): string[] {
  const { tokens, speaker } = sentence;
  const words = tokens.map((_, at) => wordAt(sentence, at).replace(/\s+/g, " "));
  const touches = tokens.map(({ end }, at) => end === (tokens[at + 1] ?? after?.tokens[0])?.start);
  return [
    ...(sentence.paragraph === before?.paragraph ? [] : ["# newpar"]),
    `# sent_id = ${id}`,
    ...(speaker === undefined ? [] : [`# speaker = ${speaker.replace(/\s/g, " ")}`]),
    `# text = ${words
      .map((word, at) => (touches[at] ? word : `${word} `))
      .join("")
      .trim()}`,
    ...words.map((word, at) => `${at + 1}\t${word}${"\t_".repeat(7)}\t${touches[at] ? "SpaceAfter=No" : "_"}`),
  ];
}
