import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { pino } from "pino";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Engine } from "../../src/engine.js";
import { Backlog } from "../../src/server/backlog.js";
import { startServer } from "../../src/server/server.js";
import { GERMAN_STORY, STORY } from "../support/cli.js";
import { expectContract } from "../support/contract.js";

const engine = new Engine({ workers: 1 });
afterAll(() => engine.close());

const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 2 });

async function serve(options = {}, stream = { model: "en-fast" }) {
  const defaults = { host: "127.0.0.1", port: 0, maxConnections: 8, idleTimeout: 60 };
  const server = await startServer(engine, stream, { ...defaults, ...options }, pino({ enabled: false }));
  onTestFinished(() => server.stop());
  return server;
}

async function connect({ url }, query) {
  const socket = new WebSocket(`${url}v1/stream?${query}`);
  const frames: string[] = [];
  socket.on("message", (data: Buffer) => frames.push(data.toString()));
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  const events = () => frames.filter((frame) => frame.startsWith("{")).map((frame) => JSON.parse(frame));
  const send = (message) => socket.send(JSON.stringify(message));
  /** Sends a text, and returns the events up to its `done`. */
  const say = async (text, more = {}) => {
    const before = events().length;
    send({ type: "text", text, ...more });
    await until(() =>
      events()
        .slice(before)
        .some(({ type }) => type === "done"),
    );
    return events().slice(before);
  };
  return { socket, frames, events, closed, send, say };
}

describe("an interim result", () => {
  test("is answered with the document's entities, and leaves no trace in it", async () => {
    const { events, closed, send, say } = await connect(await serve(), "input=json&classes=person");
    const sarah = (await say("Sarah Johnson came in.", { id: 1 })).find(({ type }) => type === "mention").entity;
    expect(await say("She met Mike", { id: 2, final: false })).toMatchObject([
      {
        type: "interim",
        id: 2,
        mentions: [
          { text: "She", start: 23, end: 26, entity: sarah, name: "Sarah Johnson" },
          { text: "Mike", entity: null, name: "Mike" },
        ],
      },
      { type: "done", id: 2, final: false, start: 23 },
    ]);
    await say("She met Michael.", { id: 2, final: true });
    send({ type: "end" });
    await closed;
    expectContract(events(), "Sarah Johnson came in.\nShe met Michael.\n");
    expect(
      events()
        .filter(({ final }) => final)
        .map(({ name }) => name),
    ).toEqual(["Sarah Johnson", "Michael"]);
  });

  test("may come first, and knows a name from long before", async () => {
    const { say, send } = await connect(await serve({}, {}), "input=json&classes=person");
    expect((await say("Nora Quill", { final: false })).at(-2)).toMatchObject({ mentions: [{ text: "Nora Quill" }] });
    const nora = (await say("Nora Quill left.")).find(({ type }) => type === "mention").entity;
    await say("The rain fell on the roofs of the town. ".repeat(12));
    expect((await say("Then Nora Quill came", { final: false })).at(-2).mentions).toMatchObject([{ entity: nora }]);
    send({ type: "end" });
  });

  test("is skipped once a later one has come, but each message has its done, in order", async () => {
    const { events, send, closed } = await connect(await serve(), "input=json");
    const words = "Sarah Johnson called Michael Thompson and thanked him for the flowers".split(" ");
    for (const at of words.keys())
      send({ type: "text", id: "a", text: words.slice(0, at + 1).join(" "), final: false });
    await until(() => events().filter(({ type }) => type === "done").length === words.length);
    const answers = events().filter(({ type }) => type === "interim");
    expect(answers.length).toBeLessThan(words.length);
    expect(answers.at(-1).mentions.at(-1).text).toBe("the flowers");
    send({ type: "end" });
    expect(await closed).toBe(1000);
  });

  test("comes resolved in the text format", async () => {
    const { say, send } = await connect(await serve(), "input=json&format=text");
    await say("Tom lost the keys.");
    expect((await say("He looked for", { final: false }))[0].resolved).toBe("Tom looked for\n");
    send({ type: "end" });
  });
});

test.each(["text", "edits", "script", "json", "cast"])(
  "%s sends done after what it has for a message",
  async (format) => {
    const { frames, say, send } = await connect(await serve(), `input=json&format=${format}`);
    expect((await say("Tom lost his keys.", { id: 7 })).at(-1)).toEqual({
      type: "done",
      doc: "stream",
      id: 7,
      start: 0,
    });
    expect(frames.join("").includes("Tom")).toBe(!["json", "cast"].includes(format));
    send({ type: "end" });
  },
);

test("a slow speaker's names stay whole", async () => {
  const { socket, events } = await connect(await serve(), "classes=person");
  for (const word of ["Sarah", "Johnson", "called", "Michael", "Thompson."]) {
    socket.send(word);
    await sleep(word.endsWith(".") ? 0 : 1700);
  }
  await until(() => events().some(({ text }) => text?.includes("Thompson")));
  expect(events().flatMap(({ text }) => text ?? [])).toEqual(["Sarah Johnson", "Michael Thompson"]);
  socket.close();
});

