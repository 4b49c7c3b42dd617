import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { CorefError, messageOf } from "../errors.js";
import { LANGUAGES } from "../language/index.js";
import type { Language, LanguageCode } from "../language/language.js";
import { disagreement, FORMAT_VERSION, Manifest } from "./manifest.js";
import { Subwords } from "./subwords.js";

const SHIPPED = fileURLToPath(new URL("../../models", import.meta.url));
const REQUIRED = ["encoder.onnx", "encoder.weights", "linker.onnx", "tokenizer.json"];

/** What `--model accurate` stands for: each language's most accurate shipped model. */
const ACCURATE: Readonly<Record<LanguageCode, string>> = { en: "en-accurate", de: "de-accurate" };

/** Whether `--model` leaves the choice to each document's language. */
function dependsOnLanguage(model: string | undefined): model is "accurate" | undefined {
  return model === undefined || model === "accurate";
}

/** The model that `--model` means for a language, or undefined if that cannot be told before the language is. */
export function modelName(model: string | undefined, lang: LanguageCode | "auto"): string | undefined {
  if (!dependsOnLanguage(model)) return model;
  return lang === "auto" ? undefined : model === undefined ? lang : ACCURATE[lang];
}

/** `name` is a shipped model's, or a folder. */
export function modelFolder(name: string): string {
  return name !== "training" && readdirSync(SHIPPED).includes(name) ? join(SHIPPED, name) : resolve(name);
}

/** A model folder whose files have been checked. Its graphs are opened by the workers. */
export class Model {
  readonly subwords: Subwords;
  readonly language: Language;
  readonly readsParagraphs: boolean;
  readonly pieceSubwords: number;
  readonly checksums: Readonly<Record<string, string>>;
  readonly #parsed = new Map<string, unknown>();

  private constructor(
    readonly name: string,
    readonly folder: string,
    { language, marks, pieceSubwords, sha256 }: Manifest,
  ) {
    this.language = LANGUAGES[language];
    this.readsParagraphs = marks.includes("paragraph");
    this.pieceSubwords = pieceSubwords;
    this.checksums = sha256;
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
    const { success, output: manifest } = v.safeParse(Manifest, json);
    if (!success) throw failure("is damaged: manifest.json is not a model's manifest. Copy or install it again");
    const unmet = disagreement(manifest);
    if (unmet) throw failure(`expects other ${unmet} than this version gives it. Use the version that trained it`);

    for (const file of new Set([...REQUIRED, ...Object.keys(manifest.sha256)])) {
      const hash = createHash("sha256");
      const digest = await pipeline(createReadStream(join(folder, file), { highWaterMark: 1 << 20 }), hash).then(
        () => hash.digest("hex"),
        () => "unreadable",
      );
      if (digest !== manifest.sha256[file])
        throw failure(`is damaged: ${file} is missing or has changed. Copy or install it again`);
    }
    return new Model(basename(folder), folder, manifest);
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
    return this.#parsed.getOrInsertComputed(file, () => JSON.parse(readFileSync(join(this.folder, file), "utf8")));
  }
}
