import { parse, type CsvError, type Parser } from "csv-parse";
import { CorefError } from "../errors.js";
import type { Settings } from "../options.js";
import { Decoder, type Chunk } from "./decoder.js";
import { MAX_RECORD_LENGTH, RecordOpener, TOO_LARGE, type RecordsItem } from "./records.js";
import { headerOf, optionsFor, type Header } from "./table.js";

/** The header is looked for in so many characters. */
const HEADER_REACH = 1 << 16;

/** Reads each row of a table as a record, with its text in the column that `field` names. */
export class CsvReader {
  readonly #settings: Settings;
  readonly #keepRecords: boolean;
  readonly #decoder: Decoder;
  readonly #opener: RecordOpener;
  readonly #items: RecordsItem[] = [];
  /** The text that the parser has not yet been given. */
  #held = "";
  #parser: Parser | undefined;
  #number = 1;
  #stopped = false;

  constructor(settings: Settings, keepRecords: boolean) {
    this.#settings = settings;
    this.#keepRecords = keepRecords;
    this.#decoder = new Decoder(settings.doc, settings.encoding);
    this.#opener = new RecordOpener(settings, keepRecords);
  }

  push(chunk: Chunk): Promise<RecordsItem[]> {
    return this.#read(this.#decoder.decode(chunk), false);
  }

  flush(): Promise<RecordsItem[]> {
    return this.#read(this.#decoder.decode(), true);
  }

  async #read(text: string, ends: boolean): Promise<RecordsItem[]> {
    if (this.#stopped) return [];
    this.#held += text;
    if (!this.#parser && (ends ? this.#held.trim() === "" : this.#held.length < HEADER_REACH)) return [];
    const parser = (this.#parser ??= this.#start());
    // Half of a character would be lost on the way to the parser, which reads bytes.
    const whole = ends ? this.#held : this.#held.replace(/[\ud800-\udbff]$/, "");
    this.#held = this.#held.slice(whole.length);
    const error = await new Promise<unknown>((done) =>
      ends ? parser.end(whole, done as () => void) : parser.write(whole, done),
    );
    if (error) this.#stop(error as CsvError);
    return this.#items.splice(0);
  }

  #start(): Parser {
    const { doc, field } = this.#settings;
    const header = headerOf(this.#held.slice(0, HEADER_REACH), field);
    if (!header) {
      const firstRow = JSON.stringify(/\S.{0,99}/.exec(this.#held)![0]);
      throw new CorefError(
        "ERR_SYNTAX",
        `${doc} has no column "${field}". Name the text's column with --field. Its first row is ${firstRow}.`,
      );
    }
    const { columns, delimiter, end } = header;
    if (this.#keepRecords && columns.includes("coref"))
      throw new CorefError("ERR_SYNTAX", `${doc} already has a column "coref", which the result would repeat.`);
    const written = columns.length > 1 ? delimiter : this.#settings.input === "tsv" ? "\t" : ",";
    if (this.#keepRecords)
      this.#items.push({ type: "table", header: this.#held.slice(0, end), delimiter: written, columns });
    this.#held = this.#held.slice(end);
    const onRecord = (row: unknown): null => {
      const { record, raw } = row as { record: string[]; raw: string };
      this.#take(record, raw.replace(/^[\r\n]+|[\r\n]+$/g, ""), header);
      return null;
    };
    return parse({ ...optionsFor(delimiter), raw: true, max_record_size: MAX_RECORD_LENGTH, on_record: onRecord }).on(
      "error",
      () => {},
    );
  }

  #take(cells: readonly string[], row: string, { columns, delimiter }: Header): void {
    if (cells.every((cell) => cell.trim() === "")) return;
    const number = this.#number++;
    const cellOf = (column: string): string | undefined => cells[columns.indexOf(column.trim().toLowerCase())];
    const extra = cells.slice(columns.length);
    if (extra.some((cell) => cell.trim() !== "")) {
      const problem = `has ${cells.length} cells for ${columns.length} columns. Put quote marks around a text that has a ${JSON.stringify(delimiter)}`;
      return void this.#items.push(...this.#opener.fail(number, "ERR_SYNTAX", problem, row));
    }
    // The row is made as wide as the header, so that the result stands in its own column.
    const fitted =
      row.slice(0, row.length - extra.length - extra.join("").length) +
      delimiter.repeat(Math.max(columns.length - cells.length, 0));
    const { field, idField } = this.#settings;
    this.#items.push(
      ...this.#opener.openText(
        columns.length > 1 ? fitted : `"${cells[0]!.replace(/"/g, '""')}"`,
        number,
        cellOf(idField)?.trim() || undefined,
        cellOf(field) ?? "",
      ),
    );
  }

  #stop({ code, raw }: CsvError): void {
    this.#stopped = true;
    const isLarge = code === "CSV_MAX_RECORD_SIZE";
    const problem = `${isLarge ? `${TOO_LARGE}, or ` : ""}has a quote mark that is never closed. Nothing after it was read`;
    this.#items.push(
      ...this.#opener.fail(
        this.#number,
        isLarge ? "ERR_LIMIT" : "ERR_SYNTAX",
        problem,
        typeof raw === "string" ? raw.trim() : "",
      ),
    );
  }
}
