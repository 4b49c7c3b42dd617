/** What flows through the pipeline beside the text. One pipeline serves any number of documents in a row. */

import type { Voice } from "./text/types.js";

export interface Open {
  readonly type: "open";
  readonly doc: string;
  /** Whether the input began with a byte order mark, which is not part of the text. */
  readonly bom?: boolean | undefined;
  /** Set on a record, to its place in the input. Its failure is an `error` event, and the run goes on. */
  readonly record?: string;
}

export interface Close {
  readonly type: "close";
}

export interface Text {
  readonly type: "text";
  readonly text: string;
  /** Set when the text is a whole turn of speech, which ends a sentence. */
  readonly turn?: Voice | undefined;
}

/** No more text is at hand, so stages give up what is complete. After a `long` pause, an unfinished sentence is too. */
export interface Pause {
  readonly type: "pause";
  readonly long: boolean;
}

export const CLOSE: Close = { type: "close" };
