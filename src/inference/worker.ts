import type { InferenceSession } from "onnxruntime-node";
import { workerData } from "piscina";
import { messageOf } from "../errors.js";
import { loadOnce } from "../loading.js";
import { guarded } from "./exit-guard.js";
import { selectMentions } from "./selection.js";
import type { Batch, EncodeTask, ModelCopy, Reply, WorkerSettings } from "./tasks.js";

const { device, guard } = workerData as WorkerSettings;
/** By folder. */
const models = new Map<string, { copy: ModelCopy; sessions: Map<string, Promise<InferenceSession>> }>();

/** Loaded here, and not by import statements, so that a runtime that cannot load fails the tasks and not the thread. */
const runtime = guarded(guard, async () => ({
  ...(await import("./graphs.js")),
  ...(await import("./sessions.js")),
})).catch((error: unknown) => {
  const cause = messageOf(error).split("\n")[0];
  throw new Error(`the ONNX runtime does not load on this machine. Install coref-stream again, here (${cause})`);
});
// An idle Piscina worker blocks its thread, so the loading must be over by then.
await runtime.catch(() => {});

export function runModel(batch: Batch, copy: ModelCopy): Promise<Reply> {
  return guarded<Reply>(guard, async () => {
    const { batchSizeOf, runEncoder, runLinker, runsOnCuda } = await runtime;
    const [first] = batch;
    const open = (graph: string): Promise<InferenceSession> => sessionOf(first.folder, graph, copy);
    if (first.type === "link") return { results: [await runLinker(await open(first.graph), first)] };
    if (first.type === "open" && first.triesCuda && (await runsOnCuda(first.folder))) return { results: ["cuda"] };
    const encoder = await open("encoder");
    if (first.type === "open") {
      await open("linker.onnx");
      return { results: [device] };
    }
    const tasks = batch as readonly EncodeTask[];
    const encoded = await runEncoder(
      encoder,
      tasks.map(({ piece }) => piece),
    );
    return {
      results: encoded.map((all, i) => selectMentions(all, tasks[i]!)),
      batchSize: batchSizeOf(encoder),
    };
  });
}

async function sessionOf(folder: string, graph: string, wanted: ModelCopy): Promise<InferenceSession> {
  const { openEncoder, openOnCpu } = await runtime;
  if (wanted.id > (models.get(folder)?.copy.id ?? -1)) models.set(folder, { copy: wanted, sessions: new Map() });
  const { copy, sessions } = models.get(folder)!;
  return loadOnce(sessions, graph, () =>
    graph === "encoder" ? openEncoder(folder, device, copy.weights) : openOnCpu(folder, graph, copy.weights),
  );
}
