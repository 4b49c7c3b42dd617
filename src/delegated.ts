/** A worker's side of `Delegator`. */
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Model } from "./inference/model.js";
import type { DocumentTask, Run } from "./inference/tasks.js";
import { loadOnce } from "./loading.js";
import { modelVectors } from "./merge/papers/word-vectors.js";
import { settingsOf } from "./options.js";
import { documentStages, type Host } from "./pipeline.js";

const models = new Map<string, Promise<Model>>();

export async function resolveDelegated({ folder, items, settings }: DocumentTask, run: Run): Promise<object[]> {
  const model = await loadOnce(models, folder, () => Model.load(folder));
  const host: Host = { workers: 1, runner: () => run, deviceOf: () => "cpu", wordVectors: modelVectors };
  const stages = documentStages(host, settingsOf(settings));
  const source = Readable.from(items.with(0, { ...items[0], model }));
  const events: object[] = [];
  stages.at(-1)!.on("data", (event: object) => events.push(event));
  await pipeline([source, ...stages]);
  return events;
}
