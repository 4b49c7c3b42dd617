import { PassThrough, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CorefError } from "../errors.js";
import type { CorefEvent } from "../events.js";
import { CLOSE } from "../items.js";
import { refuse, settingsOf } from "../options.js";
import type { Format } from "../output/format.js";
import { createWriter, type OutputName } from "../output/writers.js";
import { resolution } from "../pipeline.js";
import { transformOf, type Machine } from "../streams.js";
import { measureFor } from "../text/offsets.js";
import type { Context, Conversation } from "./context.js";
import { Feed } from "./feed.js";
import { InterimAnswers, type InterimEvent } from "./interim.js";
import { CLOSE_CODES, type Link } from "./link.js";
import { checkHeldInput, readQuery } from "./query.js";

/** The formats with an object on each line, which get a frame for each. */
const BY_LINE = new Set<string>(["events", "edits", "script", "chunks"]);
/** The events that are about the feed. Every format sends them, as JSON. */
const NOTICES = new Set<string>(["done", "error", "warning"]);

/** One live document. */
export function converse(link: Link, url: URL, context: Context): Conversation {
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
      if (input.writableEnded) return link.abort();
      finish(CLOSE_CODES.idle, "Nothing moved for too long.");
      idle.refresh();
    }, context.idleMs);
    try {
      await flow(link, url, context, { input, finish, moved: () => void idle.refresh() });
    } catch (error) {
      const known = error instanceof CorefError && !/MODEL|WORKER/.test(error.code) ? error : undefined;
      if (known) link.send(JSON.stringify({ type: "error", code: known.code, message: known.message }));
      closing = [
        known?.code === "ERR_LIMIT" ? CLOSE_CODES.tooLarge : known ? CLOSE_CODES.refused : CLOSE_CODES.failed,
        known?.message ?? "The server failed.",
      ];
      throw error;
    } finally {
      await link.close(...closing);
      clearTimeout(idle);
    }
  };
  return {
    done: run(),
    finish() {
      link.stopWaiting();
      finish(CLOSE_CODES.shutdown, "The server is shutting down.");
    },
    abort: () => link.abort(),
  };
}

interface Inlet {
  readonly input: PassThrough;
  readonly finish: (code?: number, reason?: string) => void;
  readonly moved: () => void;
}

async function flow(
  link: Link,
  url: URL,
  { engine, defaults, observe }: Context,
  { input, finish, moved }: Inlet,
): Promise<void> {
  const query = new URL(url);
  query.searchParams.delete("resume");
  query.searchParams.delete("seen");
  const { stream, output, format: name = "events" } = readQuery(query);
  const settings = settingsOf(defaults, { doc: "stream", input: "text" }, stream, { live: true, encoding: "utf-8" });
  if (settings.input !== "text" && settings.input !== "json") refuse("input", "must be text or json");
  const createFormat = (): Format => createWriter(name, "text", output).format;
  const formatted = transformOf(framing(name, createFormat(), observe));
  const feed = new Feed(settings.doc, measureFor(settings.offsets, "utf-8"), settings.input === "json");

  let received = 0;
  const isOpen = (): boolean => !input.writableEnded && !input.destroyed;
  input.write({ type: "open", doc: settings.doc });
  input.on("drain", () => link.setPaused(false));
  // A lost connection is no silence, which would end a sentence.
  link.on("lost", () => isOpen() && input.write({ type: "pause", long: false }));
  link.on("frame", (data, isBinary) => {
    if (!isOpen()) return;
    if (isBinary) return finish(CLOSE_CODES.binary, "Send text frames.");
    moved();
    try {
      checkHeldInput(name, (received += data.length));
      for (const item of feed.push(data.toString())) {
        if (item.type === "end") finish();
        else if (!input.write(item)) link.setPaused(true);
      }
    } catch (error) {
      input.destroy(error as Error);
    }
  });

  const sender = new Writable({
    objectMode: true,
    write(frame: string, _encoding, done) {
      moved();
      link.send(frame, done);
    },
  });
  link.once("over", () => sender.destroy());
  const answers = transformOf(new InterimAnswers(engine, settings, name === "text" ? createFormat : undefined));
  await pipeline([input, ...resolution(engine, settings), answers, formatted, sender]);
}

function framing(
  name: OutputName,
  format: Format,
  observe: Context["observe"],
): Machine<CorefEvent | InterimEvent, string> {
  const frames = (parts: Iterable<string>): string[] =>
    [...parts].flatMap((part) => (BY_LINE.has(name) ? part.split("\n") : [part])).filter(Boolean);
  return {
    push(event) {
      if (event.type === "interim") return [JSON.stringify(event)];
      observe(event);
      if (name === "events" || !NOTICES.has(event.type)) return frames(format.push(event));
      // A format may hold the end of a text until it hears that no more is coming.
      return [...(event.type === "done" ? frames(format.push(event)) : []), JSON.stringify(event)];
    },
    flush: () => frames(format.flush?.() ?? []),
  };
}
