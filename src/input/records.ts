import * as v from "valibot";
import type { ErrorCode } from "../errors.js";
import type { ErrorEvent } from "../events.js";
import { CLOSE, type Close, type Open, type Text } from "../items.js";
import type { Settings } from "../options.js";
import { slices } from "./text.js";

/** Five times War and Peace. */
export const MAX_RECORD_LENGTH = 16 << 20;
export const TOO_LARGE = `is over the limit of ${MAX_RECORD_LENGTH >> 20} MB for a record`;

/** A record as it came, for the output that returns it. Bytes, so that waiting records stay off the heap. */
export interface RecordItem {
  readonly type: "record";
  /** Its line in JSONL, or its number in JSON. */
  readonly number: number;
  readonly source: Buffer | undefined;
  /** Whether `source` is an object that a `coref` field can be added to. */
  readonly extensible: boolean;
}

/** Tells the output that the records stand in an array. */
export interface ArrayItem {
  readonly type: "array";
}

export type RecordsItem = RecordItem | ArrayItem | Open | Text | Close | ErrorEvent;

export const Label = v.nullish(v.union([v.pipe(v.string(), v.maxLength(200)), v.number()]));
export const Turn = v.object({ text: v.string(), speaker: Label });
const Turns = v.array(Turn);

export function turnItem({ text, speaker }: v.InferOutput<typeof Turn>, separator: string): Text {
  return { type: "text", text: text + separator, turn: { speaker: `${speaker ?? ""}`.trim() || undefined } };
}

/** Makes each record a document, or an error that stands in its place. */
export class RecordOpener {
  readonly #settings: Settings;
  readonly #keep: boolean;

  constructor(settings: Settings, keepRecords: boolean) {
    this.#settings = settings;
    this.#keep = keepRecords;
  }

  open(source: string, number: number): RecordsItem[] {
    const { field, idField } = this.#settings;
    let record: unknown;
    try {
      record = JSON.parse(source);
    } catch {
      return this.fail(number, "ERR_SYNTAX", "is not valid JSON", source);
    }
    if (typeof record !== "object" || record === null || Array.isArray(record))
      return this.fail(number, "ERR_SYNTAX", "is not a JSON object", source);
    const fields = new Map(Object.entries(record));
    if (this.#keep && fields.has("coref"))
      return this.fail(number, "ERR_SYNTAX", 'already has a field "coref", which the result would replace', source);

    const content: unknown = fields.has(field) ? fields.get(field) : fields.get("turns");
    const turns = v.is(Turns, content) ? content : undefined;
    if (typeof content !== "string" && !turns) {
      const problem =
        content === undefined
          ? `has no field "${field}". Name the text's field with --field`
          : `needs a string, or a list of turns with "text" and "speaker", in its field "${fields.has(field) ? field : "turns"}"`;
      return this.fail(number, "ERR_SYNTAX", problem, source, true);
    }
    const texts =
      turns?.map((turn, i) => turnItem(turn, i < turns.length - 1 ? "\n" : "")) ??
      Array.from(slices(content as string), (text): Text => ({ type: "text", text }));
    return [
      ...this.#item(number, source, true),
      this.opening(idOf(fields.get(idField), idField, source), number),
      ...texts,
      CLOSE,
    ];
  }

  opening(id: string | undefined, number: number): Open {
    return { type: "open", doc: id ?? `${this.#settings.doc}:${number}`, record: this.#place(number) };
  }

  fail(number: number, code: ErrorCode, problem: string, source?: string, extensible = false): RecordsItem[] {
    const error: ErrorEvent = {
      type: "error",
      doc: `${this.#settings.doc}:${number}`,
      code,
      message: `${this.#place(number)} ${problem}.`,
    };
    return [...this.#item(number, source, extensible), error];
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

function idOf(value: unknown, field: string, source: string): string | undefined {
  if (typeof value !== "number") return typeof value === "string" ? value : undefined;
  // Parsing rounds a large integer, so its digits are taken from the source.
  const written = Number.isSafeInteger(value) ? [] : [...source.matchAll(/("(?:[^"\\]|\\.){0,200}")\s*:\s*(-?\d+)/g)];
  return (
    written.find(([, key, digits]) => key === JSON.stringify(field) && Number(digits) === value)?.[2] ?? `${value}`
  );
}
