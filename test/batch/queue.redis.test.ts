import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { contents } from "../support/batch.js";
import { folderWith, run, seen, start, STORY } from "../support/cli.js";

async function startRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""], { cwd: tmpdir() });
  onTestFinished(() => void server.kill());
  await Promise.race([seen(server.stdout, /Ready to accept/), once(server, "exit")]);
  return { server, url: `redis://127.0.0.1:${port}` };
}

test("with one of two workers killed mid-job, the results are those of a plain run", async () => {
  const { url } = await startRedis();
  const folder = folderWith(Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`in/${n}.txt`, STORY.repeat(n + 3)])));
  const batch = (out, ...more) =>
    run(["batch", "in", "--out", out, "--format", "events,cast,network", ...more], "", folder);
  const doomed = start(["worker", "--queue", url, "--workers", "1"]);
  const queued = batch("queued", "--queue", url);
  await seen(doomed.stderr, /Working on/);
  const survivor = start(["worker", "--queue", url, "--workers", "1"]);
  const tookOver = seen(survivor.stderr, /Working on 1.txt/);
  doomed.kill("SIGKILL");

  expect(await queued).toMatchObject({ code: 0 });
  await tookOver;
  await batch("plain");
  expect(contents(folder, "queued")).toEqual(contents(folder, "plain"));
  survivor.kill("SIGTERM");
  expect(await once(survivor, "exit")).toEqual([0, null]);
});

test("a job that always fails is given up and reported", async () => {
  const { url } = await startRedis();
  const folder = folderWith({ "good.txt": "Ann sat." });
  start(["worker", "--queue", url, "--workers", "1"]);
  const { code, stderr } = await run(["batch", "good.txt", "gone.txt", "--out", "out", "--queue", url], "", folder);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/Gave up on gone.txt after 3 tries[^]*1 resolved, 0 already done, 1 failed/),
  ]);
});

test("a server that is not there is a clear error, with no password in it", async () => {
  const { server, url } = await startRedis();
  server.kill();
  await once(server, "exit");
  const { code, stderr } = await run(["worker", "--queue", url.replace("//", "//:hunter2@")]);
  expect([code, stderr.includes("hunter2"), stderr]).toEqual([1, false, expect.stringContaining("ERR_QUEUE")]);
});
