import * as v from "valibot";
import type { ErrorCode } from "../errors.js";
import type { ErrorEvent } from "../events.js";
import { CLOSE, type Alignment, type Close, type Open, type Syntax, type Text } from "../items.js";
import type { Settings } from "../options.js";
import { markupOf, OPENING_LENGTH } from "./openings.js";
import { slices } from "./text.js";
import { AnyTurn, segmentItems, Segments, turnItem } from "./turns.js";

/** Five times War and Peace. */
export const MAX_RECORD_LENGTH = 16 << 20;
export const TOO_LARGE = `is over the limit of ${MAX_RECORD_LENGTH >> 20} MB for a record`;

/** A record as it came, for the output that returns it. Bytes, so that waiting records stay off the heap. */
export interface RecordItem {
  readonly type: "record";
  /** Its line in JSONL, or its number in JSON or a table. */
  readonly number: number;
  /** Undefined for a record that is too large to hold. Its parts follow, and then its error. */
  readonly source: Buffer | undefined;
  /** Whether `source` is an object or a row that the result can be added to. */
  readonly extensible: boolean;
}

export interface RecordPart {
  readonly type: "record-part";
  readonly text: string;
}

/** Tells the output that the records stand in an array. */
export interface ArrayItem {
  readonly type: "array";
}

/** Tells the output that the records are a table's rows. */
export interface TableItem {
  readonly type: "table";
  /** Everything up to the end of the header, as it came. */
  readonly header: string;
  readonly delimiter: string;
  readonly columns: readonly string[];
}

/** What only the output that returns records takes. */
export type ReturnedItem = RecordItem | RecordPart | ArrayItem | TableItem;
export const RETURNED_TYPES = /^(?:record|record-part|array|table)$/;

export type RecordsItem = ReturnedItem | Open | Alignment | Text | Close | ErrorEvent;

/** Where a conversation may stand in a record that lacks the text's field. */
const TURN_FIELDS = ["turns", "messages", "conversation", "utterances"];
const SEGMENT_FIELDS = ["segments", "transcription", "chunks"];

interface Content {
  readonly items: readonly (Alignment | Text)[];
  readonly syntax?: Syntax | undefined;
}

/** Makes each record a document, or an error that stands in its place. */
export class RecordOpener {
  readonly #settings: Settings;
  readonly #keep: boolean;

  constructor(settings: Settings, keepRecords: boolean) {
    this.#settings = settings;
    this.#keep = keepRecords;
  }

  /** For a record in JSON. */
  open(source: string, number: number): RecordsItem[] {
    const { idField } = this.#settings;
    let record: unknown;
    try {
      record = JSON.parse(source);
    } catch {
      return this.fail(number, "ERR_SYNTAX", "is not valid JSON", source);
    }
    if (typeof record !== "object" || record === null || Array.isArray(record))
      return this.fail(number, "ERR_SYNTAX", "is not a JSON object", source);
    if (this.#keep && Object.hasOwn(record, "coref"))
      return this.fail(number, "ERR_SYNTAX", 'already has a field "coref", which the result would replace', source);
    const content = contentOf(record, this.#settings.field);
    if (typeof content === "string") return this.fail(number, "ERR_SYNTAX", content, source, true);
    return this.#document(source, number, idOf(valueAt(record, idField), idField, source), content);
  }

  /** For a table's row. */
  openText(source: string, number: number, id: string | undefined, text: string): RecordsItem[] {
    return this.#document(source, number, id, textContent(text));
  }

  opening(id: string | undefined, number: number, syntax?: Syntax): Open {
    const { doc, encoding } = this.#settings;
    return { type: "open", doc: id ?? `${doc}:${number}`, record: this.#place(number), syntax, encoding };
  }

  fail(number: number, code: ErrorCode, problem: string, source: string, extensible = false): RecordsItem[] {
    return [...this.#item(number, source, extensible), this.error(number, code, problem)];
  }

  /** Opens a record that is too large to hold, and is passed on in parts. */
  overflow(number: number): RecordsItem[] {
    return this.#item(number, undefined, false);
  }

  part(text: string): RecordsItem[] {
    return this.#keep ? Array.from(slices(text), (slice) => ({ type: "record-part", text: slice })) : [];
  }

  error(number: number, code: ErrorCode, problem: string): ErrorEvent {
    return {
      type: "error",
      doc: `${this.#settings.doc}:${number}`,
      code,
      message: `${this.#place(number)} ${problem}.`,
    };
  }

  #document(source: string, number: number, id: string | undefined, { items, syntax }: Content): RecordsItem[] {
    return [...this.#item(number, source, true), this.opening(id, number, syntax), ...items, CLOSE];
  }

  #place(number: number): string {
    return `${this.#settings.doc}, ${this.#settings.input === "jsonl" ? "line" : "record"} ${number},`;
  }

  #item(number: number, source: string | undefined, extensible: boolean): RecordItem[] {
    return this.#keep
      ? [{ type: "record", number, source: source === undefined ? undefined : Buffer.from(source), extensible }]
      : [];
  }
}

/** A field by its name or, failing that, by a path such as "data.body" or "choices.0.text". */
function valueAt(record: object, field: string): unknown {
  const child = (parent: unknown, key: string): unknown =>
    typeof parent === "object" && parent !== null && Object.hasOwn(parent, key)
      ? (parent as Record<string, unknown>)[key]
      : undefined;
  return Object.hasOwn(record, field) ? child(record, field) : field.split(".").reduce(child, record);
}

/** A record's text, or what is wrong with it. */
function contentOf(record: object, field: string): Content | string {
  const value = valueAt(record, field);
  const whole = typeof value === "string" ? value : undefined;
  for (const name of SEGMENT_FIELDS) {
    const isWanted = value === undefined || whole !== undefined || name === field;
    const segments = isWanted && Object.hasOwn(record, name) ? v.safeParse(Segments, valueAt(record, name)) : undefined;
    const items = segments?.success && segments.output.length > 0 ? segmentItems(segments.output, whole) : undefined;
    if (items) return { items, syntax: "extracted" };
  }
  if (whole !== undefined) return textContent(whole);

  const name = value === undefined ? TURN_FIELDS.find((other) => Object.hasOwn(record, other)) : field;
  if (name === undefined) {
    const remedy = Object.hasOwn(record, "role")
      ? "For one conversation, give --input messages"
      : "Name the text's field with --field";
    return `has no field "${field}". ${remedy}`;
  }
  const { success, output: turns } = v.safeParse(v.array(AnyTurn), valueAt(record, name));
  if (!success) return `needs a string, or a list of turns with "text" and "speaker", in its field "${name}"`;
  return { items: turns.map((turn, i) => turnItem(turn, i < turns.length - 1 ? "\n" : "")) };
}

function textContent(whole: string): Content {
  const items = Array.from(slices(whole), (text): Text => ({ type: "text", text }));
  return { items, syntax: markupOf(whole.slice(0, OPENING_LENGTH)) };
}

function idOf(value: unknown, field: string, source: string): string | undefined {
  if (typeof value !== "number") return typeof value === "string" ? value : undefined;
  // Parsing rounds a large integer, so its digits are taken from the source.
  const written = Number.isSafeInteger(value) ? [] : [...source.matchAll(/("(?:[^"\\]|\\.){0,200}")\s*:\s*(-?\d+)/g)];
  const keys = [field, field.replace(/.*\./, "")].map((key) => JSON.stringify(key));
  return written.find(([, key, digits]) => keys.includes(key!) && Number(digits) === value)?.[2] ?? `${value}`;
}
