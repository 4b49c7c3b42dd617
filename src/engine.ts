import { Model, modelFolder } from "./inference/model.js";
import { Pool } from "./inference/pool.js";
import type { WordVectors } from "./merge/papers/embedding.js";
import { modelVectors, VectorFile } from "./merge/papers/word-vectors.js";
import type { ResolverOptions } from "./options.js";

/** What all streams of a resolver share: the pool, and the files that are loaded when first needed. */
export class Engine {
  readonly pool: Pool;
  readonly #models = new Map<string, Promise<Model>>();
  readonly #files = new Map<string, Promise<VectorFile>>();
  readonly #vectors = new Map<Model | string, WordVectors>();

  constructor({ device = "auto", workers }: ResolverOptions) {
    this.pool = new Pool(device, workers);
  }

  model(name: string): Promise<Model> {
    if (!this.#models.has(name)) this.#models.set(name, this.#load(name));
    return this.#models.get(name)!;
  }

  /** A worker opens the graphs while the files are checked. If it fails, the first real task says why. */
  async #load(name: string): Promise<Model> {
    const opened = this.pool.run({ type: "open", folder: modelFolder(name) }, this, true).catch(() => {});
    const model = await Model.load(name);
    await opened;
    return model;
  }

  async loadVectors(path: string): Promise<void> {
    if (!this.#files.has(path)) this.#files.set(path, VectorFile.open(path));
    this.#vectors.set(path, (await this.#files.get(path)!).vectorOf);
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
