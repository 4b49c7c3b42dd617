/** The hidden part of an output folder. Any number of runs and workers may use one at once, and none holds a lock. */
import { createHash, randomUUID } from "node:crypto";
import { createReadStream, readlinkSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";

const HIDDEN = ".coref-stream";
/** Whether another machine's process lives cannot be told, so its unfinished files are left for this long. */
const ABANDONED_MS = 24 * 3600_000;
/** Stands for the processes whose ids mean the same as ours. Containers may share a host name, but not these ids. */
const MACHINE = digest([hostname(), processNamespace()]).slice(0, 12);

export function hidden(out: string, ...path: string[]): string {
  return join(out, HIDDEN, ...path);
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

export async function checksum(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

/** For `catch`: a missing file is undefined, and any other failure stays one. */
export function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** Lends paths for unfinished files, named after this process, and removes what is left at them afterwards. */
export async function withParts<T>(out: string, use: (newPart: () => string) => Promise<T>): Promise<T> {
  const paths: string[] = [];
  await mkdir(hidden(out, "parts"), { recursive: true });
  try {
    return await use(() => {
      paths.push(hidden(out, "parts", `${MACHINE}.${process.pid}.${randomUUID()}.part`));
      return paths.at(-1)!;
    });
  } finally {
    for (const path of paths) await rm(path, { force: true });
  }
}

/** The file appears whole or not at all. */
export function writeWhole(out: string, path: string, content: string): Promise<void> {
  return withParts(out, async (newPart) => {
    const part = newPart();
    await writeFile(part, content, { flush: true });
    await moveTo(part, path);
  });
}

export async function moveTo(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
}

/** Removes the unfinished files of processes that have died. */
export async function sweep(out: string): Promise<void> {
  for (const name of (await readdir(hidden(out, "parts")).catch(ifMissing)) ?? []) {
    const [path, [machine, pid]] = [hidden(out, "parts", name), name.split(".")];
    const written = (await stat(path).catch(ifMissing))?.mtimeMs ?? 0;
    if ((machine === MACHINE && !isAlive(Number(pid))) || Date.now() - written > ABANDONED_MS)
      await rm(path, { force: true });
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function processNamespace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid");
  } catch {
    return "";
  }
}
