import type { Transform } from "node:stream";
import { refuse } from "../options.js";
import { transformOf } from "../streams.js";
import { castFormat } from "./cast.js";
import { conllFormat } from "./conll.js";
import { conlluFormat } from "./conllu.js";
import { edgesFormat } from "./edges.js";
import type { Format, FormatOptions } from "./format.js";
import { htmlFormat } from "./html.js";
import { jsonFormat } from "./json.js";
import { mentionsFormat } from "./mentions.js";
import { ndjsonFormat } from "./ndjson.js";
import { networkFormat } from "./network.js";
import { prettyFormat } from "./pretty.js";
import { editsFormat, textFormat } from "./text.js";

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
  conll: { create: conllFormat, extension: "conll", mediaType: "text/plain" },
  conllu: { create: conlluFormat, extension: "conllu", mediaType: "text/plain" },
  html: { create: htmlFormat, extension: "html", mediaType: "text/html" },
  mentions: { create: mentionsFormat, extension: "mentions.csv", mediaType: "text/csv" },
  cast: { create: castFormat, extension: "cast.csv", mediaType: "text/csv" },
  network: { create: networkFormat, extension: "gexf", mediaType: "application/gexf+xml" },
  edges: { create: edgesFormat, extension: "edges.csv", mediaType: "text/csv" },
} as const satisfies Record<string, Entry>;

export type FormatName = keyof typeof FORMATS;

export function createFormat(name: FormatName, options: FormatOptions = {}): Format {
  const { minScore = 0, minMentions = 1 } = options;
  if (!Object.hasOwn(FORMATS, name)) refuse("format", `must be one of ${Object.keys(FORMATS).join(", ")}`);
  if (!(minScore >= 0 && minScore <= 1)) refuse("minScore", "must be a number from 0 to 1");
  if (!Number.isInteger(minMentions) || minMentions < 1) refuse("minMentions", "must be a whole number from 1 up");
  return FORMATS[name].create(options);
}

/** A Transform from events to a format's text. */
export function toFormat(name: FormatName, options?: FormatOptions): Transform {
  return transformOf(createFormat(name, options), { writableObjectMode: true });
}

export function toNdjson(options?: FormatOptions): Transform {
  return toFormat("events", options);
}
