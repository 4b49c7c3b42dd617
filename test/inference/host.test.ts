/** The library never takes its host down. Each host is a program of its own. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith, ROOT, STORY } from "../support/cli.js";

const OPENING = `
  import { execFileSync } from "node:child_process";
  import { once } from "node:events";
  import { setTimeout as sleep } from "node:timers/promises";
  import { parentPort, Worker } from "node:worker_threads";
  import { createResolver } from "${pathToFileURL(join(ROOT, "dist/index.js")).href}";
  const OPTIONS = { model: "en-fast", workers: 1 };
  const BOOK = ${JSON.stringify(STORY)}.repeat(100);
  const children = () => execFileSync("pgrep", ["-P", String(process.pid)], { encoding: "utf8" }).trim();
  const thread = () => new Worker(new URL("thread.mjs", import.meta.url));
  const working = async () => {
    const stream = (await createResolver(OPTIONS)).stream().end(BOOK);
    await new Promise((resolve) => stream.on("data", ({ type }) => type === "mention" && resolve()));
  };`;

async function host(main: string, inThread = "") {
  const folder = folderWith({ "main.mjs": OPENING + main, "thread.mjs": OPENING + inThread });
  const child = spawn(process.execPath, ["main.mjs"], { cwd: folder });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout: stdout.trim(), stderr, code };
}

function isRunning(pid: string): boolean {
  try {
    return !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test.each([
  ["is terminated", "await worker.terminate();", "", 0],
  ["exits", "await once(worker, 'exit');", "await sleep(300); process.exit();", 0],
  ["throws", "await once(worker, 'error');", "await sleep(300); throw new Error();", 0],
  ["sees the process exit", "process.exit(7);", "", 7],
])("a thread that %s during work leaves the host well, and nothing running", async (_, outside, inside, code) => {
  const result = await host(
    `const worker = thread(); await once(worker, "message"); console.log(children()); ${outside}`,
    `await working(); parentPort.postMessage(0); ${inside}`,
  );
  expect(result).toEqual({ stdout: expect.stringMatching(/^\d+$/), stderr: "", code });
  await vi.waitUntil(() => !isRunning(result.stdout), { timeout: 30_000 });
});

test.each([
  ["during work", "await working();"],
  ["while the runtime loads", "void createResolver(OPTIONS); await sleep(150);"],
])("the main thread may exit %s", async (_, before) => {
  expect(await host(`${before} process.exit(7);`)).toEqual({ stdout: "", stderr: "", code: 7 });
});

test("a thread gets the main thread's result, though its child is killed, and ends with no close()", async () => {
  const resolve = "JSON.stringify(await coref.resolve(BOOK.slice(0, 3000)))";
  const result = await host(
    `const coref = await createResolver(OPTIONS);
     console.log((await once(thread(), "message"))[0] === ${resolve});`,
    `const coref = await createResolver(OPTIONS);
     process.kill(Number(children()), "SIGKILL");
     parentPort.postMessage(${resolve});`,
  );
  expect(result).toEqual({ stdout: "true", stderr: "", code: 0 });
});

test.each([
  ["the runtime cannot load", "process.dlopen = () => { throw new Error('wrong ELF class'); };", /runtime.*wrong ELF/],
  ["no worker can start", "if (!require('worker_threads').isMainThread) throw new Error('no room');", /no room/],
])("if %s, the caller catches an error", async (_, sabotage, message) => {
  const preload = join(folderWith({ "broken.cjs": sabotage }), "broken.cjs");
  const result = await host(
    `process.env.NODE_OPTIONS = ${JSON.stringify(`--require ${preload}`)};
     const coref = await createResolver({ workers: 2 });
     await sleep(1000);
     for (const attempt of [1, 2])
       await coref.resolve("Ann sat.").catch(({ code, message }) => console.log(code, message));
     await coref.close();`,
  );
  expect(result).toEqual({ stdout: expect.stringMatching(/^ERR_WORKER.*\nERR_WORKER/), stderr: "", code: 0 });
  expect(result.stdout).toMatch(message);
});
