import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { CorefError, messageOf } from "../errors.js";
import { LANGUAGES } from "../language/index.js";
import { LANGUAGE_CODES, type Language } from "../language/language.js";
import { Subwords } from "./subwords.js";

const FORMAT_VERSION = 2;
const SHIPPED = fileURLToPath(new URL("../../models", import.meta.url));
const REQUIRED = ["encoder.onnx", "encoder.weights", "linker.onnx", "tokenizer.json"];

const Manifest = v.object({
  format: v.number(),
  language: v.picklist(LANGUAGE_CODES),
  sha256: v.record(v.string(), v.string()),
});

/** `name` is a shipped model's, or a folder. */
export function modelFolder(name: string): string {
  return name !== "training" && readdirSync(SHIPPED).includes(name) ? join(SHIPPED, name) : resolve(name);
}

/** A model folder whose files have been checked. Its graphs are opened by the workers. */
export class Model {
  readonly subwords: Subwords;
  readonly #parsed = new Map<string, unknown>();

  private constructor(
    readonly name: string,
    readonly folder: string,
    readonly language: Language,
    readonly checksums: Readonly<Record<string, string>>,
  ) {
    this.subwords = new Subwords(JSON.parse(readFileSync(join(folder, "tokenizer.json"), "utf8")) as object);
  }

  static async load(name: string): Promise<Model> {
    const folder = modelFolder(name);
    const failure = (problem: string): CorefError => new CorefError("ERR_MODEL", `The model ${name} ${problem}.`);
    let json: { format?: number } | null;
    try {
      json = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")) as typeof json;
    } catch (error) {
      throw failure(
        `has no readable manifest.json. Give --model a shipped model's name or a model folder (${messageOf(error)})`,
      );
    }
    if (Number(json?.format) > FORMAT_VERSION)
      throw failure(`has format ${json?.format}. Upgrade coref-stream to use it`);
    if (!v.is(Manifest, json))
      throw failure("is damaged: manifest.json is not a model's manifest. Copy or install it again");

    for (const file of new Set([...REQUIRED, ...Object.keys(json.sha256)])) {
      const hash = createHash("sha256");
      const digest = await pipeline(createReadStream(join(folder, file), { highWaterMark: 1 << 20 }), hash).then(
        () => hash.digest("hex"),
        () => "unreadable",
      );
      if (digest !== json.sha256[file])
        throw failure(`is damaged: ${file} is missing or has changed. Copy or install it again`);
    }
    return new Model(basename(folder), folder, LANGUAGES[json.language], json.sha256);
  }

  require(file: string): void {
    if (!(file in this.checksums))
      throw new CorefError(
        "ERR_MODEL",
        `The model ${this.name} has no ${file}. Finish its training, or use another --merge.`,
      );
  }

  /** The content of one of the model's JSON files. */
  json(file: string): unknown {
    this.require(file);
    if (!this.#parsed.has(file)) this.#parsed.set(file, JSON.parse(readFileSync(join(this.folder, file), "utf8")));
    return this.#parsed.get(file);
  }
}
