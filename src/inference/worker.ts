import type { InferenceSession } from "onnxruntime-node";
import { workerData } from "piscina";
import { messageOf } from "../errors.js";
import { guarded } from "./exit-guard.js";
import { selectMentions } from "./selection.js";
import type { Batch, EncodeTask, Reply, WorkerSettings } from "./tasks.js";

const { device, guard } = workerData as WorkerSettings;
const sessions = new Map<string, Promise<InferenceSession>>();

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

export default function run(batch: Batch): Promise<Reply> {
  return guarded<Reply>(guard, async () => {
    const { batchSizeOf, runEncoder, runLinker, runsOnCuda } = await runtime;
    const [first] = batch;
    if (first.type === "link") return { results: [await runLinker(await open(first.folder, first.graph), first)] };
    if (first.type === "open" && first.triesCuda && (await runsOnCuda(first.folder))) return { results: ["cuda"] };
    const encoder = await open(first.folder, "encoder");
    if (first.type === "open") {
      await open(first.folder, "linker.onnx");
      return { results: [device] };
    }
    const tasks = batch as readonly EncodeTask[];
    const encoded = await runEncoder(
      encoder,
      tasks.map(({ piece }) => piece),
    );
    return {
      results: encoded.map((all, i) => selectMentions(all, tasks[i]!.heads)),
      batchSize: batchSizeOf(encoder),
    };
  });
}

/** A failure is not kept, since its cause may pass. */
async function open(folder: string, graph: string): Promise<InferenceSession> {
  const { openEncoder, openOnCpu } = await runtime;
  const key = `${folder}/${graph}`;
  if (!sessions.has(key)) {
    const session = graph === "encoder" ? openEncoder(folder, device) : openOnCpu(folder, graph);
    sessions.set(key, session);
    session.catch(() => sessions.delete(key));
  }
  return sessions.get(key)!;
}
