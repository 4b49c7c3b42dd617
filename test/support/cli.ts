import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const BIN = join(ROOT, "bin/coref-stream.js");
export const STORY = readFileSync(join(ROOT, "samples/harbour.txt"), "utf8");
export const GERMAN_STORY = readFileSync(join(ROOT, "samples/muehle.txt"), "utf8");

export function start(args: string[], cwd = ROOT) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd });
  child.stdin.on("error", () => {});
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

export async function run(args: string[], input: string | Buffer = "", cwd = ROOT) {
  const child = start(args, cwd);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}

/** Resolves with a stream's text so far, once that matches. */
export function seen(stream, pattern: RegExp): Promise<string> {
  let all = "";
  return new Promise((resolve) => stream.on("data", (chunk) => pattern.test((all += chunk)) && resolve(all)));
}

export function lines(ndjson: string) {
  return ndjson
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder with these files, which is removed after the test. */
export function folderWith(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "coref-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
