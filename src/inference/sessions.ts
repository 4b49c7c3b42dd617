import { join } from "node:path";
import { env, InferenceSession } from "onnxruntime-node";
import { messageOf } from "../errors.js";
import type { Device } from "../devices.js";
import type { UsedDevice } from "./tasks.js";

// Failures reach us as errors. The runtime would also print them.
env.logLevel = "fatal";

const OPTIONS: InferenceSession.SessionOptions = {
  // Two one-thread workers are 1.9 times as fast as one, and one two-thread worker only 1.45 times.
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  enableMemPattern: false,
  logSeverityLevel: 4,
};

const REMEDIES: Partial<Record<Device, string>> = {
  cuda: "It needs Linux x64, CUDA 13, cuDNN 9, and an install with ONNXRUNTIME_NODE_INSTALL=cuda12",
  webgpu: "It needs a Vulkan, Metal or Direct3D 12 driver",
  coreml: "It needs macOS",
  dml: "It needs Windows",
};

export interface Session {
  readonly session: InferenceSession;
  readonly device: UsedDevice;
}

async function openOn(device: UsedDevice, path: string): Promise<Session> {
  return { session: await InferenceSession.create(path, { ...OPTIONS, executionProviders: [device] }), device };
}

export function openOnCpu(folder: string, graph: string): Promise<Session> {
  return openOn("cpu", join(folder, graph));
}

/** A GPU reads the graph that casts the weights to float, since it has no kernels for the integer one. */
export async function openEncoder(folder: string, device: Device): Promise<Session> {
  if (device !== "cpu") {
    try {
      return await openOn(device === "auto" ? "cuda" : device, join(folder, "encoder-gpu.onnx"));
    } catch (error) {
      const cause = messageOf(error).split("\n")[0]!.slice(0, 200);
      if (device !== "auto")
        throw new Error(`--device ${device} is not available. ${REMEDIES[device]} (${cause})`, { cause: error });
    }
  }
  return openOnCpu(folder, "encoder.onnx");
}
