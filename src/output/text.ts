import type { Transform } from "node:stream";
import { transformOf } from "../streams.js";
import { Chunker } from "./chunks/chunker.js";
import { checkFormatOptions, type Format, type FormatOptions } from "./format.js";
import { errorLine } from "./json.js";
import { Rewriter } from "./rewrite/rewriter.js";

export type { Edit, Rewritten } from "./rewrite/rewriter.js";

/** A Transform from events to a `Rewritten` object for each sentence: its resolved text, and the edits that made it. */
export function toRewritten(options: FormatOptions = {}): Transform {
  return transformOf(new Rewriter(checkFormatOptions(options)));
}

/** A Transform from events to `Chunk` objects. */
export function toChunks(options: FormatOptions = {}): Transform {
  return transformOf(new Chunker(checkFormatOptions(options)));
}

/** The text that offsets count into. */
export function sourceFormat(): Format {
  return { push: (event) => (event.type === "sentence" ? [event.text] : []) };
}

/** The source with its mentions replaced. */
export function textFormat(options: FormatOptions): Format {
  const rewriter = new Rewriter(options);
  return { push: (event) => rewriter.push(event).map(({ text }) => text) };
}

/** What `text` changes, one JSON object a line. */
export function editsFormat(options: FormatOptions): Format {
  const rewriter = new Rewriter(options);
  return {
    push: (event) =>
      rewriter
        .push(event)
        .flatMap(({ edits }) => edits.map((edit) => `${JSON.stringify({ doc: event.doc, ...edit })}\n`)),
  };
}

/** One chunk a line. */
export function chunksFormat(options: FormatOptions): Format {
  const chunker = new Chunker(options);
  return {
    push: (event) =>
      event.type === "error" ? [errorLine(event)] : chunker.push(event).map((chunk) => `${JSON.stringify(chunk)}\n`),
  };
}
