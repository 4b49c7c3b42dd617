import { ENTITY_CLASSES, MENTION_KINDS } from "../../../src/events.js";
import { WORD_COLUMNS } from "../../../src/inference/features.js";
import { PieceCutter, type Piece } from "../../../src/inference/pieces.js";
import type { Subwords } from "../../../src/inference/subwords.js";
import type { Language } from "../../../src/language/language.js";
import { Locator } from "../../../src/text/locator.js";
import { utf16Length } from "../../../src/text/offsets.js";
import { sentenceOf } from "../../../src/text/tokenised.js";
import type { Sentence } from "../../../src/text/types.js";
import { WindowPacker } from "../../../src/text/windows.js";
import { sentencesOf, type Document, type Label, type Scheme } from "./corpus.js";

const LABELS: readonly Label[] = ["none", ...ENTITY_CLASSES];
const UNKNOWN = -1;

type PlainPiece = Record<keyof Piece, number[]>;

/** One window with its labels, as models/training/coref_training/examples.py reads it. */
export interface Example {
  readonly document: string;
  readonly last: boolean;
  readonly links: Scheme["links"];
  readonly pieces: readonly PlainPiece[];
  readonly teacherPieces?: readonly PlainPiece[] | undefined;
  /** Per word: a bit for each allowed label, kind, the positions of the span's first and last word, entity. */
  readonly labels: readonly number[][];
  /** Per passage: the speaker's entity. */
  readonly speakers: readonly number[];
}

export function locatedSentences(document: Document, language: Language): Sentence[] {
  const locator = new Locator(language, utf16Length);
  return sentencesOf(document.words).flatMap((words) =>
    locator.push(sentenceOf(words, words[0]!.opens?.paragraph ?? true, words[0]!.opens?.speaker)),
  );
}

export function examplesOf(
  document: Document,
  language: Language,
  subwords: Subwords,
  windowSize: number,
  teacher?: Subwords,
): Example[] {
  const packer = new WindowPacker(windowSize, (sentence) => subwords.count(sentence));
  const windows = [
    ...locatedSentences(document, language).flatMap((sentence) => packer.push(sentence)),
    ...packer.flush(),
  ];
  const cutter = new PieceCutter({ subwords, language, readsParagraphs: false });
  const teacherCutter = teacher && new PieceCutter({ subwords: teacher, language, readsParagraphs: false });
  const entities = [...new Set(document.mentions.map((mention) => mention.entity))];
  const labels = labelsOf(document, entities);

  let position = 0;
  return windows.map((window, i) => {
    const start = position;
    const speakers: number[] = [];
    const pieces = cutter.cut(window.sentences).map((piece) => {
      for (let at = 0; at < piece.passages.length; at += 2) {
        const [first, last] = [position + piece.passages[at]!, position + piece.passages[at + 1]!];
        const middle = (first + last) / 2;
        const quote = document.quotes.find((candidate) => candidate.first <= middle && middle <= candidate.last);
        speakers.push(quote ? entities.indexOf(quote.speaker) : UNKNOWN);
      }
      position += piece.words.length / WORD_COLUMNS.length;
      return plain(piece);
    });
    const last = i === windows.length - 1;
    return {
      document: document.id,
      last,
      links: document.scheme.links,
      pieces,
      teacherPieces: teacherCutter?.cut(window.sentences).map(plain),
      labels: labels.slice(start, position),
      speakers,
    };
  });
}

function plain({ subwords, marks, words, passages }: Piece): PlainPiece {
  return { subwords: [...subwords], marks: [...marks], words: [...words], passages: [...passages] };
}

function labelsOf({ words, mentions, scheme }: Document, entities: string[]): number[][] {
  const bits = (allowed: readonly Label[]): number =>
    allowed.reduce((sum, label) => sum | (1 << LABELS.indexOf(label)), 0);
  const labels = words.map((word) => [bits(word.unmarked ?? scheme.unmarked), UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN]);
  for (const { entity, first, last, head, classes, kind, phrase } of mentions) {
    const span = scheme.spans ? [first, last] : [phrase?.first ?? UNKNOWN, phrase?.last ?? UNKNOWN];
    labels[head] = [bits(classes), kind ? MENTION_KINDS.indexOf(kind) : UNKNOWN, ...span, entities.indexOf(entity)];
  }
  return labels;
}
