import { isWord } from "./forms.js";
import type { Sentence } from "./types.js";

/** The tokens as the source spells them, with one space for any white space and no markup. */
export function spell({ text, tokens }: Sentence, first: number, last: number): string {
  let result = "";
  for (let at = first; at <= last; at++) {
    const { from, to, form } = tokens[at]!;
    const spaced = at > first && /\s/.test(text.slice(tokens[at - 1]!.to, from));
    if (form !== "_")
      result += (spaced ? " " : "") + (isWord(form) ? wordIn(text.slice(from, to)) : text.slice(from, to));
  }
  return result.trim();
}

/** A word without code marks, and without the soft hyphens that tell a typesetter where it may break. */
function wordIn(token: string): string {
  return /^\w+$/.test(token) ? token : token.normalize().replace(/[`\u00ad]/g, "");
}
