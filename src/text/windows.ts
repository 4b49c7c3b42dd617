import type { Sentence } from "./types.js";

/** Bounds a window of text that has few tokens or none. */
const MAX_CHARACTERS_PER_SUBWORD = 32;
/** A window that is this full ends with its paragraph, which keeps most quotes with their speech tags. */
const FULL_ENOUGH = 0.7;

export interface Window {
  readonly type: "window";
  readonly sentences: readonly Sentence[];
  /** How many of the first sentences were also in the window before. */
  readonly repeated: number;
}

/** Packs whole sentences into windows of at most `maxSubwords`, not counting the overlap. A longer sentence is a window of its own. */
export class WindowPacker {
  readonly #maxSubwords: number;
  readonly #countSubwords: (sentence: Sentence) => number;
  readonly #overlap: number;
  #repeated: Sentence[] = [];
  #sentences: Sentence[] = [];
  #subwords = 0;
  #characters = 0;

  constructor(maxSubwords: number, countSubwords: (sentence: Sentence) => number, overlap = 0) {
    this.#overlap = overlap;
    this.#maxSubwords = maxSubwords;
    this.#countSubwords = countSubwords;
  }

  push(sentence: Sentence): Window[] {
    const subwords = this.#countSubwords(sentence);
    const opensParagraph = sentence.paragraph !== this.#sentences.at(-1)?.paragraph;
    const full =
      this.#subwords + subwords > this.#maxSubwords ||
      this.#characters > this.#maxSubwords * MAX_CHARACTERS_PER_SUBWORD ||
      (opensParagraph && this.#subwords >= this.#maxSubwords * FULL_ENOUGH);
    const windows = full ? this.flush() : [];
    this.#sentences.push(sentence);
    this.#subwords += subwords;
    this.#characters += sentence.text.length;
    return windows;
  }

  pause(): Window[] {
    return this.flush();
  }

  flush(): Window[] {
    if (this.#sentences.length === 0) return [];
    const sentences = [...this.#repeated, ...this.#sentences];
    const window: Window = { type: "window", sentences, repeated: this.#repeated.length };
    this.#repeated = this.#overlap === 0 ? [] : sentences.slice(-this.#overlap);
    this.#sentences = [];
    this.#subwords = this.#characters = 0;
    return [window];
  }
}
