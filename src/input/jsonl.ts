import type { Settings } from "../options.js";
import { binaryError, Decoder, type Chunk } from "./decoder.js";
import { MAX_RECORD_LENGTH, RecordOpener, TOO_LARGE, type RecordsItem } from "./records.js";

/** Reads a record a line. Lines are cut before they are decoded, so that a bad byte costs one record. */
export class JsonlReader {
  readonly #doc: string;
  readonly #opener: RecordOpener;
  /** Set for UTF-16, whose line ends cannot be found in its bytes. It is read as UTF-8. */
  readonly #wide: Decoder | undefined;
  #encoding: string;
  #number = 1;
  #held: Buffer[] = [];
  #length = 0;
  #afterReturn = false;
  /** Half of a character that a string ended with. */
  #surrogate = "";
  /** Set while a line that is over the limit is passed on. */
  #overflow: InstanceType<typeof TextDecoder> | undefined;

  constructor(settings: Settings, keepRecords: boolean) {
    const { doc, encoding } = settings;
    this.#doc = doc;
    this.#opener = new RecordOpener(settings, keepRecords);
    this.#wide = encoding.startsWith("utf-16") ? new Decoder(doc, encoding) : undefined;
    this.#encoding = encoding;
  }

  *push(chunk: Chunk): Generator<RecordsItem> {
    const bytes = this.#bytesOf(this.#wide?.decode(chunk) ?? chunk);
    if (bytes.length === 0) return;
    let from = Number(this.#afterReturn && bytes[0] === 10);
    this.#afterReturn = bytes.at(-1) === 13;
    for (const { index, 0: lineEnd } of bytes.toString("latin1").matchAll(/\r\n?|\n/g)) {
      if (index < from) continue;
      yield* this.#add(bytes.subarray(from, index));
      yield* this.flush();
      from = index + lineEnd.length;
    }
    yield* this.#add(bytes.subarray(from));
  }

  /** Ends the current line. */
  flush(): RecordsItem[] {
    const [bytes, number, overflow] = [Buffer.concat(this.#held), this.#number++, this.#overflow];
    [this.#held, this.#length, this.#overflow] = [[], 0, undefined];
    if (overflow) return [...this.#opener.part(overflow.decode()), this.#opener.error(number, "ERR_LIMIT", TOO_LARGE)];
    let source: string;
    try {
      const decoder = new TextDecoder(this.#encoding, { fatal: true });
      source = (decoder.decode(bytes, { stream: true }) + decoder.decode()).trim();
    } catch {
      const problem = `is not valid ${this.#encoding.toUpperCase()}. Check --encoding`;
      return this.#opener.fail(number, "ERR_ENCODING", problem, bytes.toString());
    }
    return source === "" ? [] : this.#opener.open(source, number);
  }

  #bytesOf(chunk: Chunk): Buffer {
    if (typeof chunk !== "string") return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    const text = this.#surrogate + chunk;
    this.#surrogate = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    this.#encoding = "utf-8";
    return Buffer.from(text.slice(0, text.length - this.#surrogate.length));
  }

  *#add(bytes: Buffer): Generator<RecordsItem> {
    if (this.#number === 1 && bytes.includes(0)) throw binaryError(this.#doc);
    this.#held.push(bytes);
    if ((this.#length += bytes.length) <= MAX_RECORD_LENGTH) return;
    if (!this.#overflow) yield* this.#opener.overflow(this.#number);
    this.#overflow ??= new TextDecoder(this.#encoding);
    for (const part of this.#held.splice(0)) yield* this.#opener.part(this.#overflow.decode(part, { stream: true }));
  }
}
