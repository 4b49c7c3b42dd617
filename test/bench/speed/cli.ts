import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import split2 from "split2";

export const BIN = join(import.meta.dirname, "../../../bin/coref-stream.js");

interface Run {
  readonly input?: Iterable<string | Buffer>;
  readonly onLine?: (line: string) => void;
  readonly nodeOptions?: string;
}

/** Runs the command as users do, from launch to exit. */
export async function timeCli(
  args: string[],
  { input = [], onLine = () => {}, nodeOptions = "" }: Run = {},
): Promise<{ seconds: number; peakMB: number }> {
  const started = performance.now();
  const child = spawn(BIN, args, {
    stdio: ["pipe", "pipe", "inherit"],
    env: { ...process.env, NODE_OPTIONS: nodeOptions },
  });
  Readable.from(input, { objectMode: false }).pipe(child.stdin);
  child.stdout.pipe(split2()).on("data", onLine);
  let peakMB = 0;
  const watch = setInterval(
    () =>
      (peakMB =
        Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1] ?? peakMB * 1024) / 1024),
    100,
  );
  child.once("exit", () => clearInterval(watch));
  const [code] = (await once(child, "close")) as [number];
  if (code !== 0) throw new Error(`coref-stream ${args.join(" ")} exited with ${code}`);
  return { seconds: (performance.now() - started) / 1000, peakMB };
}
