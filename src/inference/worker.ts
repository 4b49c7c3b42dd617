import type { InferenceSession } from "onnxruntime-node";
import { workerData } from "piscina";
import { guarded } from "./exit-guard.js";
import { batchSizeOf, runEncoder, runLinker } from "./graphs.js";
import { selectMentions } from "./selection.js";
import { openEncoder, openOnCpu } from "./sessions.js";
import type { Batch, EncodeTask, Reply, WorkerSettings } from "./tasks.js";

const { device, guard } = workerData as WorkerSettings;
const sessions = new Map<string, Promise<InferenceSession>>();

export default function run(batch: Batch): Promise<Reply> {
  return guarded<Reply>(guard, async () => {
    const [first] = batch;
    if (first.type === "open") {
      await Promise.all([open(first.folder, "encoder"), open(first.folder, "linker.onnx")]);
      return { results: [] };
    }
    if (first.type === "link") return { results: [await runLinker(await open(first.folder, first.graph), first)] };
    const [encoder, tasks] = [await open(first.folder, "encoder"), batch as readonly EncodeTask[]];
    const encoded = await runEncoder(
      encoder,
      tasks.map(({ piece }) => piece),
    );
    return { results: encoded.map((all, i) => selectMentions(all, tasks[i]!.heads)), batchSize: batchSizeOf(encoder) };
  });
}

function open(folder: string, graph: string): Promise<InferenceSession> {
  const key = `${folder}/${graph}`;
  if (!sessions.has(key))
    sessions.set(key, graph === "encoder" ? openEncoder(folder, device) : openOnCpu(folder, graph));
  return sessions.get(key)!;
}
