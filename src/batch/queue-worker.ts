import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import type { Engine } from "../engine.js";
import { sweep } from "./folder.js";
import { runJob, type Job, type Outcome } from "./job.js";
import { ATTEMPTS, connect, QUEUE, type Tell } from "./redis.js";

/** A job whose worker has been silent this long goes to another. */
const LOCK_MS = 10_000;
/** How long a worker that is stopping waits to hand in its outcomes. The batch finds the results without them. */
const FAREWELL_MS = 3000;
/** Failures that may be one machine's, so that another try is worth while. */
const PASSING = new Set(["ERR_FILE", "ERR_MODEL", "ERR_WORKER", "ERR_CLOSED"]);

/** Returns a function that finishes the running jobs and takes no more. The process must then exit by itself. */
export async function startWorker(url: string, engine: Engine, tell: Tell): Promise<() => Promise<void>> {
  const { connection, complain } = await connect(url, { maxRetriesPerRequest: null }, tell);
  const running = new Set<Promise<Outcome>>();
  const work = async (job: Job): Promise<Outcome> => {
    tell(`Working on ${job.name}.`);
    await sweep(job.out);
    const outcome = await runJob(engine, job);
    const [problem] = outcome.problems;
    if (outcome.status === "failed" && PASSING.has(problem!.code)) throw new Error(problem!.message);
    return outcome;
  };
  const process = ({ data }: { data: Job }): Promise<Outcome> => {
    const outcome = work(data).finally(() => running.delete(outcome));
    running.add(outcome);
    return outcome;
  };
  const worker = new Worker<Job, Outcome>(QUEUE, process, {
    connection,
    concurrency: 2,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 2,
    maxStalledCount: ATTEMPTS - 1,
  }).on("error", complain);
  return async () => {
    const closed = worker.close().catch(complain);
    await Promise.allSettled(running);
    await Promise.race([closed, sleep(FAREWELL_MS)]);
    // One that was being fetched may have begun since.
    await Promise.allSettled(running);
  };
}
