import type { EntityClass, MentionKind } from "../../../src/events.js";
import type { TreeNode } from "../../../src/input/annotated.js";

export type Split = "train" | "dev" | "test";

/** What a word may be: the head of a mention of some class, or of none. */
export type Label = EntityClass | "none";

export interface Word {
  readonly text: string;
  readonly spaceAfter: boolean;
  /** Set on the first word of a sentence. */
  readonly opens?: { readonly paragraph: boolean; readonly speaker?: string | undefined } | undefined;
  /** What this word may be if no mention has it as its head, where that differs from the document's `unmarked`. */
  readonly unmarked?: readonly Label[] | undefined;
}

/** Positions count the document's words, and `last` is inside the span. */
export interface Mention {
  readonly entity: string;
  readonly first: number;
  readonly last: number;
  readonly head: number;
  /** The classes that the corpus's label allows. */
  readonly classes: readonly EntityClass[];
  readonly kind?: MentionKind | undefined;
  /** Where the corpus marks no spans: the edges that a parser is sure of. */
  readonly phrase?: { readonly first: number | undefined; readonly last: number | undefined } | undefined;
}

/** What a corpus annotates. The loss is masked for the rest. */
export interface Scheme {
  readonly unmarked: readonly Label[];
  readonly spans: boolean;
  /** The pairs whose link is known: all, those with at least one marked mention, or those with two. */
  readonly links: "all" | "one-marked" | "both-marked";
}

export interface Document {
  readonly id: string;
  readonly scheme: Scheme;
  readonly words: readonly Word[];
  readonly mentions: readonly Mention[];
  readonly quotes: readonly { readonly first: number; readonly last: number; readonly speaker: string }[];
}

export interface Source {
  /** The folder that the corpus archives were unpacked into. */
  readonly folder: string;
  readonly split: Split;
  readonly parse: Parser;
}

/** Gives one dependency tree over all the words of each document. */
export type Parser = (documents: readonly (readonly Word[])[]) => TreeNode[][];

export function sentencesOf(words: readonly Word[]): Word[][] {
  const sentences: Word[][] = [];
  for (const word of words) {
    if (word.opens || sentences.length === 0) sentences.push([]);
    sentences.at(-1)!.push(word);
  }
  return sentences;
}
