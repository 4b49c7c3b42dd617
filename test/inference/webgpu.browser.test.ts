import { expect, test, vi } from "vitest";
import { lines, run } from "../support/cli.js";

const TEXT = "Ann lost her hat. Tom found it, and he gave it back to her.";
// The first pieces go alone, and those that wait meanwhile go as a batch.
const RECORDS = [TEXT, "Bea hid her pen.", '"I am late," said Carl.', "The dogs ate their food.", "Dan fell. He rose."]
  .map((text) => JSON.stringify({ text }))
  .join("\n");

test("WebGPU, on Chromium's software driver, gives the CPU's links", async () => {
  vi.stubEnv("VK_ICD_FILENAMES", "/usr/lib/chromium/vk_swiftshader_icd.json");
  const linksOn = async (device: string) => {
    const result = await run(["--input", "jsonl", "--model", "en-fast", "--workers", "1", "--device", device], RECORDS);
    expect(result).toMatchObject({ code: 0 });
    return lines(result.stdout).map(({ coref }) =>
      coref.entities.map(({ mentions }) => mentions.map(({ text }) => text)),
    );
  };
  const cpu = await linksOn("cpu");
  expect(cpu[0]).toContainEqual(["Tom", "he"]);
  expect(await linksOn("webgpu")).toEqual(cpu);
}, 300_000);

test("a device that is missing is a clear error", async () => {
  expect(await run(["--device", "dml"], TEXT)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/--device dml is not available. It needs Windows/),
  });
});
