import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sentencesOf, type Document } from "../../models/training/prepare/corpus.js";
import { readDrocAsMarked } from "../../models/training/prepare/droc.js";
import { readLitbank } from "../../models/training/prepare/litbank.js";
import { spacyParser } from "../../models/training/prepare/parser.js";
import { readCorpus } from "../../src/evaluation/corpus.js";
import type { AnnotatedDocument } from "../../src/input/annotated.js";
import { DEFAULTS } from "../../src/options.js";
import { sentenceOf } from "../../src/text/tokenised.js";
import { corpus } from "../support/corpora.js";

export type Split = "train" | "dev" | "test";

export const LITBANK_CLASSES = ["person", "place", "organization", "vehicle"] as const;

export function pathsIn(...folder: string[]): string[] {
  return readdirSync(corpus(...folder))
    .sort()
    .map((name) => corpus(...folder, name));
}

export function litbankIds(split: Split): string[] {
  return readFileSync(corpus("litbank", "split", `${split}.ids`), "utf8")
    .trim()
    .split("\n")
    .map((file) => file.replace(/\.tsv$/, ""));
}

export function litbank(split: Split): Promise<AnnotatedDocument[]> {
  return readCorpus(
    litbankIds(split).map((id) => corpus("litbank", "coref", "conll", `${id}.conll`)),
    DEFAULTS,
  );
}

export function gum(split: Split, genres = /./): Promise<AnnotatedDocument[]> {
  return readCorpus(
    pathsIn("gum", split).filter((path) => genres.test(path)),
    DEFAULTS,
  );
}

/** With their head words, for which `PYTHON` and `SPACY_MODEL` can name the training environment's spaCy. */
export function litbankDocuments(split: Split): Document[] {
  const [python, pipeline] = [process.env["PYTHON"] ?? "python", process.env["SPACY_MODEL"] ?? "en_core_web_md"];
  const parse = spacyParser(python, pipeline, join(import.meta.dirname, "../../.work/trees"));
  return readLitbank({ folder: corpus(), split, parse });
}

export function drocDocuments(split: Split): Document[] {
  return readDrocAsMarked({ folder: corpus(), split });
}

/** As a key. It has no heads, so a response's head may be any word of a mention. */
export function annotated({ id, words, mentions }: Document): AnnotatedDocument {
  const sentences = sentencesOf(words).map((own, i) => ({
    ...sentenceOf(own, own[0]!.opens?.paragraph ?? true, own[0]!.opens?.speaker),
    mentions: i === 0 ? mentions.map(({ entity, first, last }) => ({ entity, first, last })) : [],
  }));
  return { id, sentences };
}

/** The first words of the unlabelled novels, which no setting was tuned on. */
export function fiction(language: "en" | "de", words: number): string {
  let text = "";
  let count = 0;
  for (const path of pathsIn("unlabelled", `${language}-fiction`)) {
    const parts = readFileSync(path, "utf8")
      .split(/(?<=\s)(?=\S)/)
      .slice(0, words - count);
    text += `${parts.join("")}\n\n`;
    if ((count += parts.length) >= words) break;
  }
  return text;
}

/** Cuts a text into parts of so many words. */
export function partsOf(text: string, size: number): string[] {
  const words = text.split(/(?<=\s)(?=\S)/);
  return Array.from({ length: Math.ceil(words.length / size) }, (_, i) =>
    words.slice(i * size, (i + 1) * size).join(""),
  );
}

export function asRecords(texts: readonly string[]): string[] {
  return texts.map((text) => `${JSON.stringify({ text })}\n`);
}

export function warAndPeace(): string {
  return pathsIn("gutenberg").find((path) => /war/.test(path))!;
}
