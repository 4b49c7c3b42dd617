import { stringify } from "csv-stringify/sync";
import type { CorefEvent } from "../events.js";
import type { RecordItem, ReturnedItem, TableItem } from "../input/records.js";
import { refuse } from "../options.js";
import { Collector } from "./collector.js";
import type { FormatOptions } from "./format.js";
import { Rewriter, type Rewritten } from "./rewrite/rewriter.js";

/** What a record gains. */
type Result = { readonly resolved?: string } & Record<string, unknown>;

/** Returns each record as it came, with a `coref` field: its entities, or with `resolved`, its resolved text. */
export class RecordWriter {
  readonly #collector = new Collector();
  readonly #rewriter: Rewriter | undefined;
  readonly #rewritten: Rewritten[] = [];
  #record: RecordItem | undefined;
  #table: TableItem | undefined;
  #inArray = false;
  #written = 0;

  constructor(resolved: boolean, options: FormatOptions) {
    this.#rewriter = resolved ? new Rewriter(options) : undefined;
  }

  push(item: CorefEvent | ReturnedItem): string[] {
    if (item.type === "array") {
      const opening = this.#inArray || this.#written > 0 ? [] : ["["];
      this.#inArray ||= opening.length > 0;
      return opening;
    }
    if (item.type === "table") return this.#openTable(item);
    if (item.type === "record") {
      this.#record = item;
      return item.source ? [] : [`${this.#separator()}{"record":${item.number},"source":"`];
    }
    if (item.type === "record-part") return [JSON.stringify(item.text).slice(1, -1)];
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

  #separator(): string {
    const isFirst = this.#written++ === 0;
    return this.#inArray ? `${isFirst ? "" : ","}\n` : "";
  }

  #write(coref: Result): string {
    const { number, source, extensible } = this.#record!;
    if (this.#table) return this.#row(this.#table, coref);
    const ending = `"coref":${JSON.stringify(coref)}}${this.#inArray ? "" : "\n"}`;
    if (!source) return `",${ending}`;
    const opening = (
      extensible ? source.toString() : JSON.stringify({ record: number, source: source.toString() })
    ).slice(0, -1);
    return `${this.#separator()}${opening}${/^\{\s*$/.test(opening) ? "" : ","}${ending}`;
  }

  #openTable(table: TableItem): string[] {
    const first = this.#table;
    this.#table = table;
    if (!first) return [table.header + this.#cells(table, this.#rewriter ? ["resolved", "coref"] : ["coref"])];
    if (first.delimiter !== table.delimiter || first.columns.join() !== table.columns.join())
      refuse("format", "records and text cannot join tables with different columns. Use batch");
    return [];
  }

  /** A row that does not fit the header is kept in its result, where it cannot shift the columns. */
  #row(table: TableItem, { resolved = "", ...coref }: Result): string {
    const { source, extensible } = this.#record!;
    const result = JSON.stringify(extensible ? coref : { ...coref, source: source!.toString() });
    const row = extensible ? source!.toString() : table.delimiter.repeat(table.columns.length - 1);
    return row + this.#cells(table, this.#rewriter ? [resolved, result] : [result]);
  }

  #cells({ delimiter }: TableItem, cells: string[]): string {
    return delimiter + stringify([cells], { delimiter, escape_formulas: true, quoted_match: /\r|\n/ });
  }
}
