import { isMainThread } from "node:worker_threads";
import type { Device } from "../devices.js";
import { ChildRunner } from "./child-runner.js";
import { closed, Lane } from "./lane.js";
import { workersForCores, workersForMemory } from "./pool-size.js";
import type { ResultOf, Task, UsedDevice } from "./tasks.js";
import { ThreadRunner } from "./threads.js";
import { weightBytesOf } from "./weights.js";

/** A document costs a worker a third more than it does the main thread, which so many make up for. */
const LEAST_FOR_DOCUMENTS = 5;

/** The workers. A GPU has one of its own, so it holds one copy of each encoder, and pieces gather into full batches. */
export class Pool {
  readonly #device: Device;
  readonly #isSizeGiven: boolean;
  readonly #cpu: Lane;
  #gpu: Lane | undefined;
  /** Where the encoder of each model folder runs. */
  readonly #encoders = new Map<string, Lane>();
  #closing: Promise<void> | undefined;
  #hasFeeds = false;

  constructor(device: Device, workers?: number) {
    this.#device = device;
    this.#isSizeGiven = workers !== undefined;
    this.#cpu = laneOn("cpu", workers ?? workersForCores());
  }

  /** Unless the user gave the number, it falls when a model is loaded that so many workers have no room for. */
  get workers(): number {
    return this.#cpu.workers;
  }

  get waiting(): number {
    return this.#cpu.waiting + (this.#gpu?.waiting ?? 0);
  }

  /** Whether workers may be given whole documents. A live sentence would have to wait for those. */
  takesDocuments(folder: string): boolean {
    return this.workers >= LEAST_FOR_DOCUMENTS && !this.#hasFeeds && this.#encoders.get(folder) === this.#cpu;
  }

  /** Has a worker load a model's graphs, and says where its encoder runs. */
  async open(folder: string): Promise<UsedDevice> {
    const open = (triesCuda: boolean): Promise<UsedDevice> => this.run({ type: "open", folder, triesCuda }, this, true);
    let device = this.#device;
    if (device === "auto" || device === "cpu") {
      this.#makeRoomFor(folder);
      device = await open(device === "auto");
    }
    if (device === "cpu") return device;
    if (this.#closing) throw closed();
    this.#encoders.set(folder, (this.#gpu ??= laneOn(device, 1)));
    return open(false);
  }

  run<T extends Task>(task: T, owner: object, live: boolean): Promise<ResultOf<T>> {
    if (this.#closing) return Promise.reject(closed());
    this.#hasFeeds ||= live && task.type !== "open";
    const lane = task.type === "link" ? this.#cpu : this.#encoders.get(task.folder)!;
    return lane.run(task, owner, live);
  }

  /** Drops an owner's waiting jobs. */
  cancel(owner: object): void {
    for (const lane of [this.#cpu, this.#gpu]) lane?.cancel(owner);
  }

  close(): Promise<void> {
    return (this.#closing ??= Promise.all([this.#cpu.close(), this.#gpu?.close()]).then(() => {}));
  }

  #makeRoomFor(folder: string): void {
    this.#encoders.set(folder, this.#cpu);
    if (this.#isSizeGiven || this.#closing) return;
    const weightBytes = this.#encoders.keys().reduce((sum, each) => sum + weightBytesOf(each), 0);
    this.#cpu.shrinkTo(workersForMemory(weightBytes, undefined, this.workers));
  }
}

function laneOn(device: UsedDevice, size: number): Lane {
  return new Lane(size, (workers) => new (isMainThread ? ThreadRunner : ChildRunner)(device, workers));
}
