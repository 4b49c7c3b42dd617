import { Piscina } from "piscina";
import { loadOnce } from "../loading.js";
import { exitGuard } from "./exit-guard.js";
import { sharesWeights } from "./pool-size.js";
import type { Batch, Errand, ModelCopy, Reply, Runner, UsedDevice, WorkerSettings } from "./tasks.js";
import { shareWeights } from "./weights.js";

/** With a second task waiting in its inbox, a worker does not idle while the main thread is busy. */
export const TASKS_PER_WORKER = 2;
/** The longest delay of a timer. When Piscina tires of waiting, it ends workers inside the runtime. */
const NEVER_MS = 2 ** 31 - 1;

/** Worker threads of this process. Only a main thread may own them: see `child-runner.ts`. */
export class ThreadRunner implements Runner {
  readonly #piscina: Piscina;
  readonly #pending = new Set<(error: unknown) => void>();
  readonly #copies = new Map<string, Promise<ModelCopy>>();
  readonly #sharesWeights: boolean;
  #opened = 0;
  #failure: Error | undefined;

  constructor(device: UsedDevice, workers: number) {
    // The runtime reads this when it loads, and only from the main thread's environment.
    process.env["ORT_DISABLE_TELEMETRY"] = "1";
    this.#sharesWeights = sharesWeights(workers);
    this.#piscina = new Piscina({
      // The same file from src and from dist.
      filename: new URL("../../dist/worker.js", import.meta.url).href,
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

  async run(batch: Batch): Promise<Reply> {
    const [{ type, folder }] = batch;
    if (type === "open") this.#copies.delete(folder);
    const copy = await loadOnce(this.#copies, folder, async () => ({
      id: this.#opened++,
      weights: this.#sharesWeights ? await shareWeights(folder) : undefined,
    }));
    if (this.#failure) throw this.#failure;
    return new Promise((resolve, reject) => {
      this.#pending.add(reject);
      void this.#piscina
        .run({ batch, copy } satisfies Errand)
        .then(resolve, reject)
        .finally(() => this.#pending.delete(reject));
    });
  }

  async close(): Promise<void> {
    // Whatever waits for its weights is running too.
    await Promise.allSettled(this.#copies.values());
    return this.#failure ? this.#piscina.destroy() : this.#piscina.close();
  }
}
