import { hasRecords, isTable } from "../input/kinds.js";
import { RETURNED_TYPES } from "../input/records.js";
import { refuse, type Settings } from "../options.js";
import { declaringUtf8 } from "./declaration.js";
import type { Format, FormatOptions } from "./format.js";
import { createFormat, FORMATS, type FormatName } from "./formats.js";
import { checkingForText } from "./needs-text.js";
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
  if (name === "records" && !hasRecords(input)) refuse("format", "records needs JSONL, JSON, CSV or TSV input");
  const plain = createFormat(name === "records" ? "json" : name, options);
  if (name !== "records" && (name !== "text" || !hasRecords(input))) {
    const format = name === "text" && /^(?:html|xml|eml)$/.test(input) ? declaringUtf8(plain) : plain;
    const push: Format["push"] = (event) => (RETURNED_TYPES.test(event.type) ? [] : format.push(event));
    // Text with markup comes back as the same kind of file.
    const extension =
      name === "text" && /^(?:html|xml|vtt|srt|eml)$/.test(input) ? `resolved.${input}` : FORMATS[name].extension;
    return {
      ...FORMATS[name],
      extension,
      format: checkingForText(name, options.withText, { ...plain, push }),
      returnsRecords: false,
    };
  }
  const tableType = input === "csv" ? "text/csv" : "text/tab-separated-values";
  const mediaType = isTable(input) ? tableType : FORMATS[input === "json" ? "json" : "events"].mediaType;
  return {
    format: new RecordWriter(name === "text", options),
    returnsRecords: true,
    extension: `${name === "text" ? "resolved" : "coref"}.${input}`,
    mediaType,
  };
}
