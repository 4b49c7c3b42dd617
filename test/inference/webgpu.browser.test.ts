import { expect, test, vi } from "vitest";
import { lines, run } from "../support/cli.js";
import { clusters } from "../support/script.js";

const TEXT = "Ann lost her hat. Tom found it, and he gave it back to her.";

test("WebGPU, on Chromium's software driver, gives the CPU's links", async () => {
  vi.stubEnv("VK_ICD_FILENAMES", "/usr/lib/chromium/vk_swiftshader_icd.json");
  const [gpu, cpu] = [await run(["--device", "webgpu", "--workers", "1"], TEXT), await run(["--device", "cpu"], TEXT)];
  expect(gpu).toMatchObject({ code: 0 });
  expect(clusters(lines(gpu.stdout))).toEqual(clusters(lines(cpu.stdout)));
});

test("a device that is missing is a clear error", async () => {
  expect(await run(["--device", "dml"], TEXT)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/--device dml is not available. It needs Windows/),
  });
});
