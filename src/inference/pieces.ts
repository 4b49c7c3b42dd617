import type { Language } from "../language/language.js";
import { inQuote, type Sentence } from "../text/types.js";
import { markOf, WORD_COLUMNS, wordRow } from "./features.js";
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
  /** The words that are personal pronouns, whatever the model says. */
  readonly pronouns?: readonly number[];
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
    const { subwords: spelling, readsParagraphs, language } = this.#spelling;
    const context = tail(this.#context, Math.max(CONTEXT_SUBWORDS, this.#isLive ? LIVE_SUBWORDS - sizeOf(body) : 0));
    const subwords = new Int32Array(sizeOf(context) + sizeOf(body) + 2);
    const marks = new Int32Array(subwords.length);
    let next = 1;
    const append = ({ sentence, at, ids }: Word): void => {
      const mark = markOf(sentence.tokens[at]!, readsParagraphs);
      for (let i = 0; i < ids.length; i++, next++) {
        subwords[next] = ids[i]!;
        marks[next] = mark;
      }
    };
    context.forEach(append);

    const words = new Int32Array(body.length * WORD_COLUMNS.length);
    const [passages, pronouns]: [number[], number[]] = [[], []];
    let previousTurn = -1;
    body.forEach((word, i) => {
      const first = next;
      append(word);
      words.set(wordRow(word.sentence, word.at, first, next - 1, language), i * WORD_COLUMNS.length);
      if (language.isLonePossessive?.(word.sentence.tokens, word.at)) pronouns.push(i);
      const { turn } = word.sentence.tokens[word.at]!;
      if (inQuote(turn)) {
        if (turn === previousTurn) passages[passages.length - 1] = i;
        else passages.push(i, i);
      }
      previousTurn = turn;
    });
    [subwords[0], subwords[next]] = [spelling.opening, spelling.closing];
    return { subwords, marks, words, passages: Int32Array.from(passages), pronouns };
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
