import { hasRecords } from "../input/readers.js";
import { refuse, type Settings } from "../options.js";
import type { Format, FormatOptions } from "./format.js";
import { createFormat, FORMATS, type FormatName } from "./formats.js";
import { RecordWriter } from "./records.js";

export type OutputName = FormatName | "records";

export const OUTPUT_NAMES = [...Object.keys(FORMATS), "records"] as OutputName[];

export interface Writer {
  readonly format: Format;
  /** Whether it needs the records themselves among the events. */
  readonly returnsRecords: boolean;
  readonly extension: string;
  readonly mediaType: string;
}

/** A format as it applies to an input: for records, `records` and `text` return each record with its result. */
export function createWriter(name: OutputName, input: Settings["input"], options: FormatOptions): Writer {
  if (name === "records" && !hasRecords(input)) refuse("format", "records needs --input jsonl or --input json");
  const plain = createFormat(name === "records" ? "json" : name, options);
  if (name !== "records" && (name !== "text" || !hasRecords(input))) {
    const push: Format["push"] = (event) => (/^(?:record|array)$/.test(event.type) ? [] : plain.push(event));
    return { ...FORMATS[name], format: { ...plain, push }, returnsRecords: false };
  }
  const { mediaType } = FORMATS[input === "json" ? "json" : "events"];
  return {
    format: new RecordWriter(name === "text", options),
    returnsRecords: true,
    extension: `${name === "text" ? "resolved" : "coref"}.${input}`,
    mediaType,
  };
}
