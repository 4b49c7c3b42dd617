import type { Sentence } from "./types.js";

/** Bounds a window of text that has few tokens or none. */
const MAX_CHARACTERS_PER_SUBWORD = 32;
/** A window that is this full ends with its paragraph, which keeps most quotes with their speech tags. */
const FULL_ENOUGH = 0.7;

export interface Window {
  readonly type: "window";
  readonly sentences: readonly Sentence[];
}

/** Packs whole sentences into windows of at most `maxSubwords`. A longer sentence is a window of its own. */
export class WindowPacker {
  readonly #maxSubwords: number;
  readonly #countSubwords: (sentence: Sentence) => number;
  #sentences: Sentence[] = [];
  #subwords = 0;
  #characters = 0;

  constructor(maxSubwords: number, countSubwords: (sentence: Sentence) => number) {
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

  flush(): Window[] {
    const sentences = this.#sentences;
    this.#sentences = [];
    this.#subwords = this.#characters = 0;
    return sentences.length === 0 ? [] : [{ type: "window", sentences }];
  }
}
