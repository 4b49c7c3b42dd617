import type { Transform } from "node:stream";
import { refuse } from "../options.js";
import { transformOf } from "../streams.js";
import { castFormat } from "./cast.js";
import { conllFormat } from "./conll.js";
import { conlluFormat } from "./conllu.js";
import { edgesFormat } from "./edges.js";
import { checkFormatOptions, type Format, type FormatOptions } from "./format.js";
import { htmlFormat } from "./html.js";
import { jsonFormat } from "./json.js";
import { mentionsFormat } from "./mentions.js";
import { ndjsonFormat } from "./ndjson.js";
import { networkFormat } from "./network.js";
import { prettyFormat } from "./pretty.js";
import { addressesFormat } from "./speech/addresses.js";
import { quotesFormat } from "./speech/quotes.js";
import { scriptFormat } from "./speech/script.js";
import { chunksFormat, editsFormat, sourceFormat, textFormat } from "./text.js";

interface Entry {
  readonly create: (options: FormatOptions) => Format;
  readonly extension: string;
  readonly mediaType: string;
}

export const FORMATS = {
  events: { create: ndjsonFormat, extension: "ndjson", mediaType: "application/x-ndjson" },
  pretty: { create: prettyFormat, extension: "pretty.txt", mediaType: "text/plain" },
  json: { create: jsonFormat, extension: "json", mediaType: "application/json" },
  text: { create: textFormat, extension: "resolved.txt", mediaType: "text/plain" },
  edits: { create: editsFormat, extension: "edits.ndjson", mediaType: "application/x-ndjson" },
  chunks: { create: chunksFormat, extension: "chunks.ndjson", mediaType: "application/x-ndjson" },
  source: { create: sourceFormat, extension: "source.txt", mediaType: "text/plain" },
  conll: { create: conllFormat, extension: "conll", mediaType: "text/plain" },
  conllu: { create: conlluFormat, extension: "conllu", mediaType: "text/plain" },
  html: { create: htmlFormat, extension: "html", mediaType: "text/html" },
  mentions: { create: mentionsFormat, extension: "mentions.csv", mediaType: "text/csv" },
  cast: { create: castFormat, extension: "cast.csv", mediaType: "text/csv" },
  network: { create: networkFormat, extension: "gexf", mediaType: "application/gexf+xml" },
  edges: {
    create: (options: FormatOptions) => (options.directed ? addressesFormat : edgesFormat)(options),
    extension: "edges.csv",
    mediaType: "text/csv",
  },
  quotes: { create: quotesFormat, extension: "quotes.csv", mediaType: "text/csv" },
  script: { create: scriptFormat, extension: "script.ndjson", mediaType: "application/x-ndjson" },
} as const satisfies Record<string, Entry>;

export type FormatName = keyof typeof FORMATS;

export function createFormat(name: FormatName, options: FormatOptions = {}): Format {
  if (!Object.hasOwn(FORMATS, name)) refuse("format", `must be one of ${Object.keys(FORMATS).join(", ")}`);
  return FORMATS[name].create(checkFormatOptions(options));
}

/** A Transform from events to a format's text. */
export function toFormat(name: FormatName, options?: FormatOptions): Transform {
  return transformOf(createFormat(name, options), { writableObjectMode: true });
}

export function toNdjson(options?: FormatOptions): Transform {
  return toFormat("events", options);
}
