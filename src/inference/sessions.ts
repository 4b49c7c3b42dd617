import { join } from "node:path";
import { env, InferenceSession } from "onnxruntime-node";
import { messageOf } from "../errors.js";
import type { UsedDevice } from "./tasks.js";
import type { SharedFile } from "./weights.js";

// Failures reach us as errors. The runtime would also print them.
env.logLevel = "fatal";

const OPTIONS: InferenceSession.SessionOptions = {
  // Two one-thread workers are 1.9 times as fast as one, and one two-thread worker only 1.45 times.
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  enableMemPattern: false,
  executionProviders: ["cpu"],
  logSeverityLevel: 4,
};

const REMEDIES: Partial<Record<UsedDevice, string>> = {
  cuda: "It needs Linux x64, CUDA 13, cuDNN 9, and an install with ONNXRUNTIME_NODE_INSTALL=cuda12",
  webgpu: "It needs a Vulkan, Metal or Direct3D 12 driver",
  coreml: "It needs macOS",
  dml: "It needs Windows",
};

/** The runtime reads these in place, so each lives as long as its session. */
const sharedWeights = new WeakMap<InferenceSession, readonly SharedFile[]>();

/** Workers that share their `weights` are many, so they also keep no arena, which saves each 9 MB for 3% of its speed. */
export async function openOnCpu(
  folder: string,
  graph: string,
  weights?: readonly SharedFile[],
): Promise<InferenceSession> {
  const isShared = weights !== undefined && graph === "encoder.onnx";
  const session = await InferenceSession.create(join(folder, graph), {
    ...OPTIONS,
    enableCpuMemArena: !weights,
    ...(isShared && {
      externalData: weights,
      extra: { session: { disable_prepacking: "1", use_external_initializer_file_buffers_directly: "1" } },
    }),
  });
  if (isShared) sharedWeights.set(session, weights);
  return session;
}

/** A GPU reads the graph that casts the weights to float, since it has no kernels for the integer one. */
export async function openEncoder(
  folder: string,
  device: UsedDevice,
  weights?: readonly SharedFile[],
): Promise<InferenceSession> {
  if (device === "cpu") return openOnCpu(folder, "encoder.onnx", weights);
  try {
    return await InferenceSession.create(join(folder, "encoder-gpu.onnx"), {
      ...OPTIONS,
      executionProviders: [device],
    });
  } catch (error) {
    const cause = messageOf(error).split("\n")[0]!.slice(0, 200);
    throw new Error(`--device ${device} is not available. ${REMEDIES[device]} (${cause})`, { cause: error });
  }
}

export function runsOnCuda(folder: string): Promise<boolean> {
  return openEncoder(folder, "cuda").then(
    (session) => session.release().then(() => true),
    () => false,
  );
}
