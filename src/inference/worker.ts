import { Tensor, type InferenceSession } from "onnxruntime-node";
import { workerData } from "piscina";
import { guarded } from "./exit-guard.js";
import { MENTION_ROW, PASSAGE_ROW, WORD_COLUMNS } from "./features.js";
import { LABEL_COUNT, selectHeads } from "./selection.js";
import { openEncoder, openOnCpu } from "./sessions.js";
import type { Encoded, EncodeTask, Linked, LinkTask, Task, WorkerSettings } from "./tasks.js";

const { device, guard } = workerData as WorkerSettings;
const sessions = new Map<string, Promise<InferenceSession>>();

export default function run(task: Task): Promise<Encoded | Linked> {
  return guarded<Encoded | Linked>(guard, () => (task.type === "encode" ? encode(task) : link(task)));
}

async function encode({ folder, piece, heads }: EncodeTask): Promise<Encoded> {
  const dense = await infer<Encoded>(folder, "encoder", {
    subwords: new Tensor(piece.subwords),
    marks: new Tensor(piece.marks),
    words: table(piece.words, WORD_COLUMNS.length),
    passages: table(piece.passages, 2),
  });
  const count = dense.kinds.length;
  const given = heads?.map((position) => position - dense.mentions[MENTION_ROW.position]!);
  const words = given?.filter((word) => word >= 0 && word < count) ?? selectHeads(dense.labels, dense.mentions);
  const pick = <T extends Float32Array | Int32Array>(all: T, width: number): T => {
    const some = all.slice(0, words.length * width) as T;
    words.forEach((word, i) => some.set(all.subarray(word * width, (word + 1) * width), i * width));
    return some;
  };
  return {
    ...dense,
    labels: pick(dense.labels, LABEL_COUNT),
    kinds: pick(dense.kinds, 1),
    vectors: pick(dense.vectors, dense.vectors.length / count),
    mentions: pick(dense.mentions, MENTION_ROW.width),
  };
}

function link(task: LinkTask): Promise<Linked> {
  const count = task.mentions.length / MENTION_ROW.width;
  const passages = task.passageRows.length / PASSAGE_ROW.width;
  return infer<Linked>(task.folder, task.graph, {
    vectors: table(task.vectors, task.vectors.length / count),
    mentions: table(task.mentions, MENTION_ROW.width),
    asked: new Tensor(Int32Array.from({ length: count - task.firstAsked }, (_, i) => task.firstAsked + i)),
    passageVectors: table(task.passageVectors, task.passageVectors.length / passages),
    passageRows: table(task.passageRows, PASSAGE_ROW.width),
  });
}

function table(data: Float32Array | Int32Array, width: number): Tensor {
  return new Tensor(data instanceof Int32Array ? "int32" : "float32", data, [data.length / width, width]);
}

async function infer<T>(folder: string, graph: string, feeds: Record<string, Tensor>): Promise<T> {
  const key = `${folder}/${graph}`;
  if (!sessions.has(key))
    sessions.set(key, graph === "encoder" ? openEncoder(folder, device) : openOnCpu(folder, graph));
  const outputs = await (await sessions.get(key)!).run(feeds);
  return Object.fromEntries(Object.entries(outputs).map(([name, tensor]) => [name, tensor.data])) as T;
}
