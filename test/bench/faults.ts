/** Kills a batch, a worker or Redis at seeded moments, and compares what comes of it with a clean run. Needs redis-server. */
import assert from "node:assert/strict";
import { spawn, type ChildProcess } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { contents } from "../support/batch.js";
import { hasEnded, killed, OwnRedis } from "./redis.js";
import { report } from "./sections.js";

const ROOT = join(import.meta.dirname, "../..");
const SEED = 20_270_102;
const INPUTS = 8;
const FORMATS = ["events", "cast", "text"];
/** A round that takes longer has hung. */
const ROUND_MS = 100_000;

const Fault = fc.record({
  victim: fc.constantFrom("batch", "worker", "redis"),
  /** It strikes when this many results are there, and this much later. */
  results: fc.nat((INPUTS - 3) * FORMATS.length),
  delayMs: fc.nat(40),
  downMs: fc.nat(1500),
});
const Round = fc.record({
  isQueued: fc.constantFrom(true, true, true, false),
  faults: fc.array(Fault, { minLength: 1, maxLength: 2 }),
});
type Round = typeof Round extends fc.Arbitrary<infer Value> ? Value : never;
type Kills = Record<Round["faults"][number]["victim"], number>;

class Rig {
  readonly folder = mkdtempSync(join(tmpdir(), "coref-faults-"));
  readonly children: ChildProcess[] = [];
  readonly kills: Kills = { batch: 0, worker: 0, redis: 0 };
  log = "";
  worker: ChildProcess;

  constructor(readonly redis: OwnRedis) {
    const paragraphs = readFileSync(join(ROOT, "samples/harbour.txt"), "utf8").split("\n\n");
    mkdirSync(join(this.folder, "in"));
    for (let i = 0; i < INPUTS; i++) {
      const some = paragraphs.slice(i % 4, 6 + i);
      if (i % 4 === 3) this.#write(`${i}.jsonl`, some.map((text) => `${JSON.stringify({ text })}\n`).join(""));
      else this.#write(`${i}.txt`, some.join("\n\n"));
    }
    this.worker = this.startWorker();
  }

  startWorker(): ChildProcess {
    return this.#start("worker", "--queue", this.redis.url);
  }

  startBatch(out: string, isQueued: boolean): ChildProcess {
    const queue = isQueued ? ["--queue", this.redis.url] : [];
    return this.#start("batch", "in", "--out", out, "--format", FORMATS.join(), "--model", "en-fast", ...queue);
  }

  results(out: string): Record<string, string> {
    return existsSync(join(this.folder, out)) ? contents(this.folder, out) : {};
  }

  #write(name: string, text: string): void {
    writeFileSync(join(this.folder, "in", name), text);
  }

  #start(...args: string[]): ChildProcess {
    const child = spawn(process.execPath, [join(ROOT, "bin/coref-stream.js"), ...args, "--workers", "1"], {
      cwd: this.folder,
    });
    child.stderr.on("data", (chunk: Buffer) => (this.log += `${args[0]}: ${chunk.toString()}`));
    this.children.push(child);
    return child;
  }
}

/** What was killed, or found no Redis at its start, is started again. Everything else must recover by itself. */
async function play(
  rig: Rig,
  out: string,
  { isQueued, faults }: Round,
  clean: Record<string, string>,
): Promise<Record<string, string>> {
  const deadline = Date.now() + ROUND_MS;
  const until = async (check: () => boolean): Promise<void> => {
    for (; !check(); await sleep(15)) {
      assert(Date.now() < deadline, `${out} hangs.\n${rig.log}`);
      if (rig.worker.exitCode === null) continue;
      assert.match(rig.log, /worker: .*Cannot reach Redis/);
      rig.worker = rig.startWorker();
    }
  };
  rig.log = "";
  let batch = rig.startBatch(out, isQueued);
  for (const { victim: drawn, results, delayMs, downMs } of faults.toSorted((a, b) => a.results - b.results)) {
    const victim = isQueued ? drawn : "batch";
    const isDue = (): boolean => existsSync(join(rig.folder, out)) && Object.keys(rig.results(out)).length >= results;
    await until(() => hasEnded(batch) || isDue());
    await sleep(delayMs);
    if (hasEnded(batch)) break;
    rig.kills[victim]++;
    await killed({ batch, worker: rig.worker, redis: rig.redis.process }[victim]);
    for (const [name, text] of Object.entries(rig.results(out)))
      assert.equal(text, clean[name], `${out}/${name} is not whole.`);
    await sleep(downMs);
    if (victim === "redis") await rig.redis.restart();
    else if (victim === "worker") rig.worker = rig.startWorker();
    else batch = rig.startBatch(out, isQueued);
  }
  await until(() => hasEnded(batch));
  if (batch.exitCode !== 0 && /batch: .*Cannot (?:reach|use) Redis/.test(rig.log))
    batch = rig.startBatch(out, isQueued);
  await until(() => hasEnded(batch));
  assert.equal(batch.exitCode, 0, `${out} failed.\n${rig.log}`);
  return rig.results(out);
}

export async function faultRun(rounds: number, seed = SEED): Promise<Kills> {
  const rig = new Rig(await OwnRedis.start());
  try {
    const clean = await play(rig, "clean", { isQueued: false, faults: [] }, {});
    assert.equal(Object.keys(clean).length, INPUTS * FORMATS.length + 1);
    for (const [i, round] of (await fc.sample(fc.noBias(Round), { numRuns: rounds, seed })).entries()) {
      const out = `round-${i + 1}`;
      assert.deepEqual(await play(rig, out, round, clean), clean, `${out} differs from a clean run.\n${rig.log}`);
    }
    return rig.kills;
  } finally {
    await Promise.all([rig.redis.kill(), ...rig.children.map(killed)]);
    rmSync(rig.folder, { recursive: true, force: true });
  }
}

export async function faults(): Promise<void> {
  const rounds = 50;
  const { batch, worker, redis } = await faultRun(rounds);
  report("Identical to a clean run", {
    rounds,
    "batches killed": batch,
    "workers killed": worker,
    "Redis killed": redis,
  });
}
