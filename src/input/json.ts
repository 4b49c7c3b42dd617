import { CorefError } from "../errors.js";
import { CLOSE } from "../items.js";
import type { Settings } from "../options.js";
import type { Chunk } from "./decoder.js";
import { JsonValues, type ValueToken } from "./json-values.js";
import { MAX_RECORD_LENGTH, RecordOpener, TOO_LARGE, type RecordsItem } from "./records.js";

/** A record while its tokens arrive. */
interface Arriving {
  /** Its JSON so far. Once it is over the limit, only what has not been passed on. */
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
  readonly #values: JsonValues;
  readonly #opener: RecordOpener;
  #number = 1;
  #record = emptyRecord();
  #toldArray = false;
  #stopped = false;

  constructor(settings: Settings, keepRecords: boolean) {
    this.#settings = settings;
    this.#keepRecords = keepRecords;
    this.#values = new JsonValues(settings.doc, settings.encoding);
    this.#opener = new RecordOpener(settings, keepRecords);
  }

  push(chunk: Chunk): RecordsItem[] {
    return this.#read(this.#values.push(chunk));
  }

  flush(): RecordsItem[] {
    return this.#read(this.#values.flush());
  }

  #read(tokens: Iterable<ValueToken>): RecordsItem[] {
    const items: RecordsItem[] = [];
    if (this.#stopped) return items;
    try {
      for (const token of tokens) this.#take(token, items);
    } catch (error) {
      if (!(error instanceof CorefError) || this.#number === 1 || this.#record.state === "streaming") throw error;
      items.push(...this.#stop(error));
    }
    this.#tellArray(items);
    return items;
  }

  /** Nothing after a fault can be trusted to be a record. Those before it are finished, and the fault stands last. */
  #stop({ code, message }: CorefError): RecordsItem[] {
    this.#stopped = true;
    const { source, state } = this.#record;
    const cause = message.slice(this.#settings.doc.length + 1, -1);
    const problem = `${cause}. Nothing after record ${this.#number - 1} was read`;
    if (state === "held") return this.#opener.fail(this.#number, code, problem, source);
    return [...this.#opener.part(source), this.#opener.error(this.#number, code, problem)];
  }

  #tellArray(items: RecordsItem[]): void {
    if (this.#values.hadArray && !this.#toldArray && this.#keepRecords) items.push({ type: "array" });
    this.#toldArray = this.#values.hadArray;
  }

  #take({ token, written, depth }: ValueToken, items: RecordsItem[]): void {
    this.#tellArray(items);
    const record = this.#record;
    const { name } = token;
    record.source += written;
    if (name === "keyValue" && depth === 1) record.field = token.value;
    const isField = (name === "stringChunk" && depth === 2) || (name === "numberValue" && depth === 1);
    if (isField && record.field === this.#settings.idField && record.state === "held")
      record.id = (record.id ?? "") + token.value;
    const isText = isField && name === "stringChunk" && record.field === this.#settings.field && !this.#keepRecords;
    if (isText && record.state !== "too large") record.text.push(token.value);
    if (record.source.length > MAX_RECORD_LENGTH || (record.state !== "held" && depth === 0)) this.#passOn(items);
    if (record.state === "streaming") for (const text of record.text.splice(0)) items.push({ type: "text", text });
    if (depth > 0) return;

    if (record.state === "held") for (const item of this.#opener.open(record.source, this.#number)) items.push(item);
    else items.push(record.state === "streaming" ? CLOSE : this.#opener.error(this.#number, "ERR_LIMIT", TOO_LARGE));
    this.#record = emptyRecord();
    this.#number++;
  }

  #passOn(items: RecordsItem[]): void {
    const record = this.#record;
    if (record.state === "held") {
      record.state = record.text.length > 0 ? "streaming" : "too large";
      items.push(
        ...(record.text.length > 0
          ? [this.#opener.opening(record.id, this.#number)]
          : this.#opener.overflow(this.#number)),
      );
    }
    items.push(...this.#opener.part(record.source));
    record.source = "";
  }
}

function emptyRecord(): Arriving {
  return { source: "", text: [], id: undefined, field: "", state: "held" };
}
