import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { AnnotatedMention, TreeNode } from "../../../src/input/annotated.js";
import type { CorpusReader } from "../../../src/input/corpus-reader.js";
import type { Language } from "../../../src/language/language.js";
import { linesOf } from "../../../src/text/lines.js";
import { SentenceSegmenter } from "../../../src/text/sentences.js";
import { SpeakerHeadings } from "../../../src/text/speakers.js";
import type { RawSentence } from "../../../src/text/types.js";
import type { Word } from "./corpus.js";

export interface CorpusFile {
  readonly id: string;
  readonly path: string;
  readonly words: Word[];
  readonly mentions: AnnotatedMention[];
  readonly tree: TreeNode[];
}

/** Reads a folder of CoNLL files that each hold one document. */
export function readFolder(folder: string, Reader: new (name: string) => CorpusReader): CorpusFile[] {
  return readdirSync(folder)
    .sort()
    .map((id) => {
      const path = join(folder, id);
      const reader = new Reader(id);
      const lines = linesOf(readFileSync(path, "utf8"));
      const items = [...lines.flatMap((line) => reader.push(line)), ...reader.flush()];
      if (items.filter((item) => item.type === "open").length > 1)
        throw new Error(`${path} holds several documents. Give each a file of its own.`);
      const sentences = items.filter((item) => item.type === "raw-sentence");
      return {
        id,
        path,
        words: sentences.flatMap(wordsOf),
        mentions: sentences.flatMap((sentence) => sentence.mentions),
        tree: sentences.flatMap((sentence) => sentence.tree ?? []),
      };
    });
}

/** As the product reads plain text. */
export function sentencesIn(text: string, language: Language): RawSentence[] {
  const [segmenter, headings] = [new SentenceSegmenter(language), new SpeakerHeadings(language)];
  const sentences = [...linesOf(text).flatMap((line) => segmenter.push(line)), ...segmenter.flush()];
  return sentences.flatMap((sentence) => headings.push(sentence));
}

export function wordsOf({ text, tokens, opensParagraph, speaker }: RawSentence): Word[] {
  return tokens.map(({ from, to }, i) => ({
    text: text.slice(from, to),
    spaceAfter: tokens[i + 1]?.from !== to,
    opens: i === 0 ? { paragraph: opensParagraph, speaker } : undefined,
  }));
}
