import type { Device } from "../devices.js";
import type { Piece } from "./pieces.js";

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

export type Task = EncodeTask | LinkTask | OpenTask;
export type ResultOf<T extends Task> = T extends EncodeTask ? Encoded : T extends LinkTask ? Linked : UsedDevice;
export type Run = <T extends Task>(task: T) => Promise<ResultOf<T>>;

/** What a worker is sent: pieces for one model, or one other task. */
export type Batch = readonly [Task, ...Task[]];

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
