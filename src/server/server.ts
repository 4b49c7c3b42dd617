import { once } from "node:events";
import { createServer, STATUS_CODES, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Logger } from "pino";
import { WebSocketServer } from "ws";
import type { Engine } from "../engine.js";
import { CorefError, messageOf } from "../errors.js";
import { refuse, type StreamOptions } from "../options.js";
import { livePage } from "../page/shell.js";
import { rehearse } from "../rehearsal.js";
import { answerPreflight, checkSender, checkToken, isLoopback, Refusal, type AccessOptions } from "./access.js";
import type { Context, Conversation } from "./context.js";
import { CLOSE_CODES, closeWith } from "./link.js";
import { resolveDocument } from "./document.js";
import { Metrics } from "./metrics.js";
import { openApi } from "./openapi.js";
import { resolveBody, sendError, statusOf } from "./resolve.js";
import { Sessions, type ResumeOptions } from "./sessions.js";
import { shutDown } from "./shutdown.js";
import { converse } from "./socket.js";

export const MAX_FRAME_BYTES = 4 << 20;
/** The most of one body that waits on disk, and of all bodies together. */
const SPOOL_BYTES = { each: 2 ** 30, all: 4 * 2 ** 30 };
const PROBE_MS = 500;
const BUSY = "The server has as many documents open as it allows. Try again later.";

export interface ServerOptions extends AccessOptions, ResumeOptions {
  readonly port: number;
  readonly maxConnections: number;
  /** In seconds. */
  readonly idleTimeout: number;
  readonly spoolBytes?: typeof SPOOL_BYTES;
}

export interface Server {
  readonly url: string;
  /** Takes nothing new, and finishes the open documents. */
  stop(): Promise<void>;
}

export async function startServer(
  engine: Engine,
  defaults: StreamOptions,
  options: ServerOptions,
  log: Logger,
): Promise<Server> {
  const { host, port, maxConnections, idleTimeout, spoolBytes = SPOOL_BYTES } = options;
  if (!isLoopback(host) && !options.token)
    refuse("host", `${host} can be reached from other machines, so it needs --token or COREF_STREAM_TOKEN`);
  if (!Number.isInteger(port) || port < 0 || port > 65_535) refuse("port", "must be a whole number from 0 to 65535");
  if (!(maxConnections >= 1)) refuse("maxConnections", "must be at least 1");
  if (!(idleTimeout > 0 && idleTimeout <= 1e6)) refuse("idleTimeout", "must be a number of seconds, up to a million");
  const sessions = new Sessions(options);
  await rehearse(engine, defaults);

  const open = new Set<Conversation>();
  const metrics = new Metrics(engine.pool, () => open.size);
  const context: Context = {
    engine,
    defaults,
    idleMs: idleTimeout * 1000,
    spoolRoom: { each: spoolBytes.each, free: spoolBytes.all },
    observe: (event) => metrics.observe(event),
  };
  const page = livePage();
  const isFull = (): boolean => open.size >= maxConnections || !http.listening;

  /** Logs only codes and counts: an error's message may quote a user's text. */
  const track = async (protocol: string, conversation: Conversation): Promise<void> => {
    const started = Date.now();
    open.add(conversation);
    const outcome = await conversation.done.then(
      () => "ok",
      (error: unknown) => (error as { code?: string }).code ?? "failed",
    );
    open.delete(conversation);
    metrics.documents.inc({ protocol, outcome });
    log.info({ protocol, outcome, ms: Date.now() - started }, "document");
  };
  const admit = (request: IncomingMessage): URL => {
    if (!request.url?.startsWith("/")) throw new Refusal(400, "Expected a path.");
    const url = new URL(`http://server${request.url}`);
    if (url.pathname !== "/" && url.pathname !== "/healthz") checkToken(request, url, options);
    return url;
  };

  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    checkSender(request, options);
    const send = (type: string, body: string): void => void response.writeHead(200, { "content-type": type }).end(body);
    response.setHeader("x-content-type-options", "nosniff").setHeader("x-frame-options", "DENY");
    if (request.headers.origin)
      response.setHeader("access-control-allow-origin", request.headers.origin).setHeader("vary", "origin");
    // A browser asks first, and never with the token.
    if (request.method === "OPTIONS") return answerPreflight(request, response);
    const url = admit(request);
    const route = `${request.method === "HEAD" ? "GET" : request.method} ${url.pathname}`;
    if (route === "GET /") return send("text/html; charset=utf-8", page);
    if (route === "GET /healthz") return send("text/plain", "ok\n");
    if (route === "GET /metrics") return send(metrics.registry.contentType, await metrics.registry.metrics());
    if (route === "GET /openapi.json") return send("application/json", openApi());
    const isDocument = route === "POST /v1/document";
    if (route !== "POST /v1/resolve" && !isDocument)
      throw new Refusal(404, "Use POST /v1/resolve or /v1/document, or a WebSocket to /v1/stream.");
    if (isFull()) throw new Refusal(503, BUSY);
    const conversation = resolveBody(request, response, url, context, isDocument ? resolveDocument : undefined);
    void track("http", conversation);
    await conversation.done;
  };
  const http = createServer(
    { requestTimeout: 0, headersTimeout: 30_000 },
    (request, response) =>
      void answer(request, response).catch((error: unknown) => sendError(request, response, error)),
  );
  http.setTimeout(context.idleMs);

  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  http.on("upgrade", (request, stream, head) => {
    stream.on("error", () => {});
    try {
      checkSender(request, options);
      const url = admit(request);
      if (url.pathname !== "/v1/stream") throw new Refusal(404, "The WebSocket is at /v1/stream.");
      sockets.handleUpgrade(request, stream, head, (socket) => {
        // ws closes the connection itself, with the fitting code.
        socket.on("error", () => {});
        if (sessions.takes(socket, url)) return;
        if (isFull()) closeWith(socket, CLOSE_CODES.busy, BUSY);
        else void track("websocket", converse(sessions.open(socket, url), url, context));
      });
    } catch (error) {
      const status = statusOf(error);
      log.warn({ status }, "refused");
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n${messageOf(error)}\n`, () =>
        stream.destroy(),
      );
    }
  });

  await once(http.listen(port, host), "listening").catch((error: unknown) => {
    throw new CorefError(
      "ERR_SERVER",
      `Cannot listen on ${host}, port ${port}. Try another --port (${messageOf(error)}).`,
    );
  });
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(http.address() as AddressInfo).port}/`;
  log.info({ url }, "listening");

  // A socket that is not being read shows that its client has gone only when it is written to. A pong needs no answer.
  const probing = setInterval(() => {
    for (const socket of sockets.clients) if (socket.isPaused && socket.bufferedAmount === 0) socket.pong();
  }, PROBE_MS);
  http.once("close", () => clearInterval(probing));
  return { url, stop: () => shutDown(http, sockets, open).then(() => log.info("stopped")) };
}
