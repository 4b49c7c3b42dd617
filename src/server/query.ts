import { CorefError } from "../errors.js";
import type { StreamOptions } from "../options.js";
import type { FormatOptions } from "../output/format.js";
import type { OutputName } from "../output/writers.js";
import { sortOptions, streamOptionsOf } from "../request.js";

const toText = (value: string): string => value;
const toFlag = (value: string): boolean => !/^(?:0|false)$/.test(value);

/** What a client may choose. Nothing here names a file of the server's, or sets its memory or a pattern to run. */
export const PARAMETERS = new Map<string, (value: string) => unknown>([
  ...["doc", "lang", "offsets", "input", "encoding", "field", "id-field", "format", "replace", "token"].map(
    (name) => [name, toText] as const,
  ),
  ["classes", (value) => value.split(",")],
  ["with-text", toFlag],
  ["min-score", Number],
  ["chunk-size", Number],
  ["min-mentions", Number],
  ["directed", toFlag],
]);
const MAX_VALUE_LENGTH = 200;

export interface Query {
  readonly stream: StreamOptions;
  readonly output: FormatOptions;
  readonly format: OutputName | undefined;
}

export function readQuery({ searchParams }: URL): Query {
  const values = [...searchParams].map(([name, value]) => {
    const parse = PARAMETERS.get(name);
    if (!parse)
      throw new CorefError("ERR_OPTION", `Unknown parameter. The parameters are ${[...PARAMETERS.keys()].join(", ")}.`);
    if (name !== "token" && value.length > MAX_VALUE_LENGTH)
      throw new CorefError("ERR_OPTION", `${name} may have at most ${MAX_VALUE_LENGTH} characters.`);
    return [name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()), parse(value)];
  });
  const { token: _token, format, ...rest } = Object.fromEntries(values) as { format?: OutputName; token?: string };
  const request = sortOptions(rest);
  return { stream: streamOptionsOf(request), format, output: request.output };
}

/** The formats that hold nothing for each mention, and so may run without end. */
export function isStreaming(format: OutputName): boolean {
  return ["events", "text", "edits", "chunks", "script", "pretty", "records"].includes(format);
}

/** The most input for any other format: ten times War and Peace. */
export const MAX_HELD_INPUT = 32 << 20;

export function checkHeldInput(format: OutputName, length: number): void {
  if (isStreaming(format) || length <= MAX_HELD_INPUT) return;
  throw new CorefError(
    "ERR_LIMIT",
    `The ${format} format takes at most ${MAX_HELD_INPUT >> 20} MB. Use events for more.`,
  );
}
