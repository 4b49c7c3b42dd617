import { buffer } from "node:stream/consumers";
import { CorefError, messageOf } from "../errors.js";
import { checkCast, type Character } from "../cast.js";
import { fold } from "../text/forms.js";
import { textOf } from "./decoder.js";
import { readBytes } from "./files.js";
import { rowsOf } from "./table.js";

const YES = /^(?:yes|y|x|true|ja|wahr)$/i;
const NO = /^(?:no|n|false|nein|falsch|-|)$/i;
const NO_PERSON = /^(?:none|not a person)$/;

/** Reads a table with a `name` column, as `--format cast` writes it and as spreadsheets save it, or a JSON list. */
export async function readCastFile(path: string): Promise<Character[]> {
  return castOf(await buffer(readBytes(path)), path);
}

export function castOf(bytes: Uint8Array, name: string): Character[] {
  let rows: unknown;
  try {
    rows = parseCast(textOf(bytes, name));
  } catch (error) {
    throw new CorefError("ERR_CAST", error instanceof CorefError ? error.message : `${name}: ${messageOf(error)}.`);
  }
  return checkCast(rows, name);
}

export function parseCast(text: string): unknown {
  if (/^\s*\[/.test(text)) return JSON.parse(text);
  const [columns, ...rows] = rowsOf(text.replace(/^```.*/gm, ""), "name") ?? [];
  if (!columns) throw new Error('its first row must name the columns: "name", and optionally "aliases" and "pronouns"');
  return gathered(rows.map((row) => rowOf(row, columns)));
}

/** A character as the table has it, not yet checked. */
interface Row {
  readonly name: string;
  readonly aliases: string[];
  readonly pronouns: string | undefined;
  readonly class: string | undefined;
  readonly narrator: string | true | undefined;
  readonly file: string | undefined;
  is: string[] | undefined;
  says: string[] | undefined;
}

function rowOf(cells: readonly string[], columns: readonly string[]): Row {
  if (cells.slice(columns.length).some(Boolean))
    throw new Error(
      `the row of ${cells[columns.indexOf("name")]} has more cells than there are columns. Put "quotes" around a cell with a comma in it`,
    );
  // A spreadsheet may or may not keep the mark that makes a formula inert.
  const cell = (name: string): string => (cells[columns.indexOf(name)] ?? "").replace(/^'(?=[=+\-@])/, "");
  const listed = (name: string): string[] | undefined => (cell(name) === "" ? undefined : [cell(name)]);
  const narrator = cell("narrator");
  return {
    name: cell("name"),
    aliases: cell("aliases")
      .split(/[;|\n]/)
      .filter((alias) => alias.trim() !== ""),
    pronouns: cell("pronouns").toLowerCase().split("/")[0] || undefined,
    class: cell("class").toLowerCase().replace(NO_PERSON, "other") || undefined,
    narrator: YES.test(narrator) || (NO.test(narrator) ? undefined : narrator),
    file: cell("file") || undefined,
    is: listed("is"),
    says: listed("says"),
  };
}

/** A row with nothing but a name and an excerpt adds that to the row of the same name, wherever in the table it is. */
function gathered(rows: readonly Row[]): Row[] {
  const isAddition = (row: Row): boolean =>
    (row.is ?? row.says) !== undefined && row.aliases.length === 0 && !(row.pronouns ?? row.class ?? row.narrator);
  const keyOf = ({ file = "", name }: Row): string => `${file}/${fold(name)}`;
  const characters = rows.filter((row) => !isAddition(row));
  const byName = new Map([
    ...characters.flatMap((row) => row.aliases.map((alias) => [keyOf({ ...row, name: alias.trim() }), row] as const)),
    ...characters.toReversed().map((row) => [keyOf(row), row] as const),
  ]);
  for (const row of rows.filter(isAddition)) {
    const owner = byName.get(keyOf(row));
    if (!owner) {
      characters.push(row);
      byName.set(keyOf(row), row);
    } else for (const column of ["is", "says"] as const) if (row[column]) (owner[column] ??= []).push(...row[column]);
  }
  return characters;
}
