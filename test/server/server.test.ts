import { once } from "node:events";
import { get } from "node:http";
import { pino } from "pino";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Engine } from "../../src/engine.js";
import { MAX_FRAME_BYTES, startServer } from "../../src/server/server.js";
import { lines, run, seen, start, STORY } from "../support/cli.js";
import { expectContract } from "../support/contract.js";
import { clusters } from "../support/script.js";

const engine = new Engine({ workers: 1 });
afterAll(() => engine.close());

async function serve(options = {}) {
  const logged: string[] = [];
  const log = pino({}, { write: (line) => void logged.push(line) });
  const server = await startServer(
    engine,
    {},
    { host: "127.0.0.1", port: 0, maxConnections: 8, idleTimeout: 60, ...options },
    log,
  );
  onTestFinished(() => server.stop());
  return { url: server.url, logged };
}

async function connect(url, query = "", options = {}) {
  const socket = new WebSocket(`${url}v1/stream${query}`, options);
  const events = [] as Record<string, never>[];
  socket.on("message", (data) => events.push(JSON.parse((data as Buffer).toString())));
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  return { socket, events, closed, send: (message) => socket.send(JSON.stringify(message)) };
}

const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 10 });

describe("/v1/stream", () => {
  test("answers each sentence, and a frame's end is a word boundary", async () => {
    const { socket, events } = await connect((await serve()).url, "?classes=person");
    for (const frame of ["Margaret", "Hale came home.", "She was tired."]) socket.send(frame);
    await until(() => events.some(({ text }) => text === "She"));
    expect(events.filter(({ type }) => type === "mention")).toMatchObject([
      { text: "Margaret Hale", start: 0, entity: 0 },
      { start: 25, entity: 0 },
    ]);
  });

  test("takes speakers, a cast and ids as JSON, and outlives a malformed message", async () => {
    const { url, logged } = await serve();
    const { socket, events, send, closed } = await connect(url, "?input=json&lang=en&classes=person");
    send({ type: "cast", characters: [{ name: "Dana Reyes", aliases: ["Dana"] }] });
    send({ type: "text", speaker: "Dana", text: "i sent the report", id: 1 });
    socket.send("{oops");
    send({ type: "text", speaker: "Lee", text: "i will thank you later", id: "two" });
    send({ type: "end" });
    expect(await closed).toBe(1000);
    expectContract(events, "i sent the report\ni will thank you later\n");
    expect(clusters(events)).toEqual(["i, you", "i"]);
    expect(events.filter(({ type }) => type === "done" || type === "error")).toMatchObject([
      { id: 1, start: 0 },
      { code: "ERR_SYNTAX" },
      { id: "two", start: 18 },
    ]);
    expect(events.filter(({ final }) => final).map(({ name }) => name)).toEqual(["Dana Reyes", "Lee"]);
    expect(logged.join()).not.toMatch(/report|Dana|oops/);
  });

  test.each([
    [1009, "", (socket) => socket.send("x".repeat(MAX_FRAME_BYTES + 1))],
    [1003, "", (socket) => socket.send(Buffer.of(1))],
    [1008, "?model=/tmp", () => {}],
    [4408, "", () => {}],
  ])("closes with %i", async (code, query, act) => {
    const { socket, closed } = await connect((await serve({ idleTimeout: code === 4408 ? 0.2 : 60 })).url, query);
    act(socket);
    expect(await closed).toBe(code);
  });

  test("limits connections, and frees one that is dropped", async () => {
    const { url } = await serve({ maxConnections: 1 });
    const first = await connect(url);
    first.socket.send(STORY);
    expect(await (await connect(url)).closed).toBe(1013);
    first.socket.terminate();
    await until(async () => (await (await fetch(`${url}metrics`)).text()).includes("coref_open_documents 0"));
  });

  test("drops the work of a client that leaves while it is not being read", async () => {
    const { url } = await serve();
    const { socket } = await connect(url, "?format=json");
    for (let i = 0; i < 12; i++) socket.send(STORY.repeat(1000));
    await until(() => engine.pool.waiting > 0);
    socket.terminate();
    await until(async () => (await (await fetch(`${url}metrics`)).text()).includes("coref_open_documents 0"));
  });

  test("a pasted novel does not starve a live feed", async () => {
    const { url } = await serve();
    const [flood, live] = [await connect(url), await connect(url)];
    flood.socket.send(`${STORY.repeat(300)}Zebedee left.\n`);
    await until(() => flood.events.length > 1);
    live.socket.send("Ann came home.");
    await until(() => live.events.some(({ type }) => type === "mention"));
    expect(flood.events.filter(({ type }) => type === "section").length).toBeLessThan(100);
    flood.socket.terminate();
  });
});

describe("HTTP", () => {
  test("streams a body to a result, and explains a bad one", async () => {
    const { url } = await serve();
    const post = (query, body) => fetch(`${url}v1/resolve${query}`, { method: "POST", body });
    expectContract(lines(await (await post("", STORY)).text()), STORY);
    expect(await (await post("?format=text", "Tom lost his keys.")).text()).toBe("Tom lost Tom's keys.");
    const bad = await post("", Buffer.from("caf\xe9 noir", "latin1"));
    expect([bad.status, (await bad.json()).error.code]).toEqual([400, "ERR_ENCODING"]);
    expect(await (await fetch(`${url}healthz`)).text()).toBe("ok\n");
    expect(await (await fetch(`${url}metrics`)).text()).toContain(
      'coref_documents_total{protocol="http",outcome="ok"} 2',
    );
  });

  test("refuses foreign Hosts and Origins, and a missing token", async () => {
    const { url } = await serve({ token: "secret", allowOrigin: ["https://friend.test"] });
    const status = async (path, headers = {}) =>
      (await once(get(url + path, { headers, agent: false }), "response"))[0].resume().statusCode;
    expect([
      await status("healthz", { host: "evil.test" }),
      await status("healthz", { origin: "https://evil.test" }),
      await status("healthz", { origin: "https://friend.test" }),
    ]).toEqual([403, 403, 200]);
    expect([
      await status("metrics"),
      await status("metrics?token=wrong"),
      await status("metrics", { authorization: "Bearer secret" }),
    ]).toEqual([401, 401, 200]);
    await expect(connect(url, "?token=secret", { origin: "https://evil.test" })).rejects.toThrow("403");
    await expect(connect(url)).rejects.toThrow("401");
  });
});

test("binding beyond loopback needs a token", async () => {
  expect(await run(["serve", "--host", "0.0.0.0"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--token"),
  });
});

test("SIGTERM finishes open documents, then exits", async () => {
  const child = start(["serve", "--port", "0", "--workers", "1"]);
  const { socket, events, closed } = await connect(lines(await seen(child.stderr, /listening.*\n/))[0].url);
  socket.send("Ann came home. Then Tom");
  await until(() => events.length > 1);
  child.kill("SIGTERM");
  expect(await Promise.all([closed, once(child, "exit")])).toEqual([1001, [0, null]]);
  expectContract(events, "Ann came home. Then Tom ");
  expect(events.some(({ text }) => text === "Tom")).toBe(true);
});
