import type { CorefEvent } from "../events.js";
import type { ArrayItem, RecordItem } from "../input/records.js";
import { Collector } from "./collector.js";
import type { FormatOptions } from "./format.js";
import { Rewriter, type Rewritten } from "./rewrite/rewriter.js";

/** Returns each record as it came, with a `coref` field: its entities, or with `resolved`, its resolved text. */
export class RecordWriter {
  readonly #collector = new Collector();
  readonly #rewriter: Rewriter | undefined;
  readonly #rewritten: Rewritten[] = [];
  #record: RecordItem | undefined;
  #inArray = false;
  #written = 0;

  constructor(resolved: boolean, options: FormatOptions) {
    this.#rewriter = resolved ? new Rewriter(options) : undefined;
  }

  push(item: CorefEvent | RecordItem | ArrayItem): string[] {
    if (item.type === "array") {
      const opening = this.#inArray || this.#written > 0 ? [] : ["["];
      this.#inArray ||= opening.length > 0;
      return opening;
    }
    if (item.type === "record") {
      this.#record = item;
      return [];
    }
    if (item.type === "error") return [this.#write({ error: { code: item.code, message: item.message } })];
    if (!this.#rewriter)
      return this.#collector.push(item).map(({ lang, entities, quotes }) => this.#write({ lang, entities, quotes }));
    this.#rewritten.push(...this.#rewriter.push(item));
    if (item.type !== "end") return [];
    const parts = this.#rewritten.splice(0);
    return [
      this.#write({ resolved: parts.map(({ text }) => text).join(""), edits: parts.flatMap(({ edits }) => edits) }),
    ];
  }

  flush(): string[] {
    return this.#inArray ? ["\n]\n"] : [];
  }

  #write(coref: object): string {
    const { number, source, extensible } = this.#record!;
    const opening = extensible
      ? source!.toString().slice(0, -1)
      : JSON.stringify({ record: number, source: source?.toString() ?? null }).slice(0, -1);
    const record = `${opening}${/^\{\s*$/.test(opening) ? "" : ","}"coref":${JSON.stringify(coref)}}`;
    const isFirst = this.#written++ === 0;
    return this.#inArray ? `${isFirst ? "" : ","}\n${record}` : `${record}\n`;
  }
}
