import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { CorefError } from "../errors.js";
import type { CorefEvent } from "../events.js";
import { hasRecords } from "../input/readers.js";
import { settingsOf } from "../options.js";
import { createWriter } from "../output/writers.js";
import { eventStream } from "../pipeline.js";
import { transformOf } from "../streams.js";
import { Refusal } from "./access.js";
import type { Context } from "./context.js";
import { checkHeldInput, readQuery } from "./query.js";

/** Streams a request's body in and its result out. */
export async function resolveBody(
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
  { engine, defaults, observe }: Context,
): Promise<void> {
  const { stream, output, format: chosen } = readQuery(url);
  const settings = settingsOf(defaults, { doc: "body" }, stream);
  const name = chosen ?? (hasRecords(settings.input) ? "records" : "events");
  const { format, returnsRecords, mediaType } = createWriter(name, settings.input, output);
  checkHeldInput(name, Number(request.headers["content-length"] ?? 0));

  let received = 0;
  const body = transformOf(
    {
      push(chunk: Buffer) {
        checkHeldInput(name, (received += chunk.length));
        return [chunk];
      },
    },
    {},
  );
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

  // Neither is part of the pipeline, which would destroy the connection before an error could be sent on it.
  response.setHeader("content-type", `${mediaType}; charset=utf-8`).once("close", () => formatted.destroy());
  request.pipe(body);
  formatted.pipe(response);
  await pipeline(body, eventStream(engine, settings, returnsRecords), formatted);
}

export function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  if (!(error instanceof CorefError) || /MODEL|WORKER|CLOSED/.test(error.code)) return 500;
  return error.code === "ERR_LIMIT" ? 413 : 400;
}

/** Once a result has begun, all that can show a failure is a connection that is cut. */
export function sendError(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  const status = statusOf(error);
  const body = {
    code: error instanceof CorefError ? error.code : undefined,
    message: status === 500 ? "The server failed." : (error as Error).message,
  };
  response
    .writeHead(status, { "content-type": "application/json", connection: "close" })
    .end(`${JSON.stringify({ error: body })}\n`);
}
