/** Tensors in and out of a model's graphs. */
import { Tensor, type InferenceSession } from "onnxruntime-node";
import { BATCH_SIZE, joinPieces, splitEncoded } from "./batch.js";
import { MENTION_ROW, PASSAGE_ROW, WORD_COLUMNS } from "./features.js";
import type { Piece } from "./pieces.js";
import type { Encoded, Linked, LinkTask } from "./tasks.js";

/** How many pieces an encoder takes at once. Integer products are scaled per run, so the CPU's takes one. */
export function batchSizeOf(encoder: InferenceSession): number {
  return encoder.inputNames.includes("lengths") ? BATCH_SIZE : 1;
}

/** A row for every word of each piece. */
export async function runEncoder(encoder: InferenceSession, pieces: readonly Piece[]): Promise<Encoded[]> {
  const wordFeeds = ({ words, passages }: Piece): Record<string, Tensor> => ({
    words: table(words, WORD_COLUMNS.length),
    passages: table(passages, 2),
  });
  if (batchSizeOf(encoder) === 1) {
    const alone = (piece: Piece): Promise<Encoded> =>
      infer(encoder, { subwords: new Tensor(piece.subwords), marks: new Tensor(piece.marks), ...wordFeeds(piece) });
    return Promise.all(pieces.map(alone));
  }
  const joined = joinPieces(pieces);
  const longest = joined.subwords.length / pieces.length;
  const all = await infer<Encoded>(encoder, {
    subwords: table(joined.subwords, longest),
    marks: table(joined.marks, longest),
    lengths: new Tensor(joined.lengths),
    ...wordFeeds(joined),
  });
  return splitEncoded(all, pieces);
}

export function runLinker(linker: InferenceSession, task: LinkTask): Promise<Linked> {
  const count = task.mentions.length / MENTION_ROW.width;
  const passages = task.passageRows.length / PASSAGE_ROW.width;
  return infer(linker, {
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

async function infer<T>(session: InferenceSession, feeds: Record<string, Tensor>): Promise<T> {
  const outputs = await session.run(feeds);
  return Object.fromEntries(Object.entries(outputs).map(([name, tensor]) => [name, tensor.data])) as T;
}
