/** What flows through the pipeline beside the text. One pipeline serves any number of documents in a row. */

import type { Markup, Voice } from "./text/types.js";

/** Text that is `extracted` comes with its alignment, and needs no more reading. */
export type Syntax = "markdown" | "html" | "xml" | "vtt" | "srt" | "eml" | "extracted";

export interface Open {
  readonly type: "open";
  readonly doc: string;
  /** Whether the input began with a byte order mark, which is not part of the text. */
  readonly bom?: boolean | undefined;
  /** Set on a record, to its place in the input. Its failure is an `error` event, and the run goes on. */
  readonly record?: string;
  /** How its text is written. By default it is plain until it shows itself to be Markdown. */
  readonly syntax?: Syntax | undefined;
  /** What its bytes were in, which byte offsets depend on. By default, the stream's `encoding`. */
  readonly encoding?: string | undefined;
}

export interface Close {
  readonly type: "close";
}

export interface Text {
  readonly type: "text";
  readonly text: string;
  /** Set on code, which belongs to the text, but which the model never sees. */
  readonly skipped?: boolean | undefined;
  /** Set when the text is a whole turn of speech, which ends a sentence. */
  readonly turn?: Voice | undefined;
}

/** No more text is at hand, so stages give up what is complete. After a `long` pause, an unfinished sentence is too. */
export interface Pause {
  readonly type: "pause";
  readonly long: boolean;
}

export const CLOSE: Close = { type: "close" };

/** What a file's structure says of the text from some place on. */
export interface Note {
  /** The title of a section that starts here, and its depth from 1. */
  readonly section?: string | undefined;
  readonly level?: number | undefined;
  readonly voice?: Voice | undefined;
}

/** A stretch of the source, and what the model reads for it. Either may be empty. */
export interface Piece {
  readonly source: string;
  readonly text: string;
  readonly markup: Markup;
  readonly skipped?: boolean | undefined;
  /** Only a piece with no source and no text has one. */
  readonly note?: Note | undefined;
}

/** Goes ahead of the `text` item that its pieces' texts make up, and tells how that stands in the source. */
export interface Alignment {
  readonly type: "alignment";
  readonly pieces: readonly Piece[];
}
