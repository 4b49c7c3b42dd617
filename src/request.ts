import { messageOf } from "./errors.js";
import { refuse, type StreamOptions } from "./options.js";
import type { FormatOptions } from "./output/format.js";

/** What a user asks for, as plain JSON, so that it can be queued and fingerprinted. */
export interface Request {
  readonly stream: Omit<StreamOptions, "sections"> & { readonly sections?: string | undefined };
  readonly output: FormatOptions;
}

export function streamOptionsOf({ stream }: Request): StreamOptions {
  try {
    return { ...stream, sections: stream.sections === undefined ? undefined : new RegExp(stream.sections) };
  } catch (error) {
    return refuse("sections", `is not a regular expression (${messageOf(error)})`);
  }
}
