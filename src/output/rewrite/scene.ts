import type { MentionEvent, SentenceEvent } from "../../events.js";
import type { Change } from "../../language/grammar.js";
import type { TokenSpan } from "../format.js";

export type Spanned = MentionEvent & TokenSpan;

/** A sentence as the model read it, with its words and mentions. */
export interface Scene {
  readonly read: SentenceEvent;
  readonly words: readonly string[];
  readonly mentions: readonly Spanned[];
}

/** Some tokens as one line of text, with the changes that fall inside them. */
export function spelled(
  { read: { tokens }, words }: Scene,
  first: number,
  last: number,
  changes: readonly Change[] = [],
): string {
  let text = "";
  for (let at = first; at <= last; at++) {
    const space = at > first && tokens[at]!.from > tokens[at - 1]!.to ? " " : "";
    const change = changes.find((other) => other.first === at && other.last <= last);
    text += space + (change?.text ?? words[at]!);
    at = change?.last ?? at;
  }
  return text;
}

export function opensSentence({ words }: Scene, at: number): boolean {
  return !words.slice(0, at).some((word) => /\p{L}/u.test(word));
}
