import { realpathSync } from "node:fs";
import { basename, isAbsolute, join, normalize, resolve, sep } from "node:path";
import { text } from "node:stream/consumers";
import { CorefError } from "../errors.js";
import { filesIn, isFolder, readBytes, STANDARD_INPUT } from "../input/files.js";
import { inputByExtension } from "../input/kinds.js";
import { isFailureList, parseList, type Listed } from "./lists.js";
import { isPipe, STDIN_PATH } from "./piped.js";
import { isResult, outputFoldersOf } from "./receipts.js";

/** Opens the name of the file that Word keeps beside a document while it is open. */
const WORD_LOCK = "~$";

export interface Input {
  readonly path: string;
  /** Where its results go in the output folder, before their extensions. */
  readonly name: string;
}

export interface Search {
  readonly named: readonly string[];
  readonly list: string | undefined;
  readonly out: string;
  readonly cast: string | undefined;
}

/** How many files in the folders are not read, by the reason. */
export interface PassedOver {
  unknown: number;
  results: number;
}

export async function listInputs({
  named,
  list,
  out,
  cast,
}: Search): Promise<{ inputs: Input[]; passedOver: PassedOver }> {
  if (named.length === 0 && list === undefined)
    throw new CorefError("ERR_OPTION", "batch needs files or folders, or --list.");
  const listed: Listed[] = [
    ...named.map((path) => ({ path })),
    ...(list === undefined ? [] : parseList(await text(readBytes(list)))),
  ];
  const inputs = new Map<string, Input>();
  const passedOver: PassedOver = { unknown: 0, results: 0 };
  const add = (path: string, given: string): void => {
    const name = normalize(given);
    if (isAbsolute(name) || name.split(sep).includes(".."))
      throw new CorefError("ERR_OPTION", `The name ${name} would leave the output folder.`);
    const other = inputs.get(name)?.path;
    if (other !== undefined && other !== resolve(path))
      throw new CorefError(
        "ERR_OPTION",
        `${other} and ${path} would have the same results. Give a folder that holds both.`,
      );
    inputs.set(name, { path: resolve(path), name });
  };

  const [realOut, optionFiles] = [real(out), [list, cast].flatMap((path) => (path === undefined ? [] : real(path)))];
  const search = (folder: string): void => {
    const root = real(folder);
    if (root === realOut)
      throw new CorefError("ERR_OPTION", "--out must not be an input folder, or a rerun would read its own results.");
    for (const file of filesIn(folder)) {
      const path = join(root, file);
      if ((isInside(path, realOut) && !isInside(root, realOut)) || optionFiles.includes(path)) continue;
      if (isOutput(path)) passedOver.results++;
      else if (!inputByExtension(file) || isPipe(path) || basename(file).startsWith(WORD_LOCK)) passedOver.unknown++;
      else add(join(folder, file), file);
    }
  };
  for (const { path: given, name } of listed) {
    const path = given === STANDARD_INPUT ? STDIN_PATH : given;
    if (isFolder(path)) search(path);
    else add(path, name ?? basename(path));
  }
  return { inputs: [...inputs.values()], passedOver };
}

/** With links followed, if it exists. */
export function real(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}

function isInside(path: string, folder: string): boolean {
  return path.startsWith(folder + sep);
}

/** Whether any batch wrote this file. */
function isOutput(path: string): boolean {
  return outputFoldersOf(path).some(({ out, inner }) => isFailureList(inner) || isResult(out, inner));
}
