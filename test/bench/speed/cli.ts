import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import split2 from "split2";

/** `BIN` names another build to measure. */
export const BIN = process.env["BIN"] ?? join(import.meta.dirname, "../../../bin/coref-stream.js");

interface Run {
  readonly input?: Iterable<string | Buffer>;
  readonly onLine?: (line: string) => void;
  readonly env?: Readonly<Record<string, string>>;
}

export interface Cost {
  readonly seconds: number;
  readonly peakMB: number;
}

export function peakMBOf({ pid }: ChildProcess): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
}

/** Runs the command as users do, from launch to exit. */
export function timeCli(args: string[], run: Run = {}): Promise<Cost> {
  return timeProgram(BIN, args, run);
}

export async function timeProgram(
  program: string,
  args: string[],
  { input = [], onLine = () => {}, env = {} }: Run = {},
): Promise<Cost> {
  const started = performance.now();
  const child = spawn(program, args, {
    stdio: ["pipe", "pipe", "pipe"],
    env: { ...process.env, NODE_OPTIONS: "", ...env },
  });
  Readable.from(input, { objectMode: false }).pipe(child.stdin);
  child.stdout.pipe(split2()).on("data", onLine);
  const messages = text(child.stderr);
  let peakMB = 0;
  const watch = setInterval(() => (peakMB = Math.max(peakMB, peakMBOf(child))), 50);
  child.once("exit", () => clearInterval(watch));
  const [code] = (await once(child, "close")) as [number];
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${code}: ${await messages}`);
  return { seconds: (performance.now() - started) / 1000, peakMB };
}

/** The server in a process of its own. */
export async function serve(): Promise<{ url: string; child: ChildProcess }> {
  const child = spawn(BIN, ["serve", "--port", "0"], { stdio: ["ignore", "inherit", "pipe"] });
  const [line] = (await once(child.stderr.pipe(split2()).resume(), "data")) as [string];
  return { url: (JSON.parse(line) as { url: string }).url, child };
}
