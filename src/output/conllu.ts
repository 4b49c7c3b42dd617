import type { EntityClass } from "../events.js";
import { brackets, wholeDocument, wordAt, type MarkedSentence } from "./annotated.js";
import type { Format } from "./format.js";
import { standInTree } from "./stand-in-tree.js";

const GLOBAL = "# global.Entity = eid-etype-head-other";
/** Notes that name the input's entities, which the output does not have. */
const OLD_NOTE = /^(?:Entity|Bridge|SplitAnte)=|^_$/;
const COREFUD_TYPES: Readonly<Record<EntityClass, string>> = {
  person: "person",
  place: "place",
  organization: "organization",
  vehicle: "object",
  other: "other",
};

/**
 * CoNLL-U with CorefUD's `Entity=`. Rows that came from such a file keep everything else. The format
 * has no way to write a document without words.
 */
export function conlluFormat(): Format {
  // CorefUD's ids are unique in the file.
  let documents = 0;
  return wholeDocument(function* (doc, sentences) {
    const prefix = `d${++documents}e`;
    for (const [i, sentence] of sentences.entries()) {
      const cells = brackets(
        sentence,
        ({ entity, first, head }) => `${prefix}${entity.id}-${COREFUD_TYPES[entity.class]}-${head - first + 1}`,
        ({ entity }) => `${prefix}${entity.id}`,
      );
      const given = sentence.columns?.format === "conllu" ? sentence.columns.lines : undefined;
      const lines = (given ?? linesOf(sentence, `${documents}-${i + 1}`, sentences[i - 1], sentences[i + 1])).filter(
        (line) => !/^#\s*global\.Entity/.test(line),
      );
      if (i === 0) {
        if (!lines.some((line) => /^#\s*newdoc/.test(line))) lines.unshift(`# newdoc id = ${clean(doc)}`);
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
  const { tokens, speaker, marks } = sentence;
  const words = tokens.map((_, at) => clean(wordAt(sentence, at)));
  const touchesNext = sentence.paragraph === after?.paragraph && tokens.at(-1)!.end === after.tokens[0]!.start;
  const touches = tokens.map(({ to }, at) => (at + 1 < tokens.length ? to === tokens[at + 1]!.from : touchesNext));
  // Composing a word with a stray accent that follows it would leave the text and the forms at odds.
  const isJoined = (at: number): boolean => touches[at]! && !/^\p{M}/u.test(words[at + 1] ?? "");
  const parents = standInTree(tokens.length, marks);
  const row = (word: string, at: number): string => {
    const tag = /^\p{P}+$/u.test(word) ? "PUNCT" : "X";
    const syntax = [parents[at]! + 1, parents[at]! < 0 ? "root" : "dep"];
    return [at + 1, word, "_", tag, "_", "_", ...syntax, "_", isJoined(at) ? "SpaceAfter=No" : "_"].join("\t");
  };
  return [
    ...(sentence.paragraph === before?.paragraph ? [] : ["# newpar"]),
    `# sent_id = ${id}`,
    ...(speaker === undefined ? [] : [`# speaker = ${clean(speaker)}`]),
    `# text = ${words
      .map((word, at) => (isJoined(at) ? word : `${word} `))
      .join("")
      .trim()}`,
    ...words.map(row),
  ];
}

/** CoNLL-U takes composed characters only, single spaces inside a value, and no value that is empty. */
function clean(text: string): string {
  return (
    text
      .normalize()
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim() || "\ufffd"
  );
}
