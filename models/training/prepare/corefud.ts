import { resolve } from "node:path";
import { ENTITY_CLASSES, type EntityClass, type MentionKind } from "../../../src/events.js";
import { treeHead } from "../../../src/input/annotated.js";
import { ConlluReader } from "../../../src/input/conllu.js";
import type { Document, Scheme, Source } from "./corpus.js";
import { readFolder, type CorpusFile } from "./files.js";
import { withHeads, type Span } from "./heads.js";

const SCHEME: Scheme = { unmarked: ["none"], spans: true, links: "all" };
const CLASSES: Record<string, EntityClass[]> = {
  person: ["person"],
  place: ["place"],
  organization: ["organization"],
  object: ["vehicle", "other"],
};
const KINDS: Record<string, MentionKind> = { PROPN: "name", PRON: "pronoun", DET: "pronoun", ADV: "pronoun" };
/** As in "(also known as". */
const BRACKET_REACH = 3;

/** Reads a folder whose `train` and `dev` folders hold CoNLL-U documents with `Entity=`, as GUM's does. */
export function corefudReader(corpus: string): (source: Source) => Document[] {
  return ({ folder, split }) =>
    readFolder(resolve(folder, corpus, split), ConlluReader).map((file) => {
      // Our own CoNLL-U output has a stand-in tree, with no other tags than these.
      if (file.tree.length !== file.words.length || file.tree.every(({ tag }) => tag === "X" || tag === "PUNCT"))
        throw new Error(`${file.path} needs a HEAD for every word. A dependency parser can add them.`);
      const mentions = withHeads(spansOf(file), file.words, file.tree);
      return { id: file.path, scheme: SCHEME, words: file.words, mentions, quotes: [] };
    });
}

/**
 * Brings the mentions to LitBank's conventions: no clauses, no possessive 's, and no link to a predicate or apposition,
 * unless that is in brackets, as an acronym is.
 */
function spansOf({ mentions, words, tree }: CorpusFile): Span[] {
  const spans: Span[] = [];
  const latest = new Map<string, number>();
  const cut = (at: number): void => void (spans[at] = { ...spans[at]!, entity: `cut ${at}` });

  for (const { entity, first, last, attributes } of mentions.toSorted((a, b) => a.first - b.first || b.last - a.last)) {
    const { tag } = tree[treeHead(tree, first, last)!]!;
    if (tag === "VERB" || tag === "AUX" || words.slice(first + 1, last + 1).some((word) => word.opens)) continue;
    const possessive = last > first && tree[last]!.tag === "PART" && /^['’]s?$/.test(words[last]!.text);
    const kind = KINDS[tag] ?? "noun";
    const classes = attributes?.["etype"] ? (CLASSES[attributes["etype"]] ?? (["other"] as const)) : ENTITY_CLASSES;
    const at = spans.push({ entity, first, last: possessive ? last - 1 : last, classes, kind }) - 1;

    const isBracketed = words.slice(Math.max(first - BRACKET_REACH, 0), first).some(({ text }) => text === "(");
    const link = attributes?.["link"] === "appos" && isBracketed ? undefined : attributes?.["link"];
    const previous = latest.get(entity);
    if (previous !== undefined && link === "appos" && kind === "name" && spans[previous]!.kind === "noun")
      cut(previous);
    else if (link === "appos" || link === "pred") cut(at);
    if (spans[at]!.entity === entity) latest.set(entity, at);
  }
  return spans;
}
