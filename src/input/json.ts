import { getManyValues, none } from "stream-chain/defs.js";
import { jsonParser, type Token } from "stream-json/core/parser.js";
import { CorefError, messageOf } from "../errors.js";
import { CLOSE } from "../items.js";
import type { Settings } from "../options.js";
import { Decoder } from "./decoder.js";
import { MAX_RECORD_LENGTH, RecordOpener, TOO_LARGE, type RecordsItem } from "./records.js";

const MARKS: Partial<Record<Token["name"], string>> = {
  startObject: "{",
  endObject: "}",
  startArray: "[",
  endArray: "]",
  startString: '"',
  endString: '"',
  nullValue: "null",
  trueValue: "true",
  falseValue: "false",
};

/** A record while its tokens arrive. */
interface Arriving {
  /** Its JSON so far, with numbers as they were written. Dropped once it is over the limit. */
  source: string;
  /** The parts of its text, while that may yet have to be streamed. */
  text: string[];
  id: string | undefined;
  field: string;
  state: "held" | "too large" | "streaming";
}

/** Reads an array of records, or a single one. Unless records are returned, a text may be of any size. */
export class JsonReader {
  readonly #settings: Settings;
  readonly #keepRecords: boolean;
  readonly #decoder: Decoder;
  readonly #opener: RecordOpener;
  readonly #parse = jsonParser({
    packStrings: false,
    streamKeys: false,
    streamNumbers: false,
    jsonStreaming: true,
    maxPackedLength: MAX_RECORD_LENGTH,
  });
  #inArray = false;
  #depth = 0;
  #needsComma = false;
  #number = 1;
  #record = emptyRecord();

  constructor(settings: Settings, keepRecords: boolean) {
    this.#settings = settings;
    this.#keepRecords = keepRecords;
    this.#decoder = new Decoder(settings.doc, settings.encoding);
    this.#opener = new RecordOpener(settings, keepRecords);
  }

  push(chunk: Uint8Array | string): RecordsItem[] {
    return this.#read(this.#decoder.decode(chunk));
  }

  flush(): RecordsItem[] {
    return [...this.#read(this.#decoder.decode()), ...this.#read(none)];
  }

  #read(text: string | typeof none): RecordsItem[] {
    let tokens: Token[];
    try {
      const parsed = this.#parse(text as string);
      tokens = parsed === none ? [] : getManyValues(parsed);
    } catch (error) {
      throw new CorefError(
        "ERR_SYNTAX",
        `${this.#settings.doc} is not valid JSON, at or soon after record ${this.#number} (${messageOf(error)}).`,
      );
    }
    const items: RecordsItem[] = [];
    for (const token of tokens) this.#take(token, items);
    return items;
  }

  #take(token: Token, items: RecordsItem[]): void {
    const { name } = token;
    if (this.#depth === 0 && name === (this.#inArray ? "endArray" : "startArray")) {
      this.#inArray = !this.#inArray;
      if (this.#inArray && this.#keepRecords) items.push({ type: "array" });
      return;
    }
    const [opens, closes] = [name.startsWith("start"), name.startsWith("end")];
    const record = this.#record;
    if (record.state === "held") record.source += (this.#needsComma && !closes ? "," : "") + written(token);
    this.#needsComma = !opens && name !== "keyValue" && name !== "stringChunk";
    this.#depth += opens ? 1 : closes ? -1 : 0;

    if (name === "keyValue" && this.#depth === 1) record.field = token.value;
    const isField = (name === "stringChunk" && this.#depth === 2) || (name === "numberValue" && this.#depth === 1);
    if (isField && record.field === this.#settings.idField && record.state === "held")
      record.id = (record.id ?? "") + token.value;
    const isText = isField && name === "stringChunk" && record.field === this.#settings.field && !this.#keepRecords;
    if (isText && record.state !== "too large") record.text.push(token.value);
    if (record.source.length > MAX_RECORD_LENGTH) {
      record.source = "";
      record.state = record.text.length > 0 ? "streaming" : "too large";
      if (record.state === "streaming") items.push(this.#opener.opening(record.id, this.#number));
    }
    if (record.state === "streaming") for (const text of record.text.splice(0)) items.push({ type: "text", text });
    if (this.#depth > 0) return;

    const rest =
      record.state === "streaming"
        ? [CLOSE]
        : record.state === "held"
          ? this.#opener.open(record.source, this.#number)
          : this.#opener.fail(this.#number, "ERR_LIMIT", TOO_LARGE);
    for (const item of rest) items.push(item);
    [this.#record, this.#needsComma] = [emptyRecord(), false];
    this.#number++;
  }
}

function emptyRecord(): Arriving {
  return { source: "", text: [], id: undefined, field: "", state: "held" };
}

function written(token: Token): string {
  if (token.name === "keyValue") return `${JSON.stringify(token.value)}:`;
  if (token.name === "stringChunk") return JSON.stringify(token.value).slice(1, -1);
  return token.name === "numberValue" ? token.value : MARKS[token.name]!;
}
