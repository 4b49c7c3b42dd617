import { parse, type Options } from "csv-parse/sync";

/** The most lines that may stand above a table's header. */
const MAX_TITLE_LINES = 30;
const DELIMITERS = [",", ";", "\t", "|"];

export interface Header {
  /** Trimmed and in lower case. */
  readonly columns: string[];
  readonly delimiter: string;
  /** Where its line ends, before the line end. */
  readonly end: number;
}

/** For a table as people type it and spreadsheets save it. */
export function optionsFor(delimiter: string): Options {
  return { delimiter, record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, relax_quotes: true };
}

/** The first row that has a column, whatever its letter case. A title that is only that word gives way to a wider row. */
export function headerOf(text: string, column: string): Header | undefined {
  let alone: Header | undefined;
  let count = 0;
  for (const { index, 0: line } of text.matchAll(/(?:"[^"]{0,200}"|[^\r\n])+/g)) {
    if (count++ > MAX_TITLE_LINES) break;
    const [header] = DELIMITERS.map((delimiter) => ({
      columns: cellsOf(line, delimiter),
      delimiter,
      end: index + line.length,
    }))
      .filter(({ columns }) => columns.includes(column.trim().toLowerCase()))
      .sort((a, b) => b.columns.length - a.columns.length);
    if (header && header.columns.length > 1) return alone && count > 3 ? alone : header;
    // With one column, a comma is part of the text.
    alone ??= header && { ...header, delimiter: "\0" };
  }
  return alone;
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return (parse(line, optionsFor(delimiter))[0] ?? []).map((cell) =>
      cell
        .trim()
        .replace(/^"(.*)"$/, "$1")
        .toLowerCase(),
    );
  } catch {
    return [];
  }
}

/** A small table's header and its rows that are not empty. Undefined if no row has the column. */
export function rowsOf(text: string, column: string): string[][] | undefined {
  const header = headerOf(text, column);
  if (!header) return undefined;
  const options = { ...optionsFor(header.delimiter), trim: true, skip_records_with_empty_values: true };
  return [header.columns, ...parse(text.slice(header.end), options)];
}
