import type { Language } from "../language/language.js";
import { inQuote, type Sentence } from "../text/types.js";
import { markOf, wordRow } from "./features.js";
import type { Subwords } from "./subwords.js";

/** Subwords of earlier text that a piece reads, and does not answer for. */
const CONTEXT_SUBWORDS = 30;
/** A live piece is often one sentence. Its context fills it up to this length. */
const LIVE_SUBWORDS = 144;

/** One run of the encoder. */
export interface Piece {
  readonly subwords: Int32Array;
  readonly marks: Int32Array;
  /** [words, WORD_COLUMNS] */
  readonly words: Int32Array;
  /** [passages, 2]: the first and last word of each quote, or of the part of it that is in this piece. */
  readonly passages: Int32Array;
}

/** How a model wants its text. */
export interface Spelling {
  readonly subwords: Subwords;
  readonly language: Language;
  readonly readsParagraphs: boolean;
  /** The most subwords in a piece, not counting its context. */
  readonly pieceSubwords: number;
}

interface Word {
  readonly sentence: Sentence;
  readonly at: number;
  readonly ids: readonly number[];
}

/** Cuts a document's windows, in order, into sentence-aligned pieces of similar length. */
export class PieceCutter {
  readonly #spelling: Spelling;
  readonly #isLive: boolean;
  #context: Word[] = [];

  constructor(spelling: Spelling, isLive = false) {
    this.#isLive = isLive;
    this.#spelling = spelling;
  }

  cut(sentences: readonly Sentence[]): Piece[] {
    const words = sentences.flatMap((sentence) =>
      sentence.tokens.map((token, at) => ({ sentence, at, ids: this.#spelling.subwords.of(token.form) })),
    );
    const pieces: Piece[] = [];
    const limit = this.#spelling.pieceSubwords;
    let remaining = sizeOf(words);
    for (let from = 0; from < words.length;) {
      const body = words.slice(from, pieceEnd(words, from, remaining / Math.ceil(remaining / limit), limit));
      pieces.push(this.#build(body));
      this.#context = tail([...this.#context, ...body], LIVE_SUBWORDS);
      remaining -= sizeOf(body);
      from += body.length;
    }
    return pieces;
  }

  #build(body: readonly Word[]): Piece {
    const subwords = [this.#spelling.subwords.opening];
    const marks = [0];
    const append = ({ sentence, at, ids }: Word): void => {
      const mark = markOf(sentence.tokens[at]!, this.#spelling.readsParagraphs);
      for (const id of ids) marks[subwords.push(id) - 1] = mark;
    };
    tail(this.#context, Math.max(CONTEXT_SUBWORDS, this.#isLive ? LIVE_SUBWORDS - sizeOf(body) : 0)).forEach(append);

    const rows: number[] = [];
    const passages: number[] = [];
    let previousTurn = -1;
    body.forEach((word, i) => {
      const first = subwords.length;
      append(word);
      rows.push(...wordRow(word.sentence, word.at, first, subwords.length - 1, this.#spelling.language));
      const { turn } = word.sentence.tokens[word.at]!;
      if (inQuote(turn)) {
        if (turn === previousTurn) passages[passages.length - 1] = i;
        else passages.push(i, i);
      }
      previousTurn = turn;
    });
    return {
      subwords: Int32Array.from([...subwords, this.#spelling.subwords.closing]),
      marks: Int32Array.from([...marks, 0]),
      words: Int32Array.from(rows),
      passages: Int32Array.from(passages),
    };
  }
}

function sizeOf(words: readonly Word[]): number {
  return words.reduce((sum, word) => sum + word.ids.length, 0);
}

/** The first sentence end past `target` subwords, else the last one that fits, else the last word that fits. */
function pieceEnd(words: readonly Word[], from: number, target: number, limit: number): number {
  let size = 0;
  let sentenceEnd: number | undefined;
  for (let i = from; i < words.length; i++) {
    if (i > from && words[i]!.at === 0) {
      if (size >= target) return i;
      sentenceEnd = i;
    }
    size += words[i]!.ids.length;
    if (size > limit) return sentenceEnd ?? i;
  }
  return words.length;
}

function tail(words: readonly Word[], limit: number): Word[] {
  let size = 0;
  return words.slice(words.findLastIndex((word) => (size += word.ids.length) > limit) + 1);
}
