/** How many workers a pool has when the user does not say. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";

/** The main thread feeds about this many workers. */
const MAX_WORKERS = 8;

/** Rounded up from measured peaks. Each worker holds its own copy of each model. */
const MAIN_THREAD_BYTES = 220 << 20;
const WORKER_BYTES = 45 << 20;
const BYTES_PER_WEIGHT_BYTE = 1.2;

/** A machine has other programs to run. A container's limit is mostly ours. */
const SHARE = { machine: 0.5, container: 0.75 };

export function workersForCores(): number {
  return Math.min(availableParallelism(), containerQuota(), MAX_WORKERS);
}

/** How many workers fit into `budget` bytes, if each loads models with this many bytes of weights. */
export function workersForMemory(weightBytes: number, budget = memoryBudget()): number {
  return Math.max(Math.floor((budget - MAIN_THREAD_BYTES) / (WORKER_BYTES + BYTES_PER_WEIGHT_BYTE * weightBytes)), 1);
}

/** A folder that cannot be read counts as empty, since loading it will fail. */
export function weightBytesOf(folder: string): number {
  try {
    return readdirSync(folder)
      .filter((file) => file.endsWith(".weights"))
      .reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
  } catch {
    return 0;
  }
}

function memoryBudget(): number {
  return Math.min(totalmem() * SHARE.machine, (process.constrainedMemory() || Infinity) * SHARE.container);
}

/** Node 20 counts the machine's cores, whatever a container may use of them. */
function containerQuota(): number {
  try {
    const [quota, period] = readFileSync("/sys/fs/cgroup/cpu.max", "utf8").split(" ").map(Number);
    return Math.ceil(quota! / period!) || Infinity;
  } catch {
    return Infinity;
  }
}
