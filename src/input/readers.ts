import type { Duplex } from "node:stream";
import type { Settings } from "../options.js";
import { transformOf } from "../streams.js";
import { corpusReader } from "./corpus.js";
import { JsonReader } from "./json.js";
import { jsonlStages } from "./jsonl.js";
import { TextReader } from "./text.js";

const FROM_BYTES = { readableObjectMode: true, readableHighWaterMark: 1, decodeStrings: false };

/** The stages from an input's bytes to its documents' items. */
export function inputStages(settings: Settings, keepRecords: boolean): Duplex[] {
  const { input, doc, encoding } = settings;
  if (input === "jsonl") return jsonlStages(settings, keepRecords);
  const reader =
    input === "text"
      ? new TextReader(doc, encoding)
      : input === "json"
        ? new JsonReader(settings, keepRecords)
        : corpusReader(input as "conll", doc, encoding);
  return [transformOf<Uint8Array | string>(reader, FROM_BYTES)];
}

export function hasRecords(input: Settings["input"]): boolean {
  return input === "jsonl" || input === "json";
}