describe("a feed's language", () => {
  test("is not decided by a slow speaker's first words", async () => {
    const { socket, events } = await connect(await serve({}, {}), "classes=person");
    socket.send("Dr.");
    await sleep(1700);
    socket.send("Weber kam spät, und er war müde.");
    expect(await until(() => events().find(({ type }) => type === "mention"))).toMatchObject({ text: "Dr. Weber" });
    expect(events()[0].lang).toBe("de");
    socket.close();
  });

  test("is refused for one French sentence", async () => {
    const { socket, events, closed } = await connect(await serve({}, {}), "");
    socket.send("Jean est allé au marché avec son frère.");
    expect([await closed, events()[0].code]).toEqual([1008, "ERR_LANGUAGE"]);
  });

  test("brings a warning if the first words misled", async () => {
    const { say, send } = await connect(await serve({}, {}), "input=json");
    await say("Thank you.");
    expect(await say(GERMAN_STORY)).toContainEqual(expect.objectContaining({ type: "warning", code: "ERR_LANGUAGE" }));
    send({ type: "end" });
  });
});

describe("a resumable feed", () => {
  const messages = [
    ...STORY.repeat(2)
      .split(/(?<=[.”])\s+/)
      .map((text, id) => ({ type: "text", text, id })),
    { type: "end" },
  ];

  /** Each connection sends a few messages, takes a few frames, and is then cut with the rest under way. */
  async function feed(server, cuts) {
    const taken: string[] = [];
    let token = "new";
    for (const [sends, takes] of [...cuts, [Infinity, Infinity]]) {
      const { socket, frames, closed, send } = await connect(server, `input=json&resume=${token}&seen=${taken.length}`);
      await until(() => frames.length > 0);
      const { resume, received } = JSON.parse(frames[0]!);
      token = resume;
      messages.slice(received, received + sends).forEach(send);
      if (takes === Infinity) expect(await closed).toBe(1000);
      else await sleep(takes * 5);
      taken.push(...frames.slice(1, 1 + takes));
      socket.terminate();
    }
    return taken;
  }

  test("that is cut at random 20 times gives the events of an uncut one", async () => {
    const server = await serve({ maxConnections: 1 });
    const whole = await feed(server, []);
    await until(async () => (await (await fetch(`${server.url}metrics`)).text()).includes("coref_open_documents 0"));
    const cuts = await fc.sample(fc.tuple(fc.nat(2), fc.nat(12)), { numRuns: 20 });
    expect(whole.filter((frame) => frame.includes('"final":true')).length).toBeGreaterThan(3);
    expect(await feed(server, cuts)).toEqual(whole);
  });

  test("keeps its last events for a client that was cut off after sending end", async () => {
    const server = await serve();
    const first = await connect(server, "input=json&resume=new");
    await until(() => first.frames.length > 0);
    first.socket.pause();
    first.send({ type: "text", text: "Ann came home." });
    first.send({ type: "end" });
    await sleep(500);
    first.socket.terminate();
    const second = await connect(server, `resume=${first.events()[0].resume}&seen=0`);
    expect(await second.closed).toBe(1000);
    expectContract(second.events().slice(1), "Ann came home.\n");
  });

  test("needs its own token, waits only so long, and is one of only so many", async () => {
    const server = await serve({ resumeTimeout: 0.5, maxResumable: 1 });
    const first = await connect(server, "resume=new");
    const { resume, seconds } = await until(() => first.events()[0]);
    expect([resume.length, seconds]).toEqual([32, 0.5]);
    const codeFor = async (query) => (await connect(server, query)).closed;
    expect([
      await codeFor("resume=new"),
      await codeFor("resume=guess&seen=0"),
      await codeFor(`resume=${resume}&seen=99`),
    ]).toEqual([1013, 4404, 1008]);
    first.socket.terminate();
    await until(async () => (await (await fetch(`${server.url}metrics`)).text()).includes("coref_open_documents 0"));
    expect(await codeFor(`resume=${resume}&seen=0`)).toBe(4404);
    const next = await connect(server, "resume=new");
    expect((await until(() => next.events()[0])).resume).not.toBe(resume);
    next.socket.close(1000);
  });

  test("that is waiting does not hold up a shutdown", async () => {
    const server = await serve({ resumeTimeout: 600, idleTimeout: 600 });
    const { socket, frames, closed } = await connect(server, "resume=new");
    await until(() => frames.length > 0);
    socket.terminate();
    await closed;
    await sleep(100);
    expect(await Promise.race([server.stop(), sleep(20_000, "still waiting", { ref: false })])).toBeUndefined();
  });
});

test("a backlog keeps what is unconfirmed, and lets the rest go", () => {
  const backlog = new Backlog();
  const add = (count) => Array.from({ length: count }, () => backlog.add("x".repeat(100_000)));
  add(50);
  expect(backlog.after(0)).toHaveLength(50);
  backlog.confirm(30);
  add(1);
  expect([backlog.after(29), backlog.after(30)?.length]).toEqual([undefined, 21]);
  add(200);
  expect(backlog.after(30)).toBeUndefined();
});
