import { CorefError } from "../errors.js";

export type Chunk = Uint8Array | string;

const MARKS = { "utf-8": "efbbbf", "utf-16le": "fffe", "utf-16be": "feff" };

/** The encoding that a byte order mark at the start of some bytes names. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  // UTF-32's mark starts as UTF-16's does.
  return start === "fffe0000" ? undefined : Object.entries(MARKS).find(([, mark]) => start.startsWith(mark))?.[0];
}

/** The text of a small file: UTF-8, or UTF-16 with a byte order mark. */
export function textOf(bytes: Uint8Array, name: string): string {
  const decoder = new Decoder(name, markedEncoding(bytes) ?? "utf-8", 'Save it as "CSV UTF-8".');
  return decoder.decode(bytes) + decoder.decode();
}

/** Turns bytes into text, and refuses what would be misread. Strings pass as they are. */
export class Decoder {
  /** Whether the text began with a byte order mark, which is left out. Undefined until there is text. */
  hadMark: boolean | undefined;
  readonly #name: string;
  readonly #decoder: InstanceType<typeof TextDecoder>;
  readonly #remedy: string | undefined;

  /** `remedy` is for a file that `--encoding` does not apply to. */
  constructor(name: string, encoding: string, remedy?: string) {
    this.#name = name;
    this.#decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    this.#remedy = remedy;
  }

  /** With no chunk, ends the input. */
  decode(chunk?: Chunk): string {
    const text = typeof chunk === "string" ? chunk : this.#decodeBytes(chunk);
    if (text.includes("\0")) throw binaryError(this.#name, this.#remedy);
    if (this.hadMark !== undefined || text === "") return text;
    this.hadMark = text.startsWith("\ufeff");
    return this.hadMark ? text.slice(1) : text;
  }

  #decodeBytes(bytes?: Uint8Array): string {
    try {
      return this.#decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      const { encoding } = this.#decoder;
      if (encoding === "utf-8" && bytes?.includes(0)) throw binaryError(this.#name, this.#remedy);
      const remedy = encoding === "utf-8" ? "If it is an older file, try --encoding latin1." : "Check --encoding.";
      throw new CorefError(
        "ERR_ENCODING",
        `${this.#name} is not valid ${encoding.toUpperCase()}. ${this.#remedy ?? remedy}`,
      );
    }
  }
}

export function binaryError(
  name: string,
  remedy = "If it is UTF-16 with no byte order mark, try --encoding utf-16le.",
): CorefError {
  return new CorefError("ERR_BINARY", `${name} is a binary file, not plain text. ${remedy}`);
}
