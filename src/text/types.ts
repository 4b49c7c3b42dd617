/** A line with its line end, or a bounded part of a long one. */
export interface Line {
  readonly type: "line";
  readonly text: string;
  /** Set on boilerplate and code, which the model never sees. */
  readonly skipped?: boolean;
  /** Set on a heading: the title of the section that it opens. */
  readonly section?: string;
  /** Set on the lines of a turn of speech. */
  readonly turn?: Voice & { readonly last: boolean };
}

/** The comments and rows that a corpus file has for a sentence. */
export interface Columns {
  readonly format: "conll" | "conllu";
  readonly lines: readonly string[];
}

/** When a turn began: seconds into a recording, or a date or time of day as the input gives it. */
export type Time = number | string;

/** Who speaks, to whom and when, as far as the input says. */
export interface Voice {
  /** The speaker's label, where the input names one. */
  readonly speaker?: string | undefined;
  /** The label of whom the speaker writes to, where the input names one. */
  readonly addressee?: string | undefined;
  readonly time?: Time | undefined;
}

/** How text must be written at some place in a file. Nothing may be written at a `fixed` one, such as code. */
export type Markup = "plain" | "markdown" | "html" | "quoted-printable" | "quoted-printable-latin1" | "fixed";

/** A sentence in its other spelling: as the file has it, or as the model reads it. It has the same tokens. */
export interface Spelling {
  readonly text: string;
  readonly tokens: readonly { readonly from: number; readonly to: number; readonly markup: Markup }[];
}

/** What a sentence may carry from the input to the output. */
interface Notes extends Voice {
  readonly section?: string | undefined;
  /** The section's depth from 1, where the markup gives one. */
  readonly level?: number | undefined;
  readonly columns?: Columns | undefined;
  /** Set where the file has markup in the sentence or before it. The sentence's own `text` is free of that. */
  readonly source?: Spelling | undefined;
}

export interface RawToken {
  /** The spelling that the model reads. */
  readonly form: string;
  /** UTF-16 indices into the sentence's `text`. */
  readonly from: number;
  readonly to: number;
}

/** A document's sentences partition its source: each holds the gap before it, and a long gap has no tokens. */
export interface RawSentence extends Notes {
  readonly type: "raw-sentence";
  readonly text: string;
  readonly tokens: readonly RawToken[];
  readonly opensParagraph: boolean;
  /** Set when it opens with what may be a speaker's label. */
  readonly label?: (Voice & { readonly speaker: string }) | undefined;
}

export interface Token extends RawToken {
  /** Offsets into the document, in its offset unit. */
  readonly start: number;
  readonly end: number;
  /** Goes up by one where a quote opens and where it closes, so it is odd inside a quote. */
  readonly turn: number;
  readonly opensParagraph: boolean;
}

export interface Sentence extends Notes {
  readonly type: "sentence";
  readonly text: string;
  readonly tokens: readonly Token[];
  /** Counts the sentences with tokens before this one. */
  readonly index: number;
  readonly paragraph: number;
  /** Counts the tokens before this sentence. */
  readonly position: number;
  /** Where `text` starts in the document, in its offset unit. */
  readonly start: number;
  /** How many runs of non-space characters start in `text`. */
  readonly words: number;
  /** Set in a paragraph of speech after a dash. Its quotes have no marks, and end with the paragraph. */
  readonly dashed?: boolean | undefined;
}

export function inQuote(turn: number): boolean {
  return turn % 2 === 1;
}
