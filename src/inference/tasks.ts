import type { Device } from "../devices.js";
import type { Piece } from "./pieces.js";
import type { SharedFile } from "./weights.js";

export type UsedDevice = Exclude<Device, "auto">;

export interface WorkerSettings {
  readonly device: UsedDevice;
  /** See `exit-guard.ts`. */
  readonly guard: Int32Array;
}

export interface EncodeTask {
  readonly type: "encode";
  readonly folder: string;
  readonly piece: Piece;
  /** The positions to take as heads, in place of the model's choice. */
  readonly heads?: readonly number[] | undefined;
}

/** Tables with a row for each mention, and for each passage of a quote. */
export interface Tables {
  readonly vectors: Float32Array;
  readonly mentions: Int32Array;
  readonly passageVectors: Float32Array;
  readonly passageRows: Int32Array;
}

export interface Encoded extends Tables {
  readonly labels: Float32Array;
  readonly kinds: Int32Array;
}

export interface LinkTask extends Tables {
  readonly type: "link";
  readonly folder: string;
  readonly graph: "linker.onnx" | "merger.onnx";
  /** The mentions before this one are only candidates. */
  readonly firstAsked: number;
}

/** For each asked mention and each passage, the same number of candidates' rows and their probabilities. */
export interface Linked {
  readonly antecedents: Int32Array;
  readonly antecedentScores: Float32Array;
  readonly speakers: Int32Array;
  readonly speakerScores: Float32Array;
}

/** Has a worker load a model's graphs before they are needed. Its result is the encoder's device. */
export interface OpenTask {
  readonly type: "open";
  readonly folder: string;
  /** If CUDA could run the encoder, the worker only says so. */
  readonly triesCuda: boolean;
}

/** Has a worker take a document's items through the rest of the pipeline. Its result is the events. */
export interface DocumentTask {
  readonly type: "document";
  readonly folder: string;
  readonly items: readonly object[];
  readonly settings: object;
}

export type Task = EncodeTask | LinkTask | OpenTask | DocumentTask;
export type ResultOf<T extends Task> = {
  encode: Encoded;
  link: Linked;
  open: UsedDevice;
  document: readonly object[];
}[T["type"]];
export type Run = <T extends Task>(task: T) => Promise<ResultOf<T>>;

/** What a worker is sent: pieces for one model, or one other task. */
export type Batch = readonly [Task, ...Task[]];

/** One opening of a model folder. Its files may be others the next time, as after a repair. */
export interface ModelCopy {
  readonly id: number;
  /** Undefined where each worker reads the weights for itself. */
  readonly weights: readonly SharedFile[] | undefined;
}

export interface Errand {
  readonly batch: Batch;
  readonly copy: ModelCopy;
}

export interface Reply {
  readonly results: readonly ResultOf<Task>[];
  /** How many pieces this model's encoder takes at once. */
  readonly batchSize?: number;
}

/** The workers, wherever they live. */
export interface Runner {
  run(batch: Batch): Promise<Reply>;
  /** Waits for what is running, and ends them. */
  close(): Promise<void>;
}
