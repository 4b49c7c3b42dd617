import type { Mention } from "../../../inference/mentions.js";
import type { Gender, Language, Title } from "../../../language/language.js";
import { fold } from "../../../text/forms.js";

/** A name by its parts, with no letter case or accents. */
export interface Name {
  /** Equal for names that are spelt the same. */
  readonly key: string;
  readonly title: Title | undefined;
  readonly gender: Gender | undefined;
  /** None for a title alone, such as "the Admiral". */
  readonly parts: readonly string[];
  /** What the last part would be, if its ending is an inflection. */
  readonly bases: readonly string[];
}

const parsed = new WeakMap<Mention, Name>();

export function nameOf(mention: Mention, language: Language): Name {
  const { label, sentence, first, last } = mention;
  if (!parsed.has(mention))
    parsed.set(mention, parseName(label, language, language.inflection?.mayOwn(sentence.tokens, first, last)));
  return parsed.get(mention)!;
}

/** `mayOwn` says that the name stands where a genitive can. */
export function parseName(label: string, language: Language, mayOwn = false): Name {
  const words = fold(label)
    .replace(/[’ʼ]/g, "'")
    .replace(/'s?$/, "")
    .split(/[\s_]+|\.(?!\d)/)
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  const titles: Title[] = [];
  const parts: string[] = [];
  for (const [i, word] of words.entries()) {
    const isLast = i === words.length - 1;
    const title = parts.length === 0 && !isLast ? language.titles.get(word) : undefined;
    if (title) titles.push(title);
    else if (isLast || (!language.particles.has(word) && !language.notNames.has(word))) parts.push(word);
  }
  const alone = words.length === 2 && language.definite.has(words[0]!) && language.titles.get(words[1]!);
  if (alone) return { key: alone.id, title: alone, gender: alone.gender, parts: [], bases: [] };
  const title = titles.find((candidate) => candidate.gender) ?? titles[0];
  const bases = language.inflection?.basesOf(parts.at(-1) ?? "", mayOwn) ?? [];
  return { key: [title?.id, ...parts].join(" "), title, gender: title?.gender, parts, bases };
}

/** A noun without the ending of its case. */
export function stemOf(word: string, { inflection }: Language): string {
  return inflection ? word.replace(inflection.nounEnding, "") : word;
}
