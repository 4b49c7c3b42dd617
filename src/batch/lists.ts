/** Lists of inputs: those that a user gives to `--list`, and the one that a batch keeps of its failures. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import * as v from "valibot";
import { digest, hidden, ifMissing, writeWhole } from "./folder.js";

export interface Listed {
  readonly path: string;
  readonly name?: string | undefined;
}

const JsonLine = v.pipe(v.string(), v.parseJson(), v.tuple([v.string(), v.optional(v.string())]));

/** A line is a path, and optionally a tab and its name. Where white space would be lost that way, it is a JSON list of both. */
export function parseList(text: string): Listed[] {
  return text
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== "")
    .map((line) => {
      const json = v.safeParse(JsonLine, line);
      const [path = "", name] = json.success ? json.output : line.split("\t").map((cell) => cell.trim());
      return { path, name: name || undefined };
    });
}

export function formatList(inputs: readonly Listed[]): string {
  return inputs
    .map(({ path, name }) =>
      [path, name].some((cell) => /^\s|\s$|[\t\r\n]/.test(cell ?? ""))
        ? `${JSON.stringify([path, name])}\n`
        : `${path}\t${name}\n`,
    )
    .join("");
}

export function isFailureList(inner: string): boolean {
  return /^failed(?:-\d+)?\.txt$/.test(inner);
}

/**
 * Updates the list with one run's inputs, and returns its path. What other runs failed on stays in it. A list that the
 * user has changed is left alone, and the next free name is taken.
 */
export async function writeFailures(out: string, tried: readonly Listed[], failed: readonly Listed[]): Promise<string> {
  const markOf = (text: string): string => hidden(out, "lists", digest(text).slice(0, 24));
  const isOurs = (text: string): boolean =>
    text === "" || (existsSync(hidden(out, "lists")) ? existsSync(markOf(text)) : isOfFormat1(text));
  const names = new Set(tried.map(({ name }) => name));
  for (let number = 1; ; number++) {
    const path = join(out, number === 1 ? "failed.txt" : `failed-${number}.txt`);
    const before = await readFile(path, "utf8").catch(ifMissing);
    if (before !== undefined && !isOurs(before)) continue;
    const others = parseList(before ?? "").filter(({ path: input, name }) => !names.has(name) && existsSync(input));
    const text = formatList([...others, ...failed]);
    if (before === undefined && number > 1 && text === "") return path;
    for (const ours of new Set([before ?? "", text])) await writeWhole(out, markOf(ours), "");
    if (text !== before) await writeWhole(out, path, text);
    return path;
  }
}

/** Format 1 did not mark its lists. */
function isOfFormat1(text: string): boolean {
  return parseList(text).every(({ path, name }) => isAbsolute(path) && name !== undefined);
}
