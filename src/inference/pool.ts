import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Device } from "../devices.js";
import { CorefError, messageOf } from "../errors.js";
import { exitGuard } from "./exit-guard.js";
import type { Reply, ResultOf, Task, WorkerSettings } from "./tasks.js";

/** With a second task waiting in its inbox, a worker does not idle while the main thread is busy. */
const TASKS_PER_WORKER = 2;
/** The main thread feeds about this many workers, and each costs about 90 MB. */
const MAX_DEFAULT_WORKERS = 8;

interface Job {
  readonly task: Task;
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
}

/** Each owner's jobs. */
type Queue = Map<object, Job[]>;

/** The workers, behind a queue that takes turns among streams and puts live work first. */
export class Pool {
  readonly workers: number;
  readonly #piscina: Piscina;
  readonly #queues: Record<"live" | "bulk", Queue> = { live: new Map(), bulk: new Map() };
  /** By model folder. Only a worker knows which device `auto` has come to. */
  readonly #batchSizes = new Map<string, number>();
  #running = 0;
  #closing: Promise<void> | undefined;

  constructor(device: Device, workers = defaultWorkers()) {
    // The runtime reads this when it loads, and only from the main thread's environment.
    process.env["ORT_DISABLE_TELEMETRY"] = "1";
    this.workers = workers;
    this.#piscina = new Piscina({
      // The same file from src and from dist.
      filename: new URL("../../dist/inference/worker.js", import.meta.url).href,
      // A worker starts when there is work waiting for it, and stays, since it would have to load its models again.
      minThreads: 1,
      maxThreads: workers,
      idleTimeout: Infinity,
      concurrentTasksPerWorker: TASKS_PER_WORKER,
      workerData: { device, guard: exitGuard() } satisfies WorkerSettings,
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
      execArgv: [],
      recordTiming: false,
    });
  }

  get waiting(): number {
    return Object.values(this.#queues)
      .flatMap((queue) => [...queue.values()])
      .reduce((sum, jobs) => sum + jobs.length, 0);
  }

  run<T extends Task>(task: T, owner: object, live: boolean): Promise<ResultOf<T>> {
    if (this.#closing) return Promise.reject(closed());
    return new Promise((resolve, reject) => {
      const queue = live ? this.#queues.live : this.#queues.bulk;
      const jobs = queue.get(owner) ?? [];
      // A window's link goes before later windows' pieces, so that its result is not held up by them.
      const at = task.type === "link" ? jobs.findLastIndex((job) => job.task.type === "link") + 1 : jobs.length;
      jobs.splice(at, 0, { task, resolve, reject });
      queue.set(owner, jobs);
      this.#dispatch();
    });
  }

  /** Drops an owner's waiting jobs. Running ones finish, since a worker cannot be stopped safely. */
  cancel(owner: object): void {
    for (const queue of Object.values(this.#queues)) {
      for (const job of queue.get(owner) ?? []) job.reject(closed());
      queue.delete(owner);
    }
  }

  close(): Promise<void> {
    for (const queue of Object.values(this.#queues)) for (const owner of queue.keys()) this.cancel(owner);
    return (this.#closing ??= this.#piscina.close());
  }

  #dispatch(): void {
    while (this.#running < this.workers * TASKS_PER_WORKER) {
      const queue = this.#queues.live.size > 0 ? this.#queues.live : this.#queues.bulk;
      const first = take(queue);
      if (!first) return;
      const { type, folder } = first.task;
      const jobs = [first];
      while (type === "encode" && jobs.length < (this.#batchSizes.get(folder) ?? 1)) {
        const job = take(queue, (task) => task.type === type && task.folder === folder);
        if (!job) break;
        jobs.push(job);
      }
      void this.#execute(jobs);
    }
  }

  async #execute(jobs: readonly Job[]): Promise<void> {
    this.#running++;
    try {
      const { results, batchSize } = (await this.#piscina.run(jobs.map(({ task }) => task))) as Reply;
      if (batchSize) this.#batchSizes.set(jobs[0]!.task.folder, batchSize);
      jobs.forEach(({ resolve }, i) => resolve(results[i] as never));
    } catch (error) {
      for (const { reject } of jobs)
        reject(new CorefError("ERR_WORKER", `The model could not run: ${messageOf(error)}.`, { cause: error }));
    }
    this.#running--;
    this.#dispatch();
  }
}

/** The next job of the first owner whose next job is wanted. That owner moves to the back. */
function take(queue: Queue, isWanted: (task: Task) => boolean = () => true): Job | undefined {
  for (const [owner, jobs] of queue) {
    if (!isWanted(jobs[0]!.task)) continue;
    const job = jobs.shift();
    queue.delete(owner);
    if (jobs.length > 0) queue.set(owner, jobs);
    return job;
  }
  return undefined;
}

function closed(): CorefError {
  return new CorefError("ERR_CLOSED", "The resolver is closed.");
}

function defaultWorkers(): number {
  return Math.min(availableParallelism(), containerQuota(), MAX_DEFAULT_WORKERS);
}

/** Node 20 counts the machine's cores, whatever a container may use of them. */
function containerQuota(): number {
  try {
    const [quota, period] = readFileSync("/sys/fs/cgroup/cpu.max", "utf8").split(" ").map(Number);
    return Math.ceil(quota! / period!) || Infinity;
  } catch {
    return Infinity;
  }
}
