import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { openQueue, PATIENCE } from "../../src/batch/queue.js";
import { faultRun } from "../bench/faults.js";
import { OwnRedis } from "../bench/redis.js";
import { contents } from "../support/batch.js";
import { folderWith, run, seen, start, STORY } from "../support/cli.js";
import { batchIn, QUICK } from "./support.js";

async function rig(files = { "in/1.txt": "Ann sat.", "in/2.txt": "Tom ran." } as Record<string, string>) {
  const redis = await OwnRedis.start();
  onTestFinished(() => redis.kill());
  const folder = folderWith(files);
  const { url } = redis;
  return {
    redis,
    folder,
    worker: () => start(["worker", "--queue", url, "--workers", "1"]),
    queued: () => {
      const child = start(["batch", "in", "--out", "out", "--format", "events,cast", ...QUICK, "--queue", url], folder);
      return { child, exited: once(child, "exit"), says: (pattern) => seen(child.stderr, pattern) };
    },
    command: async (name: string, ...args: string[]) => {
      const client = new Redis(url);
      await client.call(name, ...args).finally(() => client.disconnect());
    },
    expectPlainResults: async () => {
      await batchIn(folder)("in --out plain --format events,cast");
      expect(contents(folder, "out")).toEqual(contents(folder, "plain"));
    },
  };
}

test("the job of a worker that is killed goes to another", async () => {
  const { worker, queued, expectPlainResults } = await rig({ "in/1.txt": STORY.repeat(6), "in/2.txt": STORY });
  const [doomed, batch] = [worker(), queued()];
  await seen(doomed.stderr, /Working on 1.txt/);
  doomed.kill("SIGKILL");
  const survivor = worker();
  await seen(survivor.stderr, /Working on 1.txt/);
  expect(await batch.exited).toEqual([0, null]);
  await expectPlainResults();
  survivor.kill("SIGTERM");
  expect(await once(survivor, "exit")).toEqual([0, null]);
});

test.each([
  ["restarts empty", ({ redis }) => redis.kill().then(() => redis.restart())],
  ["is flushed", ({ command }) => command("FLUSHALL")],
  ["evicts the list of waiting jobs", ({ command }) => command("DEL", "bull:coref-stream:wait")],
])("if Redis %s, the lost jobs are added again", async (_, lose) => {
  const all = await rig();
  const batch = all.queued();
  await batch.says(/No worker/);
  await Promise.all([lose(all), batch.says(/had lost 2 of the jobs/)]);
  all.worker();
  expect(await batch.exited).toEqual([0, null]);
  await all.expectPlainResults();
});

test.each([
  ["its events are trimmed", ({ command }) => command("XTRIM", "bull:coref-stream:events", "MAXLEN", "0")],
  ["Redis goes for good", ({ redis }) => redis.kill()],
])("a batch that slept through the work ends, though %s", async (_, lose) => {
  const all = await rig();
  const batch = all.queued();
  await batch.says(/No worker/);
  batch.child.kill("SIGSTOP");
  const worker = all.worker();
  await seen(worker.stderr, /Working[^]*Working/);
  await once((worker.kill("SIGTERM"), worker), "exit");
  await lose(all);
  batch.child.kill("SIGCONT");
  await batch.says(/2 resolved, 0 already done, 0 failed/);
  expect(await batch.exited).toEqual([0, null]);
});

test("an error of the queue is told, and the batch goes on once it has passed", async () => {
  const { queued, worker, command } = await rig();
  await command("SET", "bull:coref-stream:wait", "not a list");
  const [batch, working] = [queued(), worker()];
  await Promise.all([batch.says(/reports: .*WRONGTYPE/), seen(working.stderr, /reports: .*WRONGTYPE/)]);
  await command("FLUSHALL");
  expect(await batch.exited).toEqual([0, null]);
});

test.each([
  ["dead", ({ redis }) => redis.kill()],
  ["frozen", ({ redis }) => redis.process.kill("SIGSTOP")],
  ["full", ({ command }) => command("CONFIG", "SET", "maxmemory", "1")],
])("a batch gives up on a Redis that stays %s", async (_, spoil) => {
  const all = await rig();
  const { redis, folder } = all;
  const runQueued = await openQueue(redis.url, () => {}, { ...PATIENCE, commandMs: 500, outageMs: 1000 });
  await spoil(all);
  const job = { path: join(folder, "in/1.txt"), name: "1.txt", out: folder, request: { stream: {}, output: {} } };
  await expect(runQueued([job as never], () => {})).rejects.toMatchObject({ code: "ERR_QUEUE" });
});

test("a worker finishes its job and stops on SIGTERM while Redis is away", async () => {
  const { redis, folder, worker, queued } = await rig({ "in/1.txt": STORY.repeat(4) });
  const batch = queued();
  await batch.says(/No worker/);
  const working = worker();
  await seen(working.stderr, /Working on/);
  await redis.kill();
  working.kill("SIGTERM");
  expect(await Promise.all([once(working, "exit"), batch.exited])).toEqual([
    [0, null],
    [0, null],
  ]);
  expect(existsSync(join(folder, "out/1.txt.cast.csv"))).toBe(true);
});

test("a job that always fails is given up and reported, and a pipe reaches the workers", async () => {
  const { redis, folder, worker } = await rig();
  worker();
  const { code, stderr } = await batchIn(folder)(`- gone.txt --out out --format text --queue ${redis.url}`, "Ann sat.");
  expect([code, stderr, contents(folder, "out")["stdin.resolved.txt"]]).toEqual([
    1,
    expect.stringMatching(/Gave up on gone.txt after 3 tries[^]*1 resolved, 0 already done, 1 failed/),
    "Ann sat.",
  ]);
});

test("a server that is not there is a clear error, with no password in it", async () => {
  const { redis } = await rig();
  await redis.kill();
  const { code, stderr } = await run(["worker", "--queue", redis.url.replace("//", "//:hunter2@")]);
  expect([code, stderr.includes("hunter2"), stderr]).toEqual([1, false, expect.stringContaining("ERR_QUEUE")]);
});

test("a few rounds of the fault run give a clean run's results", { timeout: 400_000 }, async () => {
  const { batch, worker, redis } = await faultRun(3);
  expect(batch + worker + redis).toBeGreaterThanOrEqual(3);
});
