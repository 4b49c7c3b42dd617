import { isAscii, isUtf8 } from "node:buffer";
import { refuse, settingsOf, type Settings } from "../options.js";
import { markedEncoding, type Chunk } from "./decoder.js";
import { readBytes } from "./files.js";
import { inputByExtension, inputByMediaType, isContainer, type Input } from "./kinds.js";
import { declaredEncoding, inputByOpening, jsonInputOf, OPENING_LENGTH } from "./openings.js";
import { inputBySignature } from "./signatures.js";

/** A mail's header alone may have tens of kilobytes before the text's encoding is named. */
const DECLARATION_LENGTH = 1 << 16;
const MARK_LENGTH = 4;

export interface Hints {
  /** A file's name or path. */
  readonly name?: string | undefined;
  /** A request's Content-Type. */
  readonly mediaType?: string | undefined;
}

export interface Identified<Part> {
  /** With the `input` and the `encoding` that the input has. */
  readonly settings: Settings;
  /** All of it, from the start. */
  readonly bytes: AsyncIterable<Part>;
}

/**
 * The one choice of reader: `settings.input` if it is given, else by a container's signature, the extension, the
 * media type or the opening. It reads as little as that takes, and the choice does not depend on the chunks.
 */
export async function identify<Part extends Chunk>(
  source: AsyncIterable<Part>,
  given: Settings,
  hints: Hints = {},
): Promise<Identified<Part>> {
  const opening = new Opening(source, given.live);
  try {
    const named = inputByExtension(hints.name ?? "") ?? inputByMediaType(hints.mediaType ?? "");
    const bytes = await opening.read(given.input === "auto" ? OPENING_LENGTH : MARK_LENGTH);
    const marked = opening.isText ? undefined : markedEncoding(bytes);
    const encoding = marked ?? given.encoding;
    const mayBeBinary = !opening.isText && !encoding.startsWith("utf-16");
    let { input } = given;
    if (input === "auto") {
      const container = mayBeBinary && named !== "pdf" ? await inputBySignature(bytes, given.doc) : undefined;
      const text = new TextDecoder(opening.isText ? "utf-8" : encoding).decode(bytes, { stream: true });
      input = container ?? inputOfText(text, named, given.field);
    }
    const mayDeclare = mayBeBinary && !marked && encoding === "utf-8" && /^(?:html|xml|eml)$/.test(input);
    const declared = mayDeclare ? ownEncoding(await opening.read(DECLARATION_LENGTH), input) : undefined;
    const settings = declared ? settingsOf(given, { input, encoding: declared }) : { ...given, input, encoding };
    return { settings, bytes: opening.all() };
  } catch (error) {
    opening.close();
    throw error;
  }
}

/** The settings for a file that can be read again. */
export async function identifyFile(path: string, given: Settings): Promise<Settings> {
  const source = readBytes(path);
  try {
    return (await identify(source, given, { name: path })).settings;
  } finally {
    await source.return(undefined);
  }
}

/** The reader for a string that is one document. */
export function inputOfString(text: string, given: Input): Input {
  const input = given === "auto" ? inputByOpening(text.slice(0, OPENING_LENGTH).replace(/^\ufeff/, ""), "") : given;
  if (isContainer(given)) refuse("input", `${given} is read from bytes. Pipe the file into stream()`);
  return input !== undefined && /^(?:markdown|html|xml|vtt|srt|eml|messages)$/.test(input) ? input : "text";
}

/** People put anything in a `.txt` file, either kind of JSON in a `.json` file, and web pages in an `.xml` file. */
function inputOfText(opening: string, named: Input | undefined, field: string): Input {
  const shown = inputByOpening(opening, field);
  if (named === undefined || named === "text") return shown ?? "text";
  if (named === "xml" && shown === "html" && /<html/i.test(opening)) return shown;
  if (named !== "json" && named !== "jsonl") return named;
  const kind = jsonInputOf(opening, field);
  return kind === "messages" || kind === "events" || (kind === "json" && /^\s*(?:\[\s*\{|\{\s*[\r\n])/.test(opening))
    ? kind
    : named;
}

/** Editors save a file as UTF-8 and leave its declaration as it was, so that counts only if the bytes allow it. */
function ownEncoding(opening: Buffer, input: Input): string | undefined {
  const whole = opening.subarray(0, opening.findLastIndex((byte) => byte < 0x80) + 1);
  if (!isAscii(whole) && isUtf8(whole)) return undefined;
  const label = declaredEncoding(opening.toString("latin1"), input) ?? "utf-8";
  return /^(?:iso-?8859-\d{1,2}|latin-?1|(?:windows-|cp)125\d|macintosh)$/i.test(label)
    ? label.replace(/^latin-/i, "latin")
    : undefined;
}

/** The first chunks of a source, which can be looked at and then read again. */
class Opening<Part extends Chunk> {
  readonly #source: AsyncIterator<Part>;
  readonly #live: boolean;
  readonly #held: Part[] = [];
  #length = 0;
  #ended = false;

  constructor(source: AsyncIterable<Part>, live: boolean) {
    this.#source = source[Symbol.asyncIterator]();
    this.#live = live;
  }

  /** Whether it comes as strings, which have no encoding. */
  get isText(): boolean {
    return typeof this.#held[0] === "string";
  }

  /** The first `length` bytes. A live source cannot be waited for, so there it is what has come. */
  async read(length: number): Promise<Buffer> {
    while (!this.#ended && this.#length < (this.#live ? MARK_LENGTH / 2 : length)) {
      const next = await this.#source.next();
      this.#ended = next.done === true;
      if (!next.done) this.#length += this.#held[this.#held.push(next.value) - 1]!.length;
    }
    return Buffer.concat(this.#held.map((part: Chunk) => Buffer.from(part.slice(0, length)))).subarray(0, length);
  }

  async *all(): AsyncGenerator<Part> {
    try {
      yield* this.#held.splice(0);
      if (!this.#ended) yield* { [Symbol.asyncIterator]: () => this.#source };
    } finally {
      this.close();
    }
  }

  close(): void {
    this.#source.return?.().catch(() => {});
  }
}
