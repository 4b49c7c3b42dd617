import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";

export interface AccessOptions {
  readonly host: string;
  readonly token?: string | undefined;
  readonly allowHost?: readonly string[] | undefined;
  readonly allowOrigin?: readonly string[] | undefined;
}

/** A request that is turned away. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function isLoopback(host: string): boolean {
  return /^(?:localhost|::1|127(?:\.\d{1,3}){3})$/.test(host);
}

/** A foreign name that resolves to this server, or a foreign page in the user's browser, could otherwise use it. */
export function checkSender(
  { headers }: IncomingMessage,
  { host, allowHost = [], allowOrigin = [] }: AccessOptions,
): void {
  const name = (headers.host ?? "")
    .replace(/:\d+$/, "")
    .replace(/^\[(.*)\]$/, "$1")
    .toLowerCase();
  const isOurs =
    isLoopback(name) ||
    [host, ...allowHost].some((allowed) => allowed.toLowerCase() === name) ||
    (!isLoopback(host) && isIP(name) !== 0);
  if (!isOurs) throw new Refusal(403, "This Host is not allowed. See --allow-host.");
  const { origin } = headers;
  const isSameSite = origin === undefined || origin.replace(/^https?:\/\//, "") === headers.host;
  if (!isSameSite && !allowOrigin.includes(origin))
    throw new Refusal(403, "This Origin is not allowed. See --allow-origin.");
}

/** For a sender that has been let in. */
export function answerPreflight({ headers }: IncomingMessage, response: ServerResponse): void {
  response
    .writeHead(204, {
      "access-control-allow-methods": "GET, POST",
      "access-control-allow-headers": headers["access-control-request-headers"] ?? "",
      "access-control-allow-private-network": "true",
      "access-control-max-age": "600",
    })
    .end();
}

export function checkToken({ headers }: IncomingMessage, url: URL, { token }: AccessOptions): void {
  if (!token) return;
  const hash = (text: string): Buffer => createHash("sha256").update(text).digest();
  const given = /^Bearer (.*)$/i.exec(headers.authorization ?? "")?.[1] ?? url.searchParams.get("token") ?? "";
  if (!timingSafeEqual(hash(given), hash(token)))
    throw new Refusal(401, "Send the server's token, as Authorization: Bearer or as ?token=.");
}
