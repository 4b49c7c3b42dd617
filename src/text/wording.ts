import type { MentionKind } from "../events.js";
import type { Language } from "../language/language.js";
import { fold, isCapitalised, isWord } from "./forms.js";
import type { Sentence } from "./types.js";

/** The most tokens of a label on each side of its head. */
const REACH = 8;

interface Span {
  readonly first: number;
  readonly last: number;
  readonly head: number;
}

/** What to call a mention. A coordination of names is not itself a name. */
export function wordingOf(sentence: Sentence, span: Span, kind: MentionKind, language: Language): { kind: MentionKind; label: string; word: string } {
  const { tokens } = sentence;
  const { head } = span;
  const word = fold(tokens[head]!.form);
  let [first, last] = [Math.max(span.first, head - REACH), Math.min(span.last, head + REACH)];
  if (language.conjunctions.has(word)) {
    const label = spell(sentence, first, last);
    return { kind: "noun", label, word: fold(label) };
  }
  const stop = tokens.slice(head + 1, last + 1).findIndex(({ form }) => /^[,;:(—]$/.test(form));
  if (stop >= 0) last = head + stop;
  if (kind === "name" && isCapitalised(tokens[head]!.form)) {
    [first, last] = [nameEdge(sentence, head, first, -1, language), nameEdge(sentence, head, last, 1, language)];
  }
  return { kind, label: spell(sentence, first, last), word };
}

function nameEdge({ tokens }: Sentence, head: number, limit: number, step: number, language: Language): number {
  let edge = head;
  for (let at = head + step; at * step <= limit * step; at += step) {
    const { form } = tokens[at]!;
    const lower = fold(form);
    if (language.notNames.has(lower) && !/^\p{Lu}\.$/u.test(form)) break;
    if (isCapitalised(form) || /^\d/.test(form) || (step < 0 && language.titles.has(lower))) edge = at;
    else if (!language.particles.has(lower) && form !== "-" && form !== "&") break;
  }
  return edge;
}

/** The tokens as the source spells them, with one space for any white space and no markup. */
function spell({ text, tokens }: Sentence, first: number, last: number): string {
  let result = "";
  for (let at = first; at <= last; at++) {
    const { from, to, form } = tokens[at]!;
    const spaced = at > first && /\s/.test(text.slice(tokens[at - 1]!.to, from));
    if (form !== "_") result += (spaced ? " " : "") + (isWord(form) ? text.slice(from, to).normalize() : text.slice(from, to));
  }
  return result.trim();
}
