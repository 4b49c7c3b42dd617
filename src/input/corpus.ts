import type { Machine } from "../streams.js";
import { LineSplitter } from "../text/lines.js";
import type { Columns } from "../text/types.js";
import type { CorpusItem } from "./annotated.js";
import { ConllReader } from "./conll.js";
import { ConlluReader } from "./conllu.js";
import { Decoder } from "./decoder.js";

/** From a corpus file's bytes to its documents. */
export function corpusReader(
  format: Columns["format"],
  name: string,
  encoding: string,
): Required<Machine<Uint8Array | string, CorpusItem>> {
  const decoder = new Decoder(name, encoding);
  const splitter = new LineSplitter();
  const reader = format === "conll" ? new ConllReader(name) : new ConlluReader(name);
  const push = (chunk?: Uint8Array | string): CorpusItem[] =>
    splitter.push({ type: "text", text: decoder.decode(chunk) }).flatMap((line) => reader.push(line));
  return {
    push,
    flush: () => [...push(), ...splitter.flush().flatMap((line) => reader.push(line)), ...reader.flush()],
  };
}
