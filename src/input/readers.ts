import { Duplex, pipeline, Readable } from "node:stream";
import type { Syntax } from "../items.js";
import { refuse, type Settings } from "../options.js";
import { transformOf, type Machine } from "../streams.js";
import type { Chunk } from "./decoder.js";
import { identify } from "./identify.js";
import { TextReader } from "./text.js";

const FROM_BYTES = { readableObjectMode: true, readableHighWaterMark: 1, decodeStrings: false };
/** A caller may write a whole file at once. A reader takes so much of it at a time. */
const MAX_CHUNK_LENGTH = 1 << 16;

/** The stage from an input's bytes to its documents' items, or to the events that it holds. */
export function inputStage(settings: Settings, keepRecords: boolean): Duplex {
  const writable = transformOf({ push: (chunk: Chunk) => [chunk] }, FROM_BYTES);
  // Were it destroyed when a reader fails, its "aborted" would be told in place of the reader's error.
  const chunks = writable.iterator({ destroyOnReturn: false });
  const readable = Readable.from(itemsOf(chunks, settings, keepRecords), { highWaterMark: 1 });
  // The type declarations know such a pair only as web streams.
  return Duplex.from({ writable, readable } as never);
}

async function* itemsOf(source: AsyncIterable<Chunk>, given: Settings, keepRecords: boolean): AsyncGenerator {
  const { settings, bytes } = await identify(source, given);
  const { input, doc } = settings;
  if (input === "epub" || input === "docx" || input === "pdf")
    return yield* (await import("./containers/container.js")).readContainer(bytes, input, doc);
  if (given.input === "events") {
    const stages = (await import("./events.js")).savedEventStages(settings);
    // Its last stage fails with any other, and is read here.
    pipeline([Readable.from(bytes), ...stages], () => {});
    return yield* stages.at(-1)!;
  }
  const reader = await readerFor(settings, keepRecords);
  for await (const chunk of bytes) {
    for (let from = 0; from < chunk.length; from += MAX_CHUNK_LENGTH) {
      const to = from + MAX_CHUNK_LENGTH;
      yield* await reader.push(typeof chunk === "string" ? chunk.slice(from, to) : chunk.subarray(from, to));
    }
  }
  yield* await reader.flush();
}

/** Each reader's code is loaded only when it is needed. */
async function readerFor(settings: Settings, keepRecords: boolean): Promise<Required<Machine<Chunk>>> {
  const { input, doc, encoding } = settings;
  switch (input) {
    case "jsonl":
      return new (await import("./jsonl.js")).JsonlReader(settings, keepRecords);
    case "json":
      return new (await import("./json.js")).JsonReader(settings, keepRecords);
    case "messages":
      return (await import("./messages.js")).messagesReader(settings);
    case "csv":
    case "tsv":
      return new (await import("./csv.js")).CsvReader(settings, keepRecords);
    case "conll":
    case "conllu":
      return (await import("./corpus.js")).corpusReader(input, doc, encoding);
    case "events":
      return refuse("input", "must be events to read saved events");
    default:
      return new TextReader(doc, encoding, input === "text" ? undefined : (input as Syntax));
  }
}
