import type { IncomingMessage, ServerResponse } from "node:http";
import { finished, Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CorefError } from "../errors.js";
import type { CorefEvent } from "../events.js";
import { identify } from "../input/identify.js";
import { hasRecords } from "../input/kinds.js";
import { settingsOf } from "../options.js";
import { createWriter } from "../output/writers.js";
import { eventStream } from "../pipeline.js";
import { transformOf } from "../streams.js";
import { Refusal } from "./access.js";
import { Body } from "./body.js";
import type { Context, Conversation } from "./context.js";
import { inputOf } from "./form.js";
import { checkHeldInput, readQuery } from "./query.js";

/** How long the rest of a refused body is read and dropped. */
const DRAIN_MS = 30_000;

/** Streams a request's body in and its result out. */
export function resolveBody(
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
  context: Context,
  respond = answer,
): Conversation {
  let body: Body | undefined;
  const run = async (): Promise<void> => {
    body = new Body(request, response, context);
    const sent = new Promise((resolve) => response.once("close", resolve));
    await respond(request, body, response, url, context);
    // It stays open until the client has all of it, so that a shutdown does not cut it short.
    await sent;
    body.signal.throwIfAborted();
  };
  return {
    done: run().catch((error: unknown) => Promise.reject(body?.signal.reason ?? error)),
    finish: () => body?.hurry(),
    abort: () => response.destroy(),
  };
}

async function answer(
  request: IncomingMessage,
  body: Body,
  response: ServerResponse,
  url: URL,
  { engine, defaults, observe }: Context,
): Promise<void> {
  const { stream, output, format: chosen } = readQuery(url);
  // A mistake in the query is told before the body is waited for. The default formats hold nothing.
  if (chosen !== undefined) createWriter(chosen, "jsonl", output);
  if (chosen) checkHeldInput(chosen, Number(request.headers["content-length"] ?? 0));
  const input = await inputOf(request, body);
  const given = settingsOf(defaults, { doc: "body" }, stream, { cast: input.cast });
  const counted = async function* (): AsyncGenerator<Buffer> {
    let received = 0;
    for await (const chunk of input.bytes) {
      if (chosen) checkHeldInput(chosen, (received += chunk.length));
      yield chunk;
    }
  };
  const { settings, bytes } = await identify(counted(), given, { mediaType: request.headers["content-type"] });
  const name = chosen ?? (hasRecords(settings.input) ? "records" : "events");
  const { format, returnsRecords, mediaType } = createWriter(name, settings.input, output);
  const formatted = transformOf(
    {
      push(event: CorefEvent) {
        observe(event);
        return format.push(event);
      },
      flush: () => format.flush?.() ?? [],
    },
    { writableObjectMode: true },
  );

  // It is no part of the pipeline, which would destroy the connection before an error could be sent on it.
  formatted.pipe(response.setHeader("content-type", `${mediaType}; charset=utf-8`));
  const source = Readable.from(bytes, { objectMode: false });
  await pipeline(source, eventStream(engine, settings, returnsRecords), formatted, { signal: body.signal });
}

export function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  if (!(error instanceof CorefError) || /MODEL|WORKER|CLOSED/.test(error.code)) return 500;
  return error.code === "ERR_LIMIT" ? 413 : 400;
}

/** Once a result has begun, all that can show a failure is a connection that is cut. */
export function sendError(request: IncomingMessage, response: ServerResponse, error: unknown): void {
  if (response.headersSent || response.destroyed) return void response.destroy();
  const status = statusOf(error);
  const body = {
    code: error instanceof CorefError ? error.code : undefined,
    message: status === 500 ? "The server failed." : (error as Error).message,
  };
  const json = `${JSON.stringify({ error: body })}\n`;
  response
    .writeHead(status, {
      "content-type": "application/json",
      "content-length": Buffer.byteLength(json),
      connection: "close",
    })
    .write(json);
  // Closing on a client that is still sending resets the connection, and the client never reads the reason.
  const deadline = setTimeout(() => response.end(), status === 408 ? 0 : DRAIN_MS);
  finished(request.unpipe().resume(), () => {
    clearTimeout(deadline);
    response.end();
  });
  response.once("close", () => clearTimeout(deadline));
}
