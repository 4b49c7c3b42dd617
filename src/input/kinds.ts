import type { Settings } from "../options.js";

export type Input = Settings["input"];

/** Each kind of input with its extensions, and its media types for a request's body. */
const KINDS: readonly [Input, RegExp, RegExp?][] = [
  ["jsonl", /\.(?:jsonl|ndjson)$/, /ndjson|jsonl/],
  ["json", /\.json$/],
  ["conllu", /\.conllu$/],
  ["conll", /[._]conll$/],
  ["text", /\.(?:txt|text)$/],
  ["markdown", /\.(?:md|markdown)$/, /^text\/(?:x-)?markdown/],
  ["html", /\.x?html?$/, /^text\/html|^application\/xhtml/],
  ["xml", /\.(?:xml|tei)$/, /[/+]xml\b/],
  ["epub", /\.epub$/],
  ["docx", /\.docx$/],
  ["pdf", /\.pdf$/],
  ["vtt", /\.vtt$/, /^text\/vtt/],
  ["srt", /\.srt$/, /subrip/],
  ["eml", /\.(?:eml|mbox)$/, /^message\/rfc822|^application\/mbox/],
  ["csv", /\.csv$/, /^text\/csv/],
  ["tsv", /\.tsv$/, /^text\/tab-separated-values/],
];

export function inputByExtension(path: string): Input | undefined {
  const name = path.toLowerCase().replace(/\.gz$/, "");
  return KINDS.find(([, extension]) => extension.test(name))?.[0];
}

/** Clients send `text/plain` and `application/json` for anything, so those say nothing. */
export function inputByMediaType(mediaType: string): Input | undefined {
  return KINDS.find(([, , pattern]) => pattern?.test(mediaType.toLowerCase()))?.[0];
}

export function hasRecords(input: Input): boolean {
  return input === "jsonl" || input === "json" || isTable(input);
}

export function isTable(input: Input): boolean {
  return input === "csv" || input === "tsv";
}

export function isContainer(input: Input): boolean {
  return input === "epub" || input === "docx" || input === "pdf";
}
