/** Documents as tables of integers, made by the product's own text stages. */
import { ENTITY_CLASSES, MENTION_KINDS } from "../../../src/events.js";
import { WORD_COLUMNS } from "../../../src/inference/features.js";
import { PieceCutter, type Spelling } from "../../../src/inference/pieces.js";
import type { Language } from "../../../src/language/language.js";
import { Locator } from "../../../src/text/locator.js";
import { utf16Length } from "../../../src/text/offsets.js";
import { sentenceOf } from "../../../src/text/tokenised.js";
import type { Sentence } from "../../../src/text/types.js";
import { WindowPacker } from "../../../src/text/windows.js";
import { sentencesOf, type Document, type Label } from "./corpus.js";

const LABELS: readonly Label[] = ["none", ...ENTITY_CLASSES];
/** By how many of a pair's mentions must be marked for its link to be known. */
const LINKS = ["all", "one-marked", "both-marked"];
const UNKNOWN = -1;

export function locatedSentences(document: Document, language: Language): Sentence[] {
  const locator = new Locator(language, utf16Length);
  return sentencesOf(document.words).flatMap((words) =>
    locator.push(sentenceOf(words, words[0]!.opens?.paragraph ?? true, words[0]!.opens?.speaker)),
  );
}

/** The sizes of the tables, and then the tables, in the order of `Document` in ../coref_training/tables.py. */
export function tablesOf(document: Document, spelling: Spelling, windowSize: number): Int32Array {
  const packer = new WindowPacker(windowSize, (sentence) => spelling.subwords.count(sentence));
  const sentences = locatedSentences(document, spelling.language);
  const cutter = new PieceCutter(spelling);
  const pieces = [...sentences.flatMap((sentence) => packer.push(sentence)), ...packer.flush()].flatMap((window) =>
    cutter.cut(window.sentences),
  );
  const entities = [...new Set(document.mentions.map((mention) => mention.entity))];
  const passages = pieces.flatMap(({ words, passages: own }) =>
    [...own].map((word) => word + words[WORD_COLUMNS.indexOf("position")]!),
  );
  const speakers = Array.from({ length: passages.length / 2 }, (_, i) => {
    const middle = (passages[2 * i]! + passages[2 * i + 1]!) / 2;
    const quote = document.quotes.find(({ first, last }) => first <= middle && middle <= last);
    return quote ? entities.indexOf(quote.speaker) : UNKNOWN;
  });
  const tables = [
    [LINKS.indexOf(document.scheme.links)],
    pieces.map(({ subwords }) => subwords.length),
    pieces.map(({ words }) => words.length / WORD_COLUMNS.length),
    pieces.flatMap(({ subwords }) => [...subwords]),
    pieces.flatMap(({ marks }) => [...marks]),
    pieces.flatMap(({ words }) => [...words]),
    passages,
    speakers,
    goldOf(document, entities).flat(),
  ];
  return Int32Array.from([tables.map((table) => table.length), ...tables].flat());
}

/** Per word: a bit for each allowed label, kind, the positions of the span's first and last word, entity. */
function goldOf({ words, mentions, scheme }: Document, entities: string[]): number[][] {
  const bits = (allowed: readonly Label[]): number =>
    allowed.reduce((sum, label) => sum | (1 << LABELS.indexOf(label)), 0);
  const labels = words.map((word) => [bits(word.unmarked ?? scheme.unmarked), UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN]);
  for (const { entity, first, last, head, classes, kind, phrase } of mentions) {
    const span = scheme.spans ? [first, last] : [phrase?.first ?? UNKNOWN, phrase?.last ?? UNKNOWN];
    labels[head] = [bits(classes), kind ? MENTION_KINDS.indexOf(kind) : UNKNOWN, ...span, entities.indexOf(entity)];
  }
  return labels;
}
