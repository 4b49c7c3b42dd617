/**
 * Ending a worker while it is inside the ONNX runtime aborts the process. So on exit the main thread raises a flag,
 * which keeps workers from entering, and waits for those inside to come out.
 */
const INSIDE = 0;
const EXITING = 1;
/** Well above what a large model takes to load on a busy machine. */
const MAX_WAIT_MS = 60_000;

let shared: Int32Array | undefined;

export function exitGuard(): Int32Array {
  if (shared) return shared;
  const guard = (shared = new Int32Array(new SharedArrayBuffer(8)));
  process.on("exit", () => {
    Atomics.store(guard, EXITING, 1);
    const deadline = Date.now() + MAX_WAIT_MS;
    while (Atomics.load(guard, INSIDE) > 0 && Date.now() < deadline) Atomics.wait(guard, EXITING, 1, 2);
  });
  return guard;
}

export async function guarded<T>(guard: Int32Array, work: () => Promise<T>): Promise<T> {
  Atomics.add(guard, INSIDE, 1);
  try {
    if (Atomics.load(guard, EXITING)) throw new Error("the process is exiting");
    return await work();
  } finally {
    Atomics.sub(guard, INSIDE, 1);
  }
}
