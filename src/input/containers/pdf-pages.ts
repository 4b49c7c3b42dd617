import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { CorefError, messageOf } from "../../errors.js";
import type { Stored } from "./container.js";
import type { PrintedLine } from "./page-lines.js";

/** The most that one page's contents or one font unpack to. */
export const MAX_STREAM_LENGTH = 128 << 20;
export const MAX_SECONDS_A_PAGE = 120;

export interface PdfTask {
  readonly fd: number;
  readonly length: number;
  readonly maxUnpacked: number;
}

/** The worker sends a page, and waits for any message before it sends the next. */
export type PdfMessage = PrintedLine[] | "end" | "encrypted" | "too large";

/** A file's pages. PDF.js has a thread of its own, as it sets globals, and a crafted file can keep it busy. */
export async function* pagesOf({ name, file, length }: Stored): AsyncGenerator<PrintedLine[]> {
  if (length === 0) throw new CorefError("ERR_SYNTAX", `${name} is damaged: it is empty.`);
  const worker = new Worker(new URL("../../../dist/input/containers/pdf-worker.js", import.meta.url), {
    workerData: { fd: file.fd, length, maxUnpacked: MAX_STREAM_LENGTH } satisfies PdfTask,
    resourceLimits: { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 1024 },
    execArgv: [],
  });
  const stalled = new AbortController();
  const startClock = (): NodeJS.Timeout => setTimeout(() => stalled.abort(), MAX_SECONDS_A_PAGE * 1000);
  let clock = startClock();
  try {
    for await (const [message] of on(worker, "message", { signal: stalled.signal }) as AsyncIterable<[PdfMessage]>) {
      clearTimeout(clock);
      if (message === "end") return;
      if (message === "encrypted")
        throw new CorefError(
          "ERR_BINARY",
          `${name} is encrypted. Open it with its password, and save a copy without one.`,
        );
      if (message === "too large")
        throw new CorefError(
          "ERR_LIMIT",
          `${name} has a page that unpacks to more than the limit of ${MAX_STREAM_LENGTH >> 20} MB.`,
        );
      worker.postMessage("next");
      yield message;
      clock = startClock();
    }
  } catch (error) {
    if (error instanceof CorefError) throw error;
    if (stalled.signal.aborted)
      throw new CorefError(
        "ERR_LIMIT",
        `${name} has a page that takes more than the limit of ${MAX_SECONDS_A_PAGE} seconds.`,
      );
    throw new CorefError(
      "ERR_SYNTAX",
      `${name} is damaged, or is no PDF file: ${messageOf(error).replace(/\s+/g, " ").replace(/\.$/, "")}.`,
    );
  } finally {
    clearTimeout(clock);
    await worker.on("error", () => {}).terminate();
  }
}
