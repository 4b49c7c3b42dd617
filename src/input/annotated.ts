import type { Close, Open } from "../items.js";
import type { RawSentence } from "../text/types.js";

/** A mention in a corpus. Positions count the document's tokens from 0, and `last` is inside the span. */
export interface AnnotatedMention {
  readonly entity: string;
  readonly first: number;
  readonly last: number;
  readonly head?: number | undefined;
  /** CorefUD's attributes, by the names in `global.Entity`. */
  readonly attributes?: Readonly<Record<string, string>>;
}

/** A word's place in a dependency tree. `parent` is a position in the document, or -1 for a root. */
export interface TreeNode {
  readonly parent: number;
  readonly relation: string;
  readonly tag: string;
}

/** A sentence of a corpus file, with the mentions that end in it. */
export interface AnnotatedSentence extends RawSentence {
  readonly mentions: readonly AnnotatedMention[];
  readonly tree?: readonly TreeNode[] | undefined;
}

export interface AnnotatedDocument {
  readonly id: string;
  readonly sentences: readonly AnnotatedSentence[];
}

/** What a corpus reader gives: each document's sentences, between an `open` and a `close`. */
export type CorpusItem = Open | AnnotatedSentence | Close;

/** The span's word that is nearest the root, or undefined where the tree does not cover the span. */
export function treeHead(tree: readonly TreeNode[], first: number, last: number): number | undefined {
  let head: number | undefined;
  let headDepth = Infinity;
  for (let position = first; position <= last && position < tree.length; position++) {
    let depth = 0;
    for (let at = position; at >= 0 && depth <= tree.length; at = tree[at]?.parent ?? -1) depth++;
    if (tree[position]!.relation === "punct") depth += tree.length;
    if (depth < headDepth) [head, headDepth] = [position, depth];
  }
  return head;
}
