import { PassThrough, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { WebSocket } from "ws";
import { CorefError } from "../errors.js";
import type { CorefEvent } from "../events.js";
import { CLOSE } from "../items.js";
import { refuse, settingsOf } from "../options.js";
import { createWriter } from "../output/writers.js";
import { resolution } from "../pipeline.js";
import { transformOf } from "../streams.js";
import { measureFor } from "../text/offsets.js";
import type { Context, Conversation } from "./context.js";
import { Feed } from "./feed.js";
import { checkHeldInput, readQuery } from "./query.js";

export const CLOSE_CODES = {
  ended: 1000,
  shutdown: 1001,
  binary: 1003,
  refused: 1008,
  tooLarge: 1009,
  failed: 1011,
  busy: 1013,
  idle: 4408,
} as const;
const MAX_REASON_BYTES = 120;
/** Unsent bytes at which the pipeline waits for the client to read. */
const MAX_UNSENT = 1 << 16;

export function closeWith(socket: WebSocket, code: number, reason: string): void {
  socket.resume();
  socket.close(
    code,
    Buffer.from(reason)
      .subarray(0, MAX_REASON_BYTES)
      .toString()
      .replace(/\ufffd$/, ""),
  );
}

/** One connection, as one live document. */
export function converse(socket: WebSocket, url: URL, context: Context): Conversation {
  const input = new PassThrough({ objectMode: true, highWaterMark: 1 });
  let closing: [code: number, reason: string] = [CLOSE_CODES.ended, "The document has ended."];
  const finish = (code?: number, reason = ""): void => {
    if (input.writableEnded) return;
    if (code) closing = [code, reason];
    input.end(CLOSE);
  };
  const run = async (): Promise<void> => {
    const idle = setTimeout(() => {
      // A document that cannot even end has a client that does not read.
      if (input.writableEnded) return socket.terminate();
      finish(CLOSE_CODES.idle, "Nothing moved for too long.");
      idle.refresh();
    }, context.idleMs);
    try {
      await flow(socket, url, context, { input, finish, moved: () => void idle.refresh() });
      closeWith(socket, ...closing);
    } catch (error) {
      const known = error instanceof CorefError && !/MODEL|WORKER/.test(error.code) ? error : undefined;
      if (known) socket.send(JSON.stringify({ type: "error", code: known.code, message: known.message }));
      closeWith(
        socket,
        known?.code === "ERR_LIMIT" ? CLOSE_CODES.tooLarge : known ? CLOSE_CODES.refused : CLOSE_CODES.failed,
        known?.message ?? "The server failed.",
      );
      throw error;
    } finally {
      clearTimeout(idle);
    }
  };
  return {
    done: run(),
    finish: () => finish(CLOSE_CODES.shutdown, "The server is shutting down."),
    abort: () => socket.terminate(),
  };
}

interface Inlet {
  readonly input: PassThrough;
  readonly finish: (code?: number, reason?: string) => void;
  readonly moved: () => void;
}

async function flow(
  socket: WebSocket,
  url: URL,
  { engine, defaults, observe }: Context,
  { input, finish, moved }: Inlet,
): Promise<void> {
  const { stream, output, format: name = "events" } = readQuery(url);
  const settings = settingsOf(defaults, { doc: "stream" }, stream, { live: true, encoding: "utf-8" });
  if (settings.input !== "text" && settings.input !== "json") refuse("input", "must be text or json");
  const { format } = createWriter(name, "text", output);
  const feed = new Feed(settings.doc, measureFor(settings.offsets, "utf-8"), settings.input === "json");

  let received = 0;
  input.write({ type: "open", doc: settings.doc });
  input.on("drain", () => socket.resume());
  socket.on("message", (data: Buffer, isBinary) => {
    if (input.writableEnded || input.destroyed) return;
    if (isBinary) return finish(CLOSE_CODES.binary, "Send text frames.");
    moved();
    try {
      checkHeldInput(name, (received += data.length));
      for (const item of feed.push(data.toString())) {
        if (item.type === "end") finish();
        else if (!input.write(item)) socket.pause();
      }
    } catch (error) {
      input.destroy(error as Error);
    }
  });

  const frames = (parts: Iterable<string>): string[] =>
    [...parts].flatMap((part) => (name === "events" || name === "edits" ? part.split("\n") : [part])).filter(Boolean);
  const formatted = transformOf({
    push(event: CorefEvent) {
      observe(event);
      return frames(format.push(event));
    },
    flush: () => frames(format.flush?.() ?? []),
  });
  const sender = new Writable({
    objectMode: true,
    write(frame: string, _encoding, done) {
      moved();
      if (socket.bufferedAmount > MAX_UNSENT) return socket.send(frame, () => done());
      socket.send(frame);
      done();
    },
  });
  const stages = [input, ...resolution(engine, settings), formatted, sender];
  socket.once("close", () => sender.destroy());
  await pipeline(stages);
}
