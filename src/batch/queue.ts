import { Queue, QueueEvents, Worker } from "bullmq";
import { Redis } from "ioredis";
import type { Engine } from "../engine.js";
import { CorefError, messageOf } from "../errors.js";
import { refuse } from "../options.js";
import { runJob, type Job, type Outcome } from "./job.js";
import { digest } from "./receipt.js";

const QUEUE = "coref-stream";
const ATTEMPTS = 3;
/** A job whose worker has been silent this long goes to another. */
const LOCK_MS = 10_000;
/** Failures that may be one machine's, so that another try is worth while. */
const PASSING = new Set(["ERR_FILE", "ERR_MODEL", "ERR_WORKER", "ERR_CLOSED"]);

type Tell = (message: string) => void;

/** Fails at once if the server is not there. A connection that drops later is tried again without end. */
async function connect(url: string, tell: Tell): Promise<Redis> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) refuse("queue", "must be a URL such as redis://localhost:6379");
  const { host } = new URL(url);
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: unknown;
  redis.on("error", (error) => (cause = error));
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    throw new CorefError("ERR_QUEUE", `Cannot reach Redis at ${host}: ${messageOf(cause ?? error)}.`);
  }
  const warn = (): void => {
    tell(`Lost Redis at ${host}. Waiting for it.`);
    redis.once("ready", () => redis.once("reconnecting", warn));
  };
  return redis.once("reconnecting", warn);
}

/** Queues the jobs and waits for their outcomes. A job that an interrupted run left in the queue is not added twice. */
export async function runQueued(
  url: string,
  jobs: readonly Job[],
  report: (job: Job, outcome: Outcome) => void,
  tell: Tell,
): Promise<void> {
  const connection = await connect(url, tell);
  const queue = new Queue<Job, Outcome>(QUEUE, { connection }).on("error", () => {});
  const [latest] = await connection.xrevrange(queue.toKey("events"), "+", "-", "COUNT", 1);
  const events = new QueueEvents(QUEUE, { connection, lastEventId: latest?.[0] ?? "0" }).on("error", () => {});
  const open = new Map(jobs.map((job) => [`job-${digest(job)}`, job]));
  try {
    const finished = new Promise<void>((resolve) => {
      const settle = (id: string, outcomeFor: (job: Job) => Outcome): void => {
        const job = open.get(id);
        if (open.delete(id)) report(job!, outcomeFor(job!));
        if (open.size === 0) resolve();
      };
      events.on("completed", ({ jobId, returnvalue }) => settle(jobId, () => returnvalue as unknown as Outcome));
      events.on("failed", ({ jobId, failedReason }) =>
        settle(jobId, ({ name }) => ({
          status: "failed",
          problem: { code: "ERR_QUEUE", message: `Gave up on ${name} after ${ATTEMPTS} tries: ${failedReason}` },
        })),
      );
      if (open.size === 0) resolve();
    });
    const options = { attempts: ATTEMPTS, backoff: 1000, removeOnComplete: true, removeOnFail: true };
    await queue.addBulk([...open].map(([jobId, data]) => ({ name: "resolve", data, opts: { ...options, jobId } })));
    if ((await queue.getWorkersCount()) === 0)
      tell("No worker is running yet. Start some with: coref-stream worker --queue URL");
    await finished;
  } finally {
    await Promise.all([events.close(), queue.close()]);
    connection.disconnect();
  }
}

/** Returns a function that finishes the running jobs and stops. */
export async function startWorker(url: string, engine: Engine, tell: Tell): Promise<() => Promise<void>> {
  const connection = await connect(url, tell);
  const process = async ({ data }: { data: Job }): Promise<Outcome> => {
    tell(`Working on ${data.name}.`);
    const outcome = await runJob(engine, data);
    if (outcome.status === "failed" && PASSING.has(outcome.problem!.code)) throw new Error(outcome.problem!.message);
    return outcome;
  };
  const options = {
    connection,
    concurrency: 2,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 2,
    maxStalledCount: ATTEMPTS - 1,
  };
  const worker = new Worker<Job, Outcome>(QUEUE, process, options).on("error", () => {});
  return async () => {
    await worker.close();
    connection.disconnect();
  };
}
