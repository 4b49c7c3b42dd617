import type { Language } from "../language/language.js";
import { normalise } from "./forms.js";
import type { RawToken } from "./types.js";

/** A longer run of letters is not language. It is passed over like white space. */
const MAX_WORD_LENGTH = 100;

const LETTERS = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad\u200c\u200d]*`;
const TOKEN = new RegExp(
  [
    // Markdown: a link's brackets and target, emphasis, table rules. Then what cannot be seen.
    String.raw`(?<gap>!?\[(?=[^\[\]]{0,200}\]\()|\]\([^\s()]{0,500}\)|[_*|]+|~~+|[\p{Cf}\p{Cc}\p{M}]+)`,
    "(?<whole>`[^`']{1,80}`" + String.raw`|(?:https?://|www\.)[^\s<>"“”]*[\w/]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)`,
    String.raw`(?:\p{L}{1,2}\.(?=\p{L}\.))+\p{L}\.`,
    String.raw`\d+(?:[.,:]\d+)+`,
    String.raw`(?<word>${LETTERS}(?:[-\u2010\u2011'’ʼ´_&]${LETTERS})*)`,
    String.raw`\.{2,}|-{2,}|[–—―]+|''|\x60\x60`,
    String.raw`\p{RI}{2}|\p{Extended_Pictographic}(?:[\p{Emoji_Modifier}\p{M}]|\u200d\p{Extended_Pictographic}){0,12}`,
    String.raw`\S`,
  ].join("|"),
  "gu",
);

/** The tokens of `text` from index `start` on. No token spans a line end, so a line can be tokenised alone. */
export function tokenise(text: string, language: Language, start = 0): RawToken[] {
  const tokens: RawToken[] = [];
  const add = (from: number, to: number): void => void tokens.push({ form: normalise(text.slice(from, to)), from, to });
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    let from = match.index;
    let to = TOKEN.lastIndex;
    const { gap, whole, word } = match.groups!;
    if (gap !== undefined || (whole === undefined && to - from > MAX_WORD_LENGTH)) continue;
    if (word !== undefined) {
      const plain = word.replace(/[’ʼ´]/g, "'");
      const clitic = language.clitic.exec(plain);
      if (clitic) {
        add(from, from + clitic.index);
        from += clitic.index;
      } else if (isElision(text, from, plain, language) && tokens.at(-1)?.to === from) {
        from = tokens.pop()!.from;
      } else if (text[to] === "." && text[to + 1] !== "." && takesStop(word, text.slice(to + 1, to + 4), language)) {
        TOKEN.lastIndex = ++to;
      }
    }
    add(from, to);
  }
  return tokens;
}

function isElision(text: string, from: number, word: string, language: Language): boolean {
  return /['’‘]/.test(text[from - 1] ?? "") && (language.elisions.has(word.toLowerCase()) || /^\d0s$/.test(word));
}

function takesStop(word: string, following: string, language: Language): boolean {
  const lower = word.toLowerCase();
  return (
    language.prefixAbbreviations.has(lower) ||
    language.abbreviations.has(lower) ||
    (word !== "I" && /^\p{Lu}\p{M}*$/u.test(word)) ||
    (language.numberAbbreviations.has(lower) && /^\s*\d/.test(following)) ||
    (language.ordinalStop && /^\d{1,2}$/.test(word))
  );
}
