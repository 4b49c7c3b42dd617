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

const OUTPUT_OPTIONS: readonly string[] = ["withText", "minScore", "replace", "chunkSize", "minMentions", "directed"];

/** Parts a user's options into the formats' and the stream's. */
export function sortOptions(options: Request["stream"] & FormatOptions): Request {
  const entries = Object.entries(options) as [string, unknown][];
  return {
    stream: Object.fromEntries(entries.filter(([name]) => !OUTPUT_OPTIONS.includes(name))),
    output: Object.fromEntries(OUTPUT_OPTIONS.map((name) => [name, options[name as keyof FormatOptions]])),
  };
}
