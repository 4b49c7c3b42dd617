import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CorefError } from "./errors.js";
import { Model, modelFolder } from "./inference/model.js";
import { Pool } from "./inference/pool.js";
import type { UsedDevice } from "./inference/tasks.js";
import { loadOnce } from "./loading.js";
import type { WordVectors } from "./merge/papers/embedding.js";
import { modelVectors, VectorFile } from "./merge/papers/word-vectors.js";
import type { ResolverOptions } from "./options.js";

/** What all streams of a resolver share: the pool, and the files that are loaded when first needed. */
export class Engine {
  readonly pool: Pool;
  readonly #models = new Map<string, Promise<Model>>();
  readonly #devices = new Map<Model, UsedDevice>();
  readonly #files = new Map<string, Promise<VectorFile>>();
  readonly #vectors = new Map<Model | string, WordVectors>();

  constructor({ device = "auto", workers }: ResolverOptions) {
    this.pool = new Pool(device, workers);
  }

  model(name: string): Promise<Model> {
    return loadOnce(this.#models, name, () => this.#load(name));
  }

  /** What runs a loaded model's encoder. */
  deviceOf(model: Model): UsedDevice {
    return this.#devices.get(model)!;
  }

  /** Fails if a model has been loaded, and its folder now holds another, as after more training. */
  async checkUnchanged(name: string): Promise<void> {
    const model = await this.#models.get(name);
    if (!model) return;
    const manifest = await readFile(join(model.folder, "manifest.json"), "utf8").catch(() => "");
    if (!Object.values(model.checksums).every((sum) => manifest.includes(sum)))
      throw new CorefError("ERR_MODEL", `The model ${name} has changed since it was loaded. Start the program again.`);
  }

  /** A worker opens the graphs while the files are checked. If both fail, the check has the better message. */
  async #load(name: string): Promise<Model> {
    const opened = this.pool.open(modelFolder(name));
    opened.catch(() => {});
    const model = await Model.load(name);
    this.#devices.set(model, await opened);
    return model;
  }

  async loadVectors(path: string): Promise<void> {
    this.#vectors.set(path, (await loadOnce(this.#files, path, () => VectorFile.open(path))).vectorOf);
  }

  /** Those of a file that has been loaded, or else the model's own. */
  wordVectors(model: Model, path: string | undefined): WordVectors {
    if (!this.#vectors.has(path ?? model)) this.#vectors.set(model, modelVectors(model));
    return this.#vectors.get(path ?? model)!;
  }

  async close(): Promise<void> {
    await this.pool.close();
    const files = await Promise.allSettled(this.#files.values());
    this.#files.clear();
    for (const file of files) if (file.status === "fulfilled") file.value.close();
  }
}
