import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn } from "../../src/input/files.js";

/** The visible files of an output folder, by name. */
export function contents(...folder: string[]): Record<string, string> {
  return Object.fromEntries(
    filesIn(join(...folder)).map((name) => [name, readFileSync(join(...folder, name), "utf8")]),
  );
}
