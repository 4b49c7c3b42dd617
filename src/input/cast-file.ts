import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { CorefError, messageOf } from "../errors.js";
import { checkCast, type Character } from "../cast.js";
import { readBytes } from "./files.js";

/** Reads a table with a `name` column, as `--format cast` writes it and as spreadsheets save it, or a JSON list. */
export async function readCastFile(path: string): Promise<Character[]> {
  const bytes = await buffer(readBytes(path));
  let rows: unknown;
  try {
    rows = parseCast(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    const isEncoding = (error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA";
    throw new CorefError(
      "ERR_CAST",
      `${path}: ${isEncoding ? 'it is not UTF-8. Save it as "CSV UTF-8"' : messageOf(error)}.`,
    );
  }
  return checkCast(rows, path);
}

export function parseCast(text: string): unknown {
  if (/^\s*\[/.test(text)) return JSON.parse(text);
  const delimiter = /[,;\t]/.exec(/^.*\bname\b.*$/im.exec(text)?.[0] ?? "")?.[0] ?? "\0";
  const options = {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    trim: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
    relax_column_count_less: true,
    relax_quotes: true,
  };
  const [header = [], ...rows] = parse(text.replace(/^sep=.\r?\n/, ""), options);
  const columns = header.map((name) => name.trim().toLowerCase());
  if (!columns.includes("name"))
    throw new Error('its first row must name the columns: "name", and optionally "aliases" and "pronouns"');
  return rows.map((row) => {
    // A spreadsheet may or may not keep the mark that makes a formula inert.
    const cell = (name: string): string => (row[columns.indexOf(name)] ?? "").replace(/^'(?=[=+\-@])/, "");
    return {
      name: cell("name"),
      aliases: cell("aliases")
        .split(/[;|\n]/)
        .filter((alias) => alias.trim() !== ""),
      pronouns: cell("pronouns").toLowerCase().split("/")[0] || undefined,
      class: cell("class").toLowerCase() || undefined,
    };
  });
}
