import { Readable } from "node:stream";
import { fromRandomAccessReaderPromise, RandomAccessReader, type Entry, type ZipFile } from "yauzl";
import { CorefError, messageOf } from "../../errors.js";
import { LineSplitter } from "../../text/lines.js";
import { Decoder, markedEncoding } from "../decoder.js";
import { checkedParser } from "../markup/xml.js";
import { declaredEncoding } from "../openings.js";
import { MAX_DEPTH } from "../markup/elements.js";
import type { Stored } from "./container.js";

/** The most that the texts in an archive unpack to: 150 times War and Peace. Images do not count. */
export const MAX_UNPACKED_LENGTH = 512 << 20;
/** The most for a list of contents or styles, which is held. */
export const MAX_INDEX_LENGTH = 32 << 20;
export const MAX_ENTRIES = 100_000;
const READ_LENGTH = 1 << 14;

export interface XmlHandlers {
  /** Names come without their prefixes. */
  open?(name: string, attributes: Readonly<Record<string, string>>): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** A ZIP file's index, and its texts one at a time. */
export class Archive {
  readonly name: string;
  readonly #zip: ZipFile;
  readonly #entries: ReadonlyMap<string, Entry>;

  private constructor(name: string, zip: ZipFile, entries: ReadonlyMap<string, Entry>) {
    this.name = name;
    this.#zip = zip;
    this.#entries = entries;
  }

  static async open(stored: Stored): Promise<Archive> {
    const { name, length } = stored;
    try {
      // Names are UTF-8 in these formats, whether or not the program that packed them says so.
      const zip = await fromRandomAccessReaderPromise(new StoredReader(stored), length, {
        autoClose: false,
        decodeStrings: false,
      });
      if (zip.entryCount > MAX_ENTRIES)
        throw new CorefError("ERR_LIMIT", `${name} holds more than the limit of ${MAX_ENTRIES} files.`);
      const entries = new Map<string, Entry>();
      for await (const entry of zip.eachEntry())
        entries.set(String(entry.fileName).replace(/\\/g, "/").normalize(), entry);
      return new Archive(name, zip, entries);
    } catch (error) {
      throw error instanceof CorefError ? error : damaged(name, "it is no ZIP archive, or is cut off");
    }
  }

  get paths(): string[] {
    return [...this.#entries.keys()];
  }

  has(path: string): boolean {
    return this.#entries.has(path);
  }

  /** Goes by the sizes in the index, which the library holds each file to as it is unpacked. */
  checkLength(paths: readonly string[], limit = MAX_UNPACKED_LENGTH): void {
    if (paths.reduce((sum, path) => sum + this.#entry(path).uncompressedSize, 0) > limit)
      throw new CorefError("ERR_LIMIT", `${this.name} unpacks to more than the limit of ${limit >> 20} MB.`);
  }

  /** A file's text, in lines that are given some at a time. */
  async *lines(path: string): AsyncGenerator<string[]> {
    const [entry, splitter] = [this.#entry(path), new LineSplitter()];
    if (entry.isEncrypted()) throw new CorefError("ERR_BINARY", `${this.name} is encrypted. Save it with no password.`);
    let decoder: Decoder | undefined;
    try {
      for await (const chunk of (await this.#zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        const encoding = (): string =>
          markedEncoding(chunk) ??
          declaredEncoding(/^[^>]*>/.exec(chunk.toString("latin1"))?.[0] ?? "", "xml") ??
          "utf-8";
        decoder ??= new Decoder(`${path} in ${this.name}`, encoding(), "The file is damaged or encrypted.");
        yield splitter.push({ type: "text", text: decoder.decode(chunk) }).map(({ text }) => text);
      }
      yield splitter.flush().map(({ text }) => text);
    } catch (error) {
      throw error instanceof CorefError
        ? error
        : damaged(this.name, `${path} cannot be unpacked (${messageOf(error)})`);
    }
  }

  /** Parses an XML file, and yields after each part. */
  async *parse(path: string, handlers: XmlHandlers): AsyncGenerator<void> {
    const parser = checkedParser(`${path} in ${this.name}`);
    const local = (name: string): string => name.slice(name.indexOf(":") + 1);
    let depth = 0;
    parser.on("opentag", ({ name, attributes }) => {
      if (++depth > MAX_DEPTH)
        throw new CorefError("ERR_LIMIT", `${this.name} nests its elements more than ${MAX_DEPTH} deep.`);
      handlers.open?.(
        local(name),
        Object.fromEntries(Object.entries(attributes).map(([key, value]) => [local(key), value])),
      );
    });
    parser.on("closetag", ({ name }) => (depth--, handlers.close?.(local(name))));
    parser.on("text", (text) => handlers.text?.(text));
    for await (const lines of this.lines(path)) yield void parser.write(lines.join(""));
    parser.close();
  }

  /** Parses a list of contents or styles. */
  async readIndex(path: string, handlers: XmlHandlers): Promise<void> {
    this.checkLength([path], MAX_INDEX_LENGTH);
    for await (const _ of this.parse(path, handlers));
  }

  #entry(path: string): Entry {
    const entry = this.#entries.get(path);
    if (!entry) throw damaged(this.name, `${JSON.stringify(path)} is missing from it`);
    return entry;
  }
}

export function damaged(name: string, cause: string): CorefError {
  return new CorefError("ERR_SYNTAX", `${name} is damaged: ${cause}.`);
}

/** Reads through the file's handle, which its owner closes. */
class StoredReader extends RandomAccessReader {
  readonly #stored: Stored;

  constructor(stored: Stored) {
    super();
    this.#stored = stored;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const { file } = this.#stored;
    async function* chunks(): AsyncGenerator<Buffer> {
      for (let at = start; at < end; at += READ_LENGTH) {
        const { buffer, bytesRead } = await file.read(Buffer.alloc(Math.min(READ_LENGTH, end - at)), { position: at });
        yield buffer.subarray(0, bytesRead);
      }
    }
    return Readable.from(chunks(), { objectMode: false });
  }
}
