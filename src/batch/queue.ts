/**
 * The batch's end of the queue. It trusts no event and no memory of Redis's: it asks again and again what the queue
 * holds, and a job that is neither there nor finished in the output folder is added.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, type JobsOptions } from "bullmq";
import { CorefError, messageOf } from "../errors.js";
import { digest } from "./folder.js";
import { outcomeIfDone, type Job, type Outcome, type Report, type Run } from "./job.js";
import { ATTEMPTS, connect, QUEUE, type Link, type Tell } from "./redis.js";

export const PATIENCE = {
  /** How often outcomes are collected, and how often lost jobs are looked for. */
  collectMs: 200,
  reconcileMs: 2000,
  /** How long one command, and Redis as a whole, may fail to answer. */
  commandMs: 15_000,
  outageMs: 600_000,
};
const JOBS_AT_ONCE = 32;
/** An outcome waits in Redis until it is collected, or for this many seconds. */
const KEPT = { age: 24 * 3600 };
const JOB_OPTIONS: JobsOptions = { attempts: ATTEMPTS, backoff: 1000, removeOnComplete: KEPT, removeOnFail: KEPT };

/** Connects. The run queues its jobs and waits for their outcomes, and adds none twice that an interrupted run left there. */
export async function openQueue(url: string, tell: Tell, patience = PATIENCE): Promise<Run> {
  const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: patience.commandMs };
  const link = await connect(url, options, tell);
  const { connection, host, complain } = link;
  const queue = new Queue<Job, Outcome>(QUEUE, { connection }).on("error", complain);
  const close = async (): Promise<void> => {
    await queue.close().catch(complain);
    connection.disconnect();
  };
  await queue.waitUntilReady().catch(async (error: unknown) => {
    await close();
    throw new CorefError("ERR_QUEUE", `Cannot use Redis at ${host}: ${messageOf(error)}.`);
  });
  return (jobs, report) => follow(new OpenJobs(queue, jobs, report, tell), link, patience).finally(close);
}

async function follow(open: OpenJobs, { connection, host, complain }: Link, patience: typeof PATIENCE): Promise<void> {
  let [worked, reconciled, left] = [Date.now(), 0, open.size];
  while (open.size > 0) {
    const isDue = Date.now() - reconciled >= patience.reconcileMs;
    try {
      await open.collect();
      if (isDue) await open.reconcile();
      // Collecting alone proves nothing: a Redis that is full or read-only can still be read.
      if (isDue) worked = Date.now();
    } catch (error) {
      if (connection.status === "ready") complain(error);
      if (open.size < left) [worked, left] = [Date.now(), open.size];
      // Workers finish what they have begun, with or without Redis.
      if (isDue) await open.settleByFolder();
      if (open.size > 0 && Date.now() - worked > patience.outageMs)
        throw new CorefError(
          "ERR_QUEUE",
          `Gave up on Redis at ${host} (${messageOf(error)}). Once it works, the same command makes the ${open.size} that are left.`,
        );
    }
    if (isDue) reconciled = Date.now();
    if (open.size > 0) await sleep(patience.collectMs);
  }
}

/** The jobs that have no outcome yet. */
class OpenJobs {
  readonly #jobs: Map<string, Job>;
  /** Those that this run has queued. An outcome of any other is an earlier run's, and may be for an earlier input. */
  readonly #queued = new Set<string>();
  #hadWorkers = true;

  constructor(
    private readonly queue: Queue<Job, Outcome>,
    jobs: readonly Job[],
    private readonly report: Report,
    private readonly tell: Tell,
  ) {
    this.#jobs = new Map(jobs.map((job) => [`job-${digest(job)}`, job]));
  }

  get size(): number {
    return this.#jobs.size;
  }

  async collect(): Promise<void> {
    const finished = new Set(await this.queue.getRanges(["completed", "failed"], 0, -1));
    const ids = [...finished].filter((id) => this.#queued.has(id));
    await inGroups(ids, async (id) => {
      const [job, stored] = [this.#jobs.get(id)!, await this.queue.getJob(id)];
      if (!stored?.finishedOn) return;
      const message = `Gave up on ${job.name} after ${ATTEMPTS} tries: ${stored.failedReason}`;
      const failure: Outcome = { status: "failed", problems: [{ code: "ERR_QUEUE", message }], notes: [] };
      this.#settle(id, stored.returnvalue ?? (await outcomeIfDone(job)) ?? failure);
      await this.queue.remove(id);
    });
  }

  async reconcile(): Promise<void> {
    // One script reads all the lists, so a job on its way from one to another is not missed.
    const pending = new Set(await this.queue.getRanges(["waiting", "active", "delayed"], 0, -1));
    await this.collect();
    const absent = [...this.#jobs.keys()].filter((id) => !pending.has(id));
    for (const id of pending) if (this.#jobs.has(id)) this.#queued.add(id);
    await this.settleByFolder(absent);
    const missing = absent.filter((id) => this.#jobs.has(id));
    const lost = missing.filter((id) => this.#queued.has(id)).length;
    await inGroups(missing, (id) => this.#add(id));
    if (lost > 0) this.tell(`The queue had lost ${lost} of the jobs. They have been added again.`);

    // A hosted Redis may forbid listing its clients.
    const hasWorkers = (await this.queue.getWorkersCount().catch(() => 1)) > 0;
    if (this.#hadWorkers && !hasWorkers) {
      // The last one may have died between writing a job's results and saying so.
      await this.settleByFolder([...pending].filter((id) => this.#jobs.has(id)));
      if (this.size > 0) this.tell("No worker is running. Start some with: coref-stream worker --queue URL");
    }
    this.#hadWorkers = hasWorkers;
  }

  async settleByFolder(ids = [...this.#jobs.keys()]): Promise<void> {
    await inGroups(ids, async (id) => {
      const outcome = await outcomeIfDone(this.#jobs.get(id)!);
      if (outcome) this.#settle(id, this.#queued.has(id) ? { ...outcome, status: "resolved" } : outcome);
    });
  }

  async #add(id: string): Promise<void> {
    // What is left under its id, an old outcome or half a job, would make the queue pass over the new one.
    await this.queue.remove(id);
    await this.queue.add("resolve", this.#jobs.get(id)!, { ...JOB_OPTIONS, jobId: id });
    this.#queued.add(id);
  }

  #settle(id: string, outcome: Outcome): void {
    this.report(this.#jobs.get(id)!, outcome);
    this.#jobs.delete(id);
    this.#queued.delete(id);
  }
}

/** Nothing is still running when it fails. */
async function inGroups(ids: readonly string[], act: (id: string) => Promise<unknown>): Promise<void> {
  for (let at = 0; at < ids.length; at += JOBS_AT_ONCE) {
    const group = ids.slice(at, at + JOBS_AT_ONCE).map(act);
    await Promise.allSettled(group);
    await Promise.all(group);
  }
}
