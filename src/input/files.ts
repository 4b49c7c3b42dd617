import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { CorefError, messageOf } from "../errors.js";
import { unpacked } from "./gzip.js";

export const STANDARD_INPUT = "-";

export function fileError(action: string, path: string, error: unknown): CorefError {
  if (error instanceof CorefError) return error;
  const { errno = 0, code = "" } = error as NodeJS.ErrnoException;
  const cause = code.startsWith("Z_")
    ? `it is a damaged gzip file (${messageOf(error)})`
    : (getSystemErrorMap().get(errno)?.[1] ?? messageOf(error));
  return new CorefError("ERR_FILE", `Cannot ${action} ${path}: ${code === "EISDIR" ? "it is a folder" : cause}.`, {
    cause: error,
  });
}

/** A file's bytes, or standard input's, unpacked if they are gzipped. `onRead` counts them as they were stored. */
export async function* readBytes(path: string, onRead?: (count: number) => void): AsyncGenerator<Buffer> {
  async function* stored(): AsyncGenerator<Buffer> {
    for await (const chunk of (path === STANDARD_INPUT
      ? process.stdin
      : createReadStream(path)) as AsyncIterable<Buffer>) {
      onRead?.(chunk.length);
      yield chunk;
    }
  }
  try {
    yield* unpacked(stored());
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** The paths of the files in a folder and below it, relative to it and sorted. Hidden ones are left out. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) =>
      entry.isDirectory() ? filesIn(join(folder, entry.name)).map((path) => join(entry.name, path)) : [entry.name],
    )
    .sort();
}

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
