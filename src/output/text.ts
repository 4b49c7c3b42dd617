import type { Transform } from "node:stream";
import { transformOf } from "../streams.js";
import type { Format, FormatOptions } from "./format.js";
import { Rewriter } from "./rewrite/rewriter.js";

export type { Edit, Rewritten } from "./rewrite/rewriter.js";

/** A Transform from events to a `Rewritten` object for each sentence: its resolved text, and the edits that made it. */
export function toRewritten({ minScore }: FormatOptions = {}): Transform {
  return transformOf(new Rewriter(minScore));
}

/** The source with its third-person pronouns replaced. */
export function textFormat({ minScore }: FormatOptions): Format {
  const rewriter = new Rewriter(minScore);
  return { push: (event) => rewriter.push(event).map(({ text }) => text) };
}

/** What `text` changes, one JSON object a line. */
export function editsFormat({ minScore }: FormatOptions): Format {
  const rewriter = new Rewriter(minScore);
  return {
    push: (event) =>
      rewriter
        .push(event)
        .flatMap(({ edits }) => edits.map((edit) => `${JSON.stringify({ doc: event.doc, ...edit })}\n`)),
  };
}
