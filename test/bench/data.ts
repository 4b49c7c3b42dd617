import { readdirSync, readFileSync } from "node:fs";
import { sentencesOf, type Document } from "../../models/training/prepare/corpus.js";
import { readDroc } from "../../models/training/prepare/droc.js";
import { readCorpus } from "../../src/evaluation/corpus.js";
import type { AnnotatedDocument } from "../../src/input/annotated.js";
import { DEFAULTS } from "../../src/options.js";
import { sentenceOf } from "../../src/text/tokenised.js";
import { corpus } from "../support/corpora.js";

export type Split = "dev" | "test";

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

export function drocDocuments(split: Split): Document[] {
  return readDroc({ folder: corpus(), split, parse: () => [] });
}

/** As a key. It has no heads, so a response's head may be any word of a mention. */
export function annotated({ id, words, mentions }: Document): AnnotatedDocument {
  const sentences = sentencesOf(words).map((own, i) => ({
    ...sentenceOf(own, own[0]!.opens?.paragraph ?? true, own[0]!.opens?.speaker),
    mentions: i === 0 ? mentions.map(({ entity, first, last }) => ({ entity, first, last })) : [],
  }));
  return { id, sentences };
}

/** The first words of the unlabelled novels, which nothing was trained or tuned on beyond their openings. */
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

export function warAndPeace(): string {
  return pathsIn("gutenberg").find((path) => /war/.test(path))!;
}
