import { CLOSE, type Close, type Open, type Text } from "../items.js";
import type { OffsetUnit } from "../text/offsets.js";
import { Decoder } from "./decoder.js";

const MARK_BYTES = 3;

/** Reads plain text as one document. */
export class TextReader {
  readonly #doc: string;
  readonly #offsets: OffsetUnit;
  readonly #decoder: Decoder;
  #opened = false;

  constructor(doc: string, encoding: string, offsets: OffsetUnit) {
    this.#doc = doc;
    this.#offsets = offsets;
    this.#decoder = new Decoder(doc, encoding);
  }

  push(chunk: Uint8Array | string): (Open | Text)[] {
    const text = this.#decoder.decode(chunk);
    return text === "" ? [] : [...this.#open(), { type: "text", text }];
  }

  flush(): (Open | Text | Close)[] {
    const text = this.#decoder.decode();
    return [...this.#open(), { type: "text", text }, CLOSE];
  }

  #open(): Open[] {
    if (this.#opened) return [];
    this.#opened = true;
    return [{ type: "open", doc: this.#doc, origin: this.#offsets === "byte" && this.#decoder.hadMark ? MARK_BYTES : 0 }];
  }
}
