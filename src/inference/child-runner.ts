import { fork, type ChildProcess } from "node:child_process";
import type { Batch, Reply, Runner, UsedDevice } from "./tasks.js";

export interface Question {
  readonly id: number;
  readonly batch: Batch;
}

export type Answer = { readonly id: number } & ({ readonly reply: Reply } | { readonly error: string });

class ChildLost extends Error {}

/**
 * Worker threads in a child process, for a host that is itself a worker thread. Such a thread can be ended with no
 * notice, which ends its own workers too, and ending one inside the ONNX runtime aborts the whole process.
 */
export class ChildRunner implements Runner {
  readonly #args: string[];
  readonly #pending = new Map<number, { resolve: (reply: Reply) => void; reject: (error: Error) => void }>();
  readonly #running = new Set<Promise<Reply>>();
  #child: ChildProcess | undefined;
  #nextId = 0;

  constructor(device: UsedDevice, workers: number) {
    this.#args = [device, `${workers}`];
  }

  run(batch: Batch): Promise<Reply> {
    // A task changes nothing, so one whose process was killed can be given to a new one.
    const reply = this.#ask(batch)
      .catch((error: unknown) => (error instanceof ChildLost ? this.#ask(batch) : Promise.reject(error)))
      .finally(() => this.#running.delete(reply));
    this.#running.add(reply);
    return reply;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#running);
    const child = this.#child;
    if (!child) return;
    child.ref();
    await new Promise((resolve) => child.once("exit", resolve).kill("SIGKILL"));
  }

  #ask(batch: Batch): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const child = (this.#child ??= this.#start());
      const id = this.#nextId++;
      this.#pending.set(id, { resolve, reject });
      this.#holdWhileBusy(child);
      // A send fails only if the child is gone, which its own events report.
      child.send?.({ id, batch } satisfies Question, () => {});
    });
  }

  #start(): ChildProcess {
    const child = fork(new URL("../../dist/inference/child.js", import.meta.url), this.#args, {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const lose = (cause: string): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      for (const { reject } of this.#pending.values()) reject(new ChildLost(cause));
      this.#pending.clear();
    };
    return child
      .on("error", ({ message }) => lose(message))
      .on("exit", (code, signal) => lose(`its process ended with ${signal ?? `code ${code}`}`))
      .on("message", (answer: Answer) => {
        const asked = this.#pending.get(answer.id);
        this.#pending.delete(answer.id);
        this.#holdWhileBusy(child);
        if ("reply" in answer) asked?.resolve(answer.reply);
        else asked?.reject(new Error(answer.error));
      });
  }

  /** An idle child, like an idle worker, does not keep its host running. */
  #holdWhileBusy(child: ChildProcess): void {
    const action = this.#pending.size > 0 ? "ref" : "unref";
    child[action]();
    child.channel?.[action]();
  }
}
