import { expect, test } from "vitest";
import { runEncoder } from "../../src/inference/graphs.js";
import { Model } from "../../src/inference/model.js";
import { PieceCutter } from "../../src/inference/pieces.js";
import { openOnCpu } from "../../src/inference/sessions.js";
import { STORY } from "../support/cli.js";
import { segment } from "../support/text.js";

test("the GPU's graph gives a piece the same output in a batch as alone", async () => {
  const model = await Model.load("en");
  const encoder = await openOnCpu(model.folder, "encoder-gpu.onnx");
  // Several documents, so positions and sentence numbers repeat, with and without quotes.
  const pieces = ["Ann lost her hat.", STORY.slice(0, 1500), '"It is mine," said the old man who sold them.'].flatMap(
    (text) => new PieceCutter(model).cut(segment(text)),
  );
  const together = await runEncoder(encoder, pieces);
  expect(together).toHaveLength(pieces.length);
  expect(together.at(-1)!.passageRows).toHaveLength(3);
  for (const [i, piece] of pieces.entries()) {
    const [alone] = await runEncoder(encoder, [piece]);
    for (const [name, table] of Object.entries(alone!)) {
      const other = together[i]![name];
      expect(other, name).toHaveLength(table.length);
      expect(Math.max(0, ...Array.from(table, (value: number, at) => Math.abs(value - other[at]))), name).toBeLessThan(
        1e-3,
      );
    }
  }
});
