import { CorefError, messageOf } from "../errors.js";
import type { ResultOf, Runner, Task } from "./tasks.js";
import { TASKS_PER_WORKER } from "./threads.js";

interface Job {
  readonly task: Task;
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
}

/** Each owner's jobs. */
type Queue = Map<object, Job[]>;

/** One device's workers, behind a queue that takes turns among streams and puts live work first. */
export class Lane {
  readonly #start: (workers: number) => Runner;
  readonly #queues: Record<"live" | "bulk", Queue> = { live: new Map(), bulk: new Map() };
  /** By model folder. Only a worker knows what its graph takes. */
  readonly #batchSizes = new Map<string, number>();
  #workers: number;
  #runner: Promise<Runner>;
  #running = 0;

  constructor(workers: number, start: (workers: number) => Runner) {
    this.#start = start;
    this.#workers = workers;
    this.#runner = Promise.resolve(start(workers));
  }

  get workers(): number {
    return this.#workers;
  }

  get waiting(): number {
    return Object.values(this.#queues)
      .flatMap((queue) => [...queue.values()])
      .reduce((sum, jobs) => sum + jobs.length, 0);
  }

  run<T extends Task>(task: T, owner: object, live: boolean): Promise<ResultOf<T>> {
    return new Promise((resolve, reject) => {
      const queue = live ? this.#queues.live : this.#queues.bulk;
      const jobs = queue.getOrInsert(owner, []);
      // A window's link goes before later windows' pieces, so that its result is not held up by them.
      const at = task.type === "link" ? jobs.findLastIndex((job) => job.task.type === "link") + 1 : jobs.length;
      jobs.splice(at, 0, { task, resolve, reject });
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

  shrinkTo(workers: number): void {
    if (workers >= this.#workers) return;
    this.#workers = workers;
    this.#runner = this.#runner.then((runner) => runner.close()).then(() => this.#start(workers));
  }

  close(): Promise<void> {
    for (const queue of Object.values(this.#queues)) for (const owner of queue.keys()) this.cancel(owner);
    return this.#runner.then((runner) => runner.close());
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

export function closed(): CorefError {
  return new CorefError("ERR_CLOSED", "The resolver is closed.");
}
