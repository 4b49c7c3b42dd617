/** How many workers a pool has when the user does not say. */
import { availableParallelism, totalmem } from "node:os";

/** The main thread feeds about this many workers. */
const MAX_WORKERS = 8;
const MAX_COPIES = 4;

/** Rounded up from measured peaks. */
const MAIN_THREAD_BYTES = 220 << 20;
const WORKER_BYTES = 45 << 20;
const BYTES_PER_WEIGHT_BYTE = 1.2;

/** A machine has other programs to run. A container's limit is mostly ours. */
const SHARE = { machine: 0.5, container: 0.75 };

export function workersForCores(): number {
  return Math.min(availableParallelism(), MAX_WORKERS);
}

/** How many workers fit into `budget` bytes, if they load models with this many bytes of weights, and there are at `most` so many. */
export function workersForMemory(weightBytes: number, budget = memoryBudget(), most = Infinity): number {
  const [room, copy] = [budget - MAIN_THREAD_BYTES, BYTES_PER_WEIGHT_BYTE * weightBytes];
  const sharing = Math.min(Math.floor((room - copy) / WORKER_BYTES), most);
  return sharesWeights(sharing) ? sharing : Math.max(Math.floor(room / (WORKER_BYTES + copy)), 1);
}

/** A worker's own copy of the weights is laid out for its processor, and runs a tenth faster. A few may each have one. */
export function sharesWeights(workers: number): boolean {
  return workers > MAX_COPIES;
}

function memoryBudget(): number {
  return Math.min(totalmem() * SHARE.machine, (process.constrainedMemory() || Infinity) * SHARE.container);
}
