/** A pipe can be read only once, and by this process alone. So it is copied into the output folder until it is resolved. */
import { createReadStream, createWriteStream, statSync } from "node:fs";
import { rm, rmdir } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileError } from "../input/files.js";
import { checksum, hidden, moveTo, withParts } from "./folder.js";

export const STDIN_PATH = "/dev/stdin";

export function isPipe(path: string): boolean {
  if (/^\/(?:dev\/stdin$|dev\/fd\/|proc\/self\/fd\/)/.test(path)) return true;
  try {
    const stats = statSync(path);
    return stats.isFIFO() || stats.isCharacterDevice();
  } catch {
    return false;
  }
}

/** The copy's path follows from its bytes, so a later pipe of the same name is the same input only if they are equal. */
export function keepPiped(path: string, name: string, out: string): Promise<string> {
  return withParts(out, async (newPart) => {
    const part = newPart();
    await pipeline(path === STDIN_PATH ? process.stdin : createReadStream(path), createWriteStream(part));
    const copy = hidden(out, "piped", (await checksum(part)).slice(0, 24), basename(name));
    await moveTo(part, copy);
    return copy;
  }).catch((error: unknown) => Promise.reject(fileError(`copy ${path} into`, out, error)));
}

/** Does nothing for any other input. */
export async function dropPiped(path: string, out: string): Promise<void> {
  if (dirname(dirname(path)) !== hidden(out, "piped")) return;
  await rm(path, { force: true });
  // The same bytes may still be there under another name.
  await rmdir(dirname(path)).catch(() => {});
}
