import { isMainThread } from "node:worker_threads";
import type { Device } from "../devices.js";
import { CorefError, messageOf } from "../errors.js";
import { ChildRunner } from "./child-runner.js";
import { weightBytesOf, workersForCores, workersForMemory } from "./pool-size.js";
import type { ResultOf, Runner, Task } from "./tasks.js";
import { TASKS_PER_WORKER, ThreadRunner } from "./threads.js";

interface Job {
  readonly task: Task;
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
}

/** Each owner's jobs. */
type Queue = Map<object, Job[]>;

/** The workers, behind a queue that takes turns among streams and puts live work first. */
export class Pool {
  readonly #device: Device;
  readonly #isSizeGiven: boolean;
  readonly #queues: Record<"live" | "bulk", Queue> = { live: new Map(), bulk: new Map() };
  /** By model folder. Only a worker knows which device `auto` has come to. */
  readonly #batchSizes = new Map<string, number>();
  readonly #folders = new Set<string>();
  #workers: number;
  #runner: Promise<Runner>;
  #running = 0;
  #closing: Promise<void> | undefined;

  constructor(device: Device, workers?: number) {
    this.#device = device;
    this.#isSizeGiven = workers !== undefined;
    this.#workers = workers ?? workersForCores();
    this.#runner = Promise.resolve(this.#start());
  }

  /** Unless the user gave the number, it falls when a model is loaded that so many workers have no room for. */
  get workers(): number {
    return this.#workers;
  }

  get waiting(): number {
    return Object.values(this.#queues)
      .flatMap((queue) => [...queue.values()])
      .reduce((sum, jobs) => sum + jobs.length, 0);
  }

  run<T extends Task>(task: T, owner: object, live: boolean): Promise<ResultOf<T>> {
    if (this.#closing) return Promise.reject(closed());
    if (!this.#folders.has(task.folder)) this.#makeRoomFor(task.folder);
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
    return (this.#closing ??= this.#runner.then((runner) => runner.close()));
  }

  #start(): Runner {
    return new (isMainThread ? ThreadRunner : ChildRunner)(this.#device, this.#workers);
  }

  #makeRoomFor(folder: string): void {
    this.#folders.add(folder);
    if (this.#isSizeGiven) return;
    const fitting = workersForMemory([...this.#folders].reduce((sum, each) => sum + weightBytesOf(each), 0));
    if (fitting >= this.#workers) return;
    this.#workers = fitting;
    this.#runner = this.#runner.then((runner) => runner.close()).then(() => this.#start());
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
      const [first, ...rest] = jobs.map(({ task }) => task);
      const { results, batchSize } = await this.#runner.then((runner) => runner.run([first!, ...rest]));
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
