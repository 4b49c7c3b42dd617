/** What a thread of the pool runs: the model's graphs, or the rest of the pipeline for a short document. */
import type { Errand, Reply, Run } from "./inference/tasks.js";
import { runModel } from "./inference/worker.js";

export default async function work({ batch, copy }: Errand): Promise<Reply> {
  const [task] = batch;
  if (task.type !== "document") return runModel(batch, copy);
  const run: Run = async (own) => (await runModel([own], copy)).results[0] as never;
  const { resolveDelegated } = await import("./delegated.js");
  return { results: [await resolveDelegated(task, run)] };
}
