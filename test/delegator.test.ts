import { performance } from "node:perf_hooks";
import { Readable } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { LONGEST_DELEGATED, OVERLOAD } from "../src/delegator.js";
import { Engine } from "../src/engine.js";
import { settingsOf } from "../src/options.js";
import { eventStream } from "../src/pipeline.js";
import { GERMAN_STORY, STORY } from "./support/cli.js";

const lines = (texts: string[]) => texts.map((text) => `${JSON.stringify({ text })}\n`);
const opening = lines(Array.from({ length: OVERLOAD.documents }, (_, i) => `Ann sold her ${i} hats.`));

function pool(workers: number, utilization = 1) {
  const load = vi.spyOn(performance, "eventLoopUtilization");
  load.mockReturnValue({ idle: 0, active: OVERLOAD.ms, utilization });
  onTestFinished(() => load.mockRestore());
  const engine = new Engine({ workers, device: "cpu" });
  onTestFinished(() => engine.close());
  const run = vi.spyOn(engine.pool, "run");
  return {
    events: (input: string[], options = {}) =>
      Readable.from(input)
        .pipe(eventStream(engine, settingsOf({ input: "jsonl", ...options })))
        .toArray(),
    delegated: () => run.mock.calls.filter(([{ type }]) => type === "document").length,
  };
}

test("a corpus gives the same events from the main thread as from workers that share their weights", async () => {
  const long = `${STORY}${" ".repeat(LONGEST_DELEGATED)}Nora went home.`;
  const input = [
    ...opening,
    ...lines([STORY, "", GERMAN_STORY, long, "# Notes\n\n**Tom** lost *his* key."]),
    "not JSON\n",
    ...lines(["Bea: I am late.\nCal: You are."]),
  ];
  const [one, two, five] = [pool(1), pool(2), pool(5)];
  const expected = await one.events(input);
  expect(expected.filter(({ type }) => type === "end")).toHaveLength(OVERLOAD.documents + 6);
  expect(await two.events(input)).toEqual(expected);
  expect(await five.events(input)).toEqual(expected);
  expect([one, two, five].map(({ delegated }) => delegated())).toEqual([0, 0, 5]);
}, 120_000);

test("a pool that has served a live feed keeps its workers free of whole documents", async () => {
  const { events, delegated } = pool(5);
  await events(["Ann sat down. "], { input: "text", live: true });
  await events([...opening, ...opening]);
  expect(delegated()).toBe(0);
});

test("a main thread that keeps up delegates nothing", async () => {
  const { events, delegated } = pool(5, 0.5);
  await events([...opening, ...opening]);
  expect(delegated()).toBe(0);
});
