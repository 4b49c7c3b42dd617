import { CorefError } from "../errors.js";

/** Turns bytes into text, and refuses what would be misread. Strings pass as they are. */
export class Decoder {
  /** Whether the text began with a byte order mark, which is left out. Undefined until there is text. */
  hadMark: boolean | undefined;
  readonly #name: string;
  readonly #decoder: InstanceType<typeof TextDecoder>;

  constructor(name: string, encoding: string) {
    this.#name = name;
    this.#decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  }

  /** With no chunk, ends the input. */
  decode(chunk?: Uint8Array | string): string {
    const text = typeof chunk === "string" ? chunk : this.#decodeBytes(chunk);
    if (text.includes("\0")) throw this.#binary();
    if (this.hadMark !== undefined || text === "") return text;
    this.hadMark = text.startsWith("\ufeff");
    return this.hadMark ? text.slice(1) : text;
  }

  #decodeBytes(bytes?: Uint8Array): string {
    try {
      return this.#decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      const { encoding } = this.#decoder;
      if (encoding === "utf-8" && bytes?.includes(0)) throw this.#binary();
      const remedy = encoding === "utf-8" ? "If it is an older file, try --encoding latin1." : "Check --encoding.";
      throw new CorefError("ERR_ENCODING", `${this.#name} is not valid ${encoding.toUpperCase()}. ${remedy}`);
    }
  }

  #binary(): CorefError {
    const remedy = 'If it was saved as "Unicode" on Windows, try --encoding utf-16le.';
    return new CorefError("ERR_BINARY", `${this.#name} is a binary file, not plain text. ${remedy}`);
  }
}
