import { CLOSE, type Close, type Open, type Syntax, type Text } from "../items.js";
import { Decoder } from "./decoder.js";

const SLICE_LENGTH = 1 << 16;

/** A text that is in memory, in parts that the pipeline can take one at a time. */
export function* slices(text: string): Generator<string> {
  for (let from = 0; from < text.length; from += SLICE_LENGTH) yield text.slice(from, from + SLICE_LENGTH);
}

/** Decodes a text, with any markup, as one document. */
export class TextReader {
  readonly #opening: Open;
  readonly #decoder: Decoder;
  #opened = false;

  constructor(doc: string, encoding: string, syntax?: Syntax) {
    this.#opening = { type: "open", doc, syntax, encoding };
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
    return [{ ...this.#opening, bom: this.#decoder.hadMark }];
  }
}
