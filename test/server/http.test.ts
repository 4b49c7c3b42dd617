/** POST /v1/resolve and shutdown, with clients that leave, stall, or send before they read. */
import { once } from "node:events";
import { connect } from "node:net";
import { Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { pino } from "pino";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../src/engine.js";
import { startServer } from "../../src/server/server.js";
import { Spool } from "../../src/server/spool.js";
import { lines, seen, STORY } from "../support/cli.js";
import { cutAt } from "../support/text.js";

const engine = new Engine({ workers: 1 });
afterAll(() => engine.close());

/** Far more than the sockets' buffers hold, in and out, with little for the model to do. */
const RECORDS = `${JSON.stringify({ text: "Ann sat.", padding: "x".repeat(1 << 20) })}\n`.repeat(40);
const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 10 });

async function serve(options = {}) {
  const outcomes: string[] = [];
  const log = pino({}, { write: (line) => void outcomes.push(...[JSON.parse(line).outcome ?? []].flat()) });
  const usual = { host: "127.0.0.1", port: 0, maxConnections: 8, idleTimeout: 60 };
  const server = await startServer(engine, { model: "en-fast" }, { ...usual, ...options }, log);
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= server.stop());
  onTestFinished(stop);
  const dial = async (opening = "") => {
    const socket = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
    onTestFinished(() => void socket.destroy());
    await once(socket, "connect");
    await new Promise((resolve, reject) => socket.write(opening, (error) => (error ? reject(error) : resolve(0))));
    return socket;
  };
  const post = (query, body, headers = {}) =>
    fetch(`${server.url}v1/resolve${query}`, { method: "POST", body, headers, duplex: "half" } as RequestInit);
  return { url: server.url, outcomes, stop, dial, post };
}

/** HTTP/1.0, so that the answer is not chunked. */
function posting(query: string, body: string, length = Buffer.byteLength(body)): string {
  return `POST /v1/resolve${query} HTTP/1.0\r\nhost: localhost\r\ncontent-length: ${length}\r\n\r\n${body}`;
}

test.each(["cast", "events"])("the work for a client that has gone is dropped, with format %s", async (format) => {
  const { dial, outcomes } = await serve();
  const socket = await dial(posting(`?format=${format}`, STORY.repeat(3000)));
  await until(() => engine.pool.waiting > 0);
  socket.destroy();
  await until(() => outcomes.length > 0);
  await sleep(100);
  expect([outcomes, engine.pool.waiting]).toEqual([["ERR_CLOSED"], 0]);
});

test("a client that sends everything before it reads is answered", async () => {
  const answer = await text(await (await serve()).dial(posting("?input=jsonl", RECORDS)));
  expect(lines(answer.split("\r\n\r\n")[1]!).map(({ coref }) => coref.entities[0].name)).toEqual(Array(40).fill("Ann"));
});

test.each([
  [401, { token: "secret" }, ""],
  [400, {}, "?lang=fr"],
  [413, {}, "?input=conllu"],
  [413, {}, "?format=cast"],
  [413, { spoolBytes: { each: 1 << 20, all: 1 << 20 } }, "?input=jsonl"],
])("such a client also gets to read its refusal: %i with %j and %s", async (status, options, query) => {
  const answer = await text(await (await serve(options)).dial(posting(query, RECORDS)));
  expect(answer).toMatch(new RegExp(`^HTTP/1.1 ${status} [^]*"message"`));
});

test("with no room to spool, a client that reads is served, and one that does not is cut off", async () => {
  const { post, dial, outcomes } = await serve({ idleTimeout: 2, spoolBytes: { each: 1 << 30, all: 1 << 20 } });
  expect(lines(await (await post("?input=jsonl", RECORDS)).text())).toHaveLength(40);
  await expect(dial(posting("?input=jsonl", RECORDS))).rejects.toThrow(/EPIPE|ECONNRESET/);
  await until(() => outcomes.length === 2);
  expect(outcomes).toEqual(["ok", "ERR_LIMIT"]);
});

