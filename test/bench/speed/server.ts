import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { WebSocket } from "ws";
import { Engine } from "../../../src/engine.js";
import { startServer } from "../../../src/server/server.js";
import { fiction } from "../data.js";
import { heap, percentile, report } from "../sections.js";
import { serve } from "./cli.js";

const WORDS_PER_SECOND = 2.5;
const SECONDS = 25;

export async function connect(url: string, query = ""): Promise<WebSocket> {
  const socket = new WebSocket(`${url}v1/stream${query}`);
  await once(socket, "open");
  return socket;
}

/** Sends a message, and waits until all its events have come. */
export function say(socket: WebSocket, text: string): Promise<void> {
  return new Promise((resolve) => {
    const listen = (data: Buffer): void => {
      if (!data.includes('"type":"done"') || data.includes('"final":false')) return;
      socket.off("message", listen);
      resolve();
    };
    socket.on("message", listen).send(JSON.stringify({ type: "text", text }));
  });
}

/** Sends a growing part of a text as an interim result, once a second while it is being spoken. */
async function guessAt(socket: WebSocket, text: string, duration: number): Promise<void> {
  const words = text.split(" ");
  for (let spent = 1000; spent < duration; spent += 1000) {
    await sleep(1000);
    const heard = words.slice(0, Math.ceil((words.length * spent) / duration)).join(" ");
    socket.send(JSON.stringify({ type: "text", text: heard, final: false }));
  }
  await sleep(duration % 1000);
}

/** From a sentence's end to its events, with the server in a process of its own. Each feed starts with 600 words behind it. */
export async function latency(): Promise<void> {
  const { url, child } = await serve();
  const novel = fiction("en", 400_000);
  const sentences = novel.replace(/\s+/g, " ").split(/(?<=[a-z]{3}[.!?]) /);
  const feeds = await Promise.all(
    Array.from({ length: 40 }, async (_, i) => {
      const [socket, own] = [await connect(url, "?input=json&resume=new"), sentences.slice(i * 250 + 50)];
      let history = "";
      while (history.split(" ").length < 600) history += `${own.shift()} `;
      await say(socket, history);
      return { socket, own };
    }),
  );
  const measure = async (
    label: string,
    count: number,
    pace: number,
    seconds: number,
    guesses = false,
  ): Promise<void> => {
    const delays: number[] = [];
    const end = Date.now() + seconds * 1000;
    const speak = async ({ socket, own }: (typeof feeds)[number]): Promise<void> => {
      for (let text = own.shift()!; ; text = own.shift()!) {
        const wait = (1000 * text.split(" ").length) / pace;
        if (Date.now() + wait > end) return;
        await (guesses ? guessAt(socket, text, wait) : sleep(wait));
        const sent = performance.now();
        await say(socket, text);
        delays.push(performance.now() - sent);
      }
    };
    await Promise.all(feeds.slice(0, count).map(speak));
    report(label, { sentences: delays.length, "p50 ms": percentile(delays, 0.5), "p95 ms": percentile(delays, 0.95) });
  };
  await measure("one feed", 1, 200, 8);
  await measure("forty feeds", 40, WORDS_PER_SECOND, SECONDS);
  await measure("ten feeds with interim results", 10, WORDS_PER_SECOND, SECONDS, true);
  await measure("forty feeds with interim results", 40, WORDS_PER_SECOND, SECONDS, true);
  const flood = await connect(url);
  flood.send(novel);
  await measure("forty feeds and a flood", 40, WORDS_PER_SECOND, SECONDS);
  child.kill("SIGKILL");
}

export async function churn(): Promise<void> {
  const engine = new Engine({});
  const server = await startServer(
    engine,
    {},
    { host: "127.0.0.1", port: 0, maxConnections: 256, idleTimeout: 600 },
    pino({ enabled: false }),
  );
  const visit = async (drops: boolean): Promise<void> => {
    const socket = await connect(server.url, "?input=json");
    await say(socket, "Ann lost her hat.");
    socket.send(JSON.stringify(drops ? { type: "text", text: "She found it." } : { type: "end" }));
    if (drops) socket.terminate();
    await once(socket, "close");
  };
  const after = async (connections: number): Promise<Record<string, number>> => {
    for (let done = 0; done < connections; done += 20)
      await Promise.all(Array.from({ length: 20 }, (_, i) => visit(i % 2 === 0)));
    await sleep(2000);
    return { heapMB: heap(), rssMB: process.memoryUsage.rss() / 2 ** 20 };
  };
  report("warm, after 400 connections", await after(400));
  report("after 2,000 more, half of them dropped", await after(2000));
  await server.stop();
  await engine.close();
}
