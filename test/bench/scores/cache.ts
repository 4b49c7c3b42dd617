import { createHash } from "node:crypto";
import { serialize } from "node:v8";
import type { Engine } from "../../../src/engine.js";
import type { Task } from "../../../src/inference/tasks.js";

/** An engine that runs no task twice. Most strategies ask the model the same things. */
export function withCache(engine: Engine): Engine {
  const results = new Map<string, Promise<unknown>>();
  const run = (task: Task, owner: object, live: boolean): Promise<unknown> => {
    const key = createHash("sha1").update(serialize(task)).digest("hex");
    if (!results.has(key)) results.set(key, engine.pool.run(task, owner, live));
    return results.get(key)!;
  };
  const pool = {
    run,
    workers: engine.pool.workers,
    takesDocuments: () => false,
    cancel: engine.pool.cancel.bind(engine.pool),
  };
  return {
    pool,
    model: engine.model.bind(engine),
    deviceOf: engine.deviceOf.bind(engine),
    wordVectors: engine.wordVectors.bind(engine),
  } as unknown as Engine;
}
