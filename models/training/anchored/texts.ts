/** The labelled texts that the merge is fitted on, as a model reads them. */
import { createReadStream, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Readable } from "node:stream";
import { deserialize, serialize } from "node:v8";
import type { Engine } from "../../../src/engine.js";
import { readBookGold } from "../../../src/evaluation/book.js";
import type { ScoredWindow } from "../../../src/inference/mentions.js";
import type { Pending } from "../../../src/inference/window-scorer.js";
import { inputStage } from "../../../src/input/readers.js";
import { CLOSE } from "../../../src/items.js";
import { LANGUAGES } from "../../../src/language/index.js";
import type { LanguageCode } from "../../../src/language/language.js";
import { settingsOf } from "../../../src/options.js";
import { resolution } from "../../../src/pipeline.js";
import { compose } from "../../../src/streams.js";
import { annotated, drocDocuments, gum, litbank } from "../../../test/bench/data.js";
import { corpus } from "../../../test/support/corpora.js";
import { Augmenter } from "../prepare/augment.js";
import type { Document } from "../prepare/corpus.js";
import { corefudReader } from "../prepare/corefud.js";
import { generatedDocuments } from "../prepare/generated/fill.js";
import { readGerdracor } from "../prepare/gerdracor.js";
import { Random } from "../prepare/random.js";
import { bookLabels, corpusLabels, type Labels, type QuotedDocument } from "./labels.js";

export interface Text {
  readonly name: string;
  readonly model: string;
  readonly lang: LanguageCode;
  /** The corpus, and for all but the novels the model, which has been trained on it and so is surer there. */
  readonly source: string;
  /** A novel's path without its extension, or a corpus's document. */
  readonly content: string | QuotedDocument;
}

export function novels(folder: string, model: string, lang: LanguageCode = "en"): Text[] {
  const names = readdirSync(corpus("books", folder)).filter((file) => file.endsWith(".txt"));
  return names
    .map((file) => basename(file, ".txt"))
    .sort()
    .map((name) => ({ name, model, lang, source: "novels", content: join(corpus("books", folder), name) }));
}

export async function documents(
  name: "litbank" | "gum" | "droc",
  split: "train" | "dev",
  model: string,
): Promise<Text[]> {
  const all = name === "droc" ? drocDocuments(split).map(annotated) : await (name === "gum" ? gum : litbank)(split);
  const lang = name === "droc" ? "de" : "en";
  return all.map((content, i) => ({ name: `${name}-${split}-${i}`, model, lang, source: `${name} ${model}`, content }));
}

function textsOf(name: string, all: readonly Document[], model: string, lang: LanguageCode): Text[] {
  return all.map((document, i) => {
    const content = { ...annotated(document), quotes: document.quotes };
    return { name: `${name}-${i}`, model, lang, source: `${name} ${model}`, content };
  });
}

/** They have what the corpora lack: the mistakes that a model makes on short texts that it has not seen. */
function generated(model: string, lang: LanguageCode, count: number, withNames: readonly Document[]): Text[] {
  const random = new Random(model.length);
  const { pools } = new Augmenter(withNames, LANGUAGES[lang], random);
  return textsOf("generated", generatedDocuments(lang, count, pools, random), model, lang);
}

export async function trainingTexts(): Promise<Text[]> {
  const source = { folder: corpus(), split: "train", parse: () => [] } as const;
  const english = corefudReader("gum")(source);
  const plays = readGerdracor(source);
  const every = (step: number, first: number, texts: Text[]): Text[] => texts.filter((_, i) => i % step === first);
  return [
    ...novels("train", "en-accurate"),
    ...every(2, 1, novels("train", "en")),
    ...every(2, 0, await documents("litbank", "train", "en")),
    ...every(4, 1, await documents("litbank", "train", "en-accurate")),
    ...every(2, 0, await documents("gum", "train", "en")),
    ...every(4, 1, await documents("gum", "train", "en-accurate")),
    ...every(3, 0, await documents("droc", "train", "de")),
    ...every(3, 1, await documents("droc", "train", "de-accurate")),
    ...every(12, 0, textsOf("gerdracor", plays, "de", "de")),
    ...every(4, 1, textsOf("gerdracor", plays, "de-accurate", "de")),
    ...generated("en", "en", 900, english),
    ...generated("en-accurate", "en", 400, english),
    ...generated("de", "de", 500, drocDocuments("train")),
    ...generated("de-accurate", "de", 250, drocDocuments("train")),
  ];
}

export function recordingOf({ model, name }: Text, work: string): string {
  return join(work, basename(model), `${name}.v8`);
}

/** Runs the pipeline up to the merge, unless that has been done, and keeps what the merge reads. */
export async function record(text: Text, work: string, engine: Engine): Promise<void> {
  const path = recordingOf(text, work);
  if (existsSync(path)) return;
  const { content, model, lang } = text;
  const settings = settingsOf({ model, lang });
  const stages = resolution(engine, settings).slice(0, -2);
  const items =
    typeof content === "string"
      ? createReadStream(`${content}.txt`).pipe(compose(inputStage(settings, false), ...stages))
      : Readable.from([{ type: "open", doc: content.id }, ...content.sentences, CLOSE]).pipe(compose(...stages));
  const windows: object[] = [];
  const slim = (item: object): object => ({ ...item, vector: undefined, row: undefined });
  for await (const item of items as AsyncIterable<Pending | { type: "other" }>) {
    if (item.type !== "pending") continue;
    const window = await item.result;
    const mentions = window.mentions.map((mention) => slim({ ...mention, labels: [...mention.labels] }));
    windows.push({ ...window, mentions, passages: window.passages.map(slim) });
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, serialize(windows));
  renameSync(`${path}.part`, path);
}

export function windowsOf(text: Text, work: string): ScoredWindow[] {
  return deserialize(readFileSync(recordingOf(text, work))) as ScoredWindow[];
}

export async function labelsOf({ content }: Text, windows: readonly ScoredWindow[]): Promise<Labels> {
  return typeof content === "string"
    ? bookLabels(await readBookGold(`${content}.gold.json`), windows)
    : corpusLabels(content, windows);
}
