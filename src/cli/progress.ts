import { statSync } from "node:fs";

/** A run that ends sooner shows no bar. */
const DELAY_MS = 1000;

export interface Progress {
  update(done: number, status: string): void;
  stop(): void;
}

export function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}

/** A bar on standard error, for a terminal only. With a `total` of 0 it shows the status alone. */
export async function startProgress(total: number, wanted = true): Promise<Progress> {
  if (!wanted || !process.stderr.isTTY) return { update() {}, stop() {} };
  const { SingleBar } = (await import("cli-progress")).default;
  const format = total > 0 ? "{bar} {percentage}%  {status}  {eta_formatted} left" : "{status}";
  const bar = new SingleBar({
    format,
    stream: process.stderr,
    barsize: 30,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    etaBuffer: 200,
    fps: 4,
    linewrap: true,
  });
  const timer = setTimeout(() => bar.start(total || 1, 0, { status: "" }), DELAY_MS).unref();
  return {
    update: (done, status) => bar.isActive && bar.update(Math.min(done, total), { status }),
    stop() {
      clearTimeout(timer);
      bar.stop();
    },
  };
}
