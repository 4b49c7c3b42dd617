import { Piscina } from "piscina";
import { exitGuard } from "./exit-guard.js";
import type { Batch, Reply, Runner, UsedDevice, WorkerSettings } from "./tasks.js";

/** With a second task waiting in its inbox, a worker does not idle while the main thread is busy. */
export const TASKS_PER_WORKER = 2;
/** The longest delay of a timer. When Piscina tires of waiting, it ends workers inside the runtime. */
const NEVER_MS = 2 ** 31 - 1;

/** Worker threads of this process. Only a main thread may own them: see `child-runner.ts`. */
export class ThreadRunner implements Runner {
  readonly #piscina: Piscina;
  readonly #pending = new Set<(error: unknown) => void>();
  #failure: Error | undefined;

  constructor(device: UsedDevice, workers: number) {
    // The runtime reads this when it loads, and only from the main thread's environment.
    process.env["ORT_DISABLE_TELEMETRY"] = "1";
    this.#piscina = new Piscina({
      // The same file from src and from dist.
      filename: new URL("../../dist/inference/worker.js", import.meta.url).href,
      // A worker starts when there is work waiting for it, and stays, since it would have to load its models again.
      minThreads: 1,
      maxThreads: workers,
      idleTimeout: Infinity,
      closeTimeout: NEVER_MS,
      concurrentTasksPerWorker: TASKS_PER_WORKER,
      workerData: { device, guard: exitGuard() } satisfies WorkerSettings,
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
      execArgv: [],
      recordTiming: false,
    });
    // A worker died with no task to blame, so it could not start. If none is left, Piscina's queue would wait for ever.
    this.#piscina.on("error", (error: Error) => {
      if (this.#piscina.threads.length > 0) return;
      this.#failure = error;
      for (const reject of this.#pending) reject(error);
    });
  }

  run(batch: Batch): Promise<Reply> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#pending.add(reject);
      void this.#piscina
        .run(batch)
        .then(resolve, reject)
        .finally(() => this.#pending.delete(reject));
    });
  }

  close(): Promise<void> {
    return this.#failure ? this.#piscina.destroy() : this.#piscina.close();
  }
}