test("a spool gives back any chunks in any room, and then the room", async () => {
  const bytes = Buffer.from(Uint32Array.from({ length: 1 << 19 }, (_, i) => i).buffer);
  await fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 8 }), fc.nat(3 << 20), async (cuts, each) => {
      const room = { each, free: 1 << 20 };
      const spool = Readable.from(cutAt(bytes, cuts)).pipe(new Spool(room));
      const closed = once(spool, "close");
      await sleep(5);
      expect((await buffer(spool)).equals(bytes)).toBe(true);
      await closed;
      expect(room.free).toBe(1 << 20);
    }),
    { numRuns: 30 },
  );
});

test("the idle timeout is for a silent client, and not for one that waits for its answer", async () => {
  const { post, dial } = await serve({ idleTimeout: 0.3 });
  expect(await (await post("?format=cast", STORY.repeat(15))).text()).toContain("Varga");
  expect(await text(await dial(posting("?format=json", "Ann", 100)))).toContain("408");
});

test.each([
  ["gzip", gzipSync],
  ["", gzipSync],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
])("reads a body with Content-Encoding %j, and explains one that is cut short", async (coding, pack) => {
  const { post } = await serve();
  const [body, headers] = [pack("Tom lost his keys."), { "content-encoding": coding }];
  expect(await (await post("?format=text", body, headers)).text()).toBe("Tom lost Tom's keys.");
  const cut = await post("?format=cast", body.subarray(0, 12), headers);
  expect([cut.status, (await cut.json()).error.message]).toEqual([400, expect.stringContaining(coding || "gzip")]);
});

test("chooses the reader by the body's type or its opening", async () => {
  const { post } = await serve();
  const page = await post("?format=text", "Tom lost <q>his</q> keys. He left.", { "content-type": "text/html" });
  expect(await page.text()).toMatch(/<q>.*<\/q> keys. Tom left.$/);
  const records = await post("", '{"text":"Ann sat."}\n{"text":"Tom ran."}\n');
  expect(lines(await records.text()).map(({ coref }) => coref.entities[0].name)).toEqual(["Ann", "Tom"]);
});

test("refuses a coding that it lacks, and counts a held format's limit after unpacking", async () => {
  const { post, outcomes } = await serve();
  expect((await post("", "x", { "content-encoding": "zstd" })).status).toBe(415);
  const packed = await post("?format=cast&input=jsonl", gzipSync(RECORDS), { "content-encoding": "gzip" });
  await expect(packed.text()).rejects.toThrow("terminated");
  expect(outcomes.at(-1)).toBe("ERR_LIMIT");
});

test("an allowed origin's preflight needs no token, and its page can read a refusal", async () => {
  const origin = "https://friend.test";
  const { url, post } = await serve({ token: "secret", allowOrigin: [origin] });
  const asked = { "access-control-request-method": "POST", "access-control-request-headers": "authorization" };
  const preflight = (from) => fetch(`${url}v1/resolve`, { method: "OPTIONS", headers: { origin: from, ...asked } });
  const [allowed, refused] = [await preflight(origin), await post("", "Ann sat.", { origin })];
  expect([allowed.status, refused.status, (await preflight("https://evil.test")).status]).toEqual([204, 401, 403]);
  expect(Object.fromEntries(allowed.headers)).toMatchObject({
    "access-control-allow-origin": origin,
    "access-control-allow-headers": "authorization",
    "access-control-allow-methods": expect.stringContaining("POST"),
  });
  expect(refused.headers.get("access-control-allow-origin")).toBe(origin);
});

test("stopping waits for a document in progress, and for no silent connection", async () => {
  const { dial, post, stop } = await serve();
  const upgrade = "upgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-version: 13";
  const key = `sec-websocket-key: ${Buffer.alloc(16).toString("base64")}`;
  await Promise.all([
    dial(),
    dial("GET /healthz HT"),
    dial(posting("", "Ann", 100)),
    dial(posting("?lang=fr", "Ann", 100)),
    dial(`GET /v1/stream HTTP/1.1\r\nhost: localhost\r\n${upgrade}\r\n${key}\r\n\r\n`).then((socket) =>
      seen(socket, /101/),
    ),
  ]);
  const answer = await post("", STORY.repeat(5));
  const beforeGraceEnds = sleep(25_000, "too late", { ref: false });
  const [events, stopped] = await Promise.all([answer.text(), Promise.race([stop(), beforeGraceEnds])]);
  expect([lines(events).at(-1).type, stopped]).toEqual(["end", undefined]);
});
