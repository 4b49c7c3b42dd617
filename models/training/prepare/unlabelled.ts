import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "../../../src/language/language.js";
import { linesOf } from "../../../src/text/lines.js";
import { SentenceSegmenter } from "../../../src/text/sentences.js";
import type { Document, Scheme } from "./corpus.js";
import { wordsOf } from "./files.js";
import type { Random } from "./random.js";

/** Nothing is known. */
const SCHEME: Scheme = { unmarked: [], spans: false, links: "both-marked" };
/** An excerpt's least length in characters: about two windows. */
const EXCERPT = 3600;

/** The language's unlabelled texts as excerpts in random order, read as the product reads plain text. */
export function* unlabelledDocuments(corpora: string, language: Language, random: Random): Generator<Document> {
  const folder = join(corpora, "unlabelled");
  const excerpts = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.startsWith(`${language.code}-`) && file.endsWith(".txt"))
    .sort()
    .flatMap((file) => excerptsOf(readFileSync(join(folder, file), "utf8")));
  if (excerpts.length === 0) throw new Error(`${folder} has no ${language.code}-*/*.txt`);
  for (let count = 0; ;) {
    for (const text of random.shuffled(excerpts)) {
      const segmenter = new SentenceSegmenter(language);
      const sentences = [...linesOf(text).flatMap((line) => segmenter.push(line)), ...segmenter.flush()];
      yield { id: `excerpt ${count++}`, scheme: SCHEME, words: sentences.flatMap(wordsOf), mentions: [], quotes: [] };
    }
  }
}

function excerptsOf(text: string): string[] {
  const excerpts = [""];
  for (const paragraph of text.split(/(?<=\n\r?\n)/)) {
    if (excerpts.at(-1)!.length >= EXCERPT) excerpts.push("");
    excerpts[excerpts.length - 1] += paragraph;
  }
  return excerpts;
}
