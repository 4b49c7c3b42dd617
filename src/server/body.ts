import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { CorefError, messageOf } from "../errors.js";
import { unpacked } from "../input/gzip.js";
import { Refusal } from "./access.js";
import type { Context } from "./context.js";
import { Spool } from "./spool.js";

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);
/** How long a client may neither read nor be read from, each waiting for the other. */
const DEADLOCK_MS = 30_000;
/** How long a silent client is waited for once the server is stopping. */
const STOPPING_IDLE_MS = 3000;
const WATCH_MS = 100;

/** A request's body, taken in as fast as it comes. It fails when the client leaves, or is waited for too long. */
export class Body {
  readonly #failure = new AbortController();
  readonly #spool: Spool;
  readonly #coding: string;
  #idleMs: number;

  constructor(request: IncomingMessage, response: ServerResponse, { spoolRoom, idleMs }: Context) {
    this.#coding = request.headers["content-encoding"]?.toLowerCase() || "identity";
    if (this.#coding !== "identity" && !DECODERS.has(this.#coding))
      throw new Refusal(415, "Content-Encoding must be gzip, deflate or br.");
    if (Number(request.headers["content-length"]) > spoolRoom.each) throw overLimit(spoolRoom.each);
    this.#idleMs = idleMs;
    // Not a pipeline, which would destroy the connection before an error could be sent on it.
    const spool = (this.#spool = request.pipe(new Spool(spoolRoom)));

    // The socket's own timeout would also strike while it is the client that waits for the model.
    const socket = request.socket.setTimeout(0);
    let [moved, movedAt] = [0, Date.now()];
    const watch = setInterval(() => {
      const now = socket.bytesRead + socket.bytesWritten - socket.writableLength;
      const isAwaited = socket.writableLength > 0 || (!request.complete && !spool.isFull);
      if (now !== moved || !isAwaited) [moved, movedAt] = [now, Date.now()];
      if (Date.now() - movedAt < Math.min(this.#idleMs, spool.isFull ? DEADLOCK_MS : Infinity)) return;
      this.#failure.abort(spool.isFull ? overLimit(spoolRoom.each) : new Refusal(408, "Nothing moved for too long."));
      if (response.headersSent) response.destroy();
    }, WATCH_MS);
    response.once("close", () => {
      clearInterval(watch);
      if (!response.writableFinished) this.#failure.abort(new CorefError("ERR_CLOSED", "The client has gone."));
      spool.destroy();
    });
    this.signal.addEventListener("abort", () => spool.destroy());
  }

  get signal(): AbortSignal {
    return this.#failure.signal;
  }

  /** The server is stopping. */
  hurry(): void {
    this.#idleMs = Math.min(this.#idleMs, STOPPING_IDLE_MS);
  }

  async *bytes(): AsyncGenerator<Buffer> {
    const decoder = DECODERS.get(this.#coding)?.();
    try {
      yield* unpacked(decoder ? pipeline(this.#spool, decoder, () => {}) : this.#spool);
    } catch (error) {
      const isOfZlib = /^(?:Z_|ERR__)/.test((error as NodeJS.ErrnoException).code ?? "");
      if (!isOfZlib) throw error;
      throw new CorefError(
        "ERR_ENCODING",
        `The body is not valid ${decoder ? this.#coding : "gzip"} (${messageOf(error)}).`,
      );
    }
  }
}

function overLimit(bytes: number): CorefError {
  return new CorefError(
    "ERR_LIMIT",
    `The server holds at most ${bytes / 2 ** 20} MB of a body. Send more in several requests, or with Transfer-Encoding: chunked while reading the answer.`,
  );
}
