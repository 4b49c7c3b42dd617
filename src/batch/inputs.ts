import { mkdir, writeFile } from "node:fs/promises";
import { basename, isAbsolute, join, normalize, resolve, sep } from "node:path";
import { text } from "node:stream/consumers";
import { CorefError } from "../errors.js";
import { fileError, filesIn, inputByExtension, isFolder, readBytes } from "../input/files.js";

const FAILURES = "failed.txt";

export interface Input {
  readonly path: string;
  /** Where its results go in the output folder, before their extensions. */
  readonly name: string;
}

/** A line of a list is a path, and optionally a tab and its name. */
export async function listInputs(
  named: readonly string[],
  list: string | undefined,
  out: string,
): Promise<{ inputs: Input[]; passedOver: number }> {
  const lines =
    list === undefined ? [] : (await text(readBytes(list))).split(/\r?\n/).filter((line) => line.trim() !== "");
  if (named.length === 0 && list === undefined)
    throw new CorefError("ERR_OPTION", "batch needs files or folders, or --list.");
  const inputs = new Map<string, Input>();
  let passedOver = 0;
  const add = (path: string, name: string): void => {
    if (isAbsolute(name) || normalize(name).split(sep).includes(".."))
      throw new CorefError("ERR_OPTION", `The name ${name} would leave the output folder.`);
    const other = inputs.get(name)?.path;
    if (other !== undefined && other !== resolve(path))
      throw new CorefError(
        "ERR_OPTION",
        `${other} and ${path} would have the same results. Give a folder that holds both.`,
      );
    inputs.set(name, { path: resolve(path), name });
  };

  for (const [path = "", name] of [...named.map((given) => [given]), ...lines.map((line) => line.split("\t"))]) {
    if (!isFolder(path)) add(path, name ?? basename(path));
    else if (resolve(path) === resolve(out))
      throw new CorefError("ERR_OPTION", "--out must not be an input folder, or a rerun would read its own results.");
    else {
      for (const file of filesIn(path).filter(
        (inner) => !resolve(path, inner).startsWith(resolve(out) + sep) || resolve(path).startsWith(resolve(out) + sep),
      )) {
        if (inputByExtension(file)) add(join(path, file), file);
        else passedOver++;
      }
    }
  }
  await mkdir(out, { recursive: true }).catch((error: unknown) => Promise.reject(fileError("create", out, error)));
  return { inputs: [...inputs.values()], passedOver };
}

/** Returns the path of the list, which `listInputs` reads back. */
export async function writeFailures(failed: readonly Input[], out: string): Promise<string> {
  const path = join(out, FAILURES);
  await writeFile(path, failed.map((input) => `${input.path}\t${input.name}\n`).join("")).catch((error: unknown) =>
    Promise.reject(fileError("write", path, error)),
  );
  return path;
}
