import { normalise } from "./forms.js";
import type { RawSentence } from "./types.js";

export interface GivenWord {
  readonly text: string;
  readonly spaceAfter: boolean;
}

/** A sentence from words that are already cut. Its text is the words, spaced as given, and a line end. */
export function sentenceOf(words: readonly GivenWord[], opensParagraph: boolean, speaker?: string): RawSentence {
  let text = "";
  const tokens = words.map((word, i) => {
    const from = text.length;
    text += word.text + (i === words.length - 1 ? "\n" : word.spaceAfter ? " " : "");
    return { form: normalise(word.text), from, to: from + word.text.length };
  });
  return { type: "raw-sentence", text, tokens, opensParagraph, speaker };
}
