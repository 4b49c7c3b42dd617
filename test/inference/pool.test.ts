import { expect, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../src/engine.js";
import { modelFolder } from "../../src/inference/model.js";
import { workersForMemory } from "../../src/inference/pool-size.js";
import { weightBytesOf } from "../../src/inference/weights.js";

vi.mock("node:os", async (original) => ({ ...(await original<object>()), availableParallelism: () => 8 }));

test("a larger model gets fewer workers from the same memory, and always one", () => {
  const fitting = (megabytes: number) =>
    ["en", "en-accurate"].map((name) => workersForMemory(weightBytesOf(modelFolder(name)), megabytes * 2 ** 20));
  expect([fitting(100), fitting(512), fitting(1024)]).toEqual([
    [1, 1],
    [5, 1],
    [17, 14],
  ]);
});

test("a pool too small to share its weights counts a copy for each worker", () => {
  const fitting = (most: number) => workersForMemory(weightBytesOf(modelFolder("en-accurate")), 700 * 2 ** 20, most);
  expect([fitting(4), fitting(8)]).toEqual([2, 7]);
});

test.each([
  [undefined, 1],
  [3, 3],
])("in a small container, a pool that was asked for %s workers has %i", async (workers, expected) => {
  const limit = vi.spyOn(process, "constrainedMemory").mockReturnValue(400 << 20);
  const engine = new Engine({ workers });
  onTestFinished(() => engine.close().finally(() => limit.mockRestore()));
  expect(engine.deviceOf(await engine.model("en-fast"))).toBe("cpu");
  expect(engine.pool.workers).toBe(expected);
});
