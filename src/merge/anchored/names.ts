import type { Gender, Language, Title } from "../../language/language.js";
import { fold } from "../../text/forms.js";

/** A name by its parts, with no letter case, accents or inflection. */
export interface Name {
  /** Equal for names that are the same. */
  readonly key: string;
  readonly title: Title | undefined;
  readonly gender: Gender | undefined;
  /** None for a title alone, such as "the Admiral". */
  readonly parts: readonly string[];
}

/** How two names stand to each other, from "cannot be one person" up to "are the same name". */
export const Kinship = {
  conflict: -1,
  unrelated: 0,
  doubtful: 1,
  indirect: 2,
  family: 3,
  given: 4,
  full: 5,
  same: 6,
} as const;
export type Kinship = (typeof Kinship)[keyof typeof Kinship];

export function parseName(label: string, language: Language): Name {
  const words = fold(label)
    .replace(/[’ʼ]/g, "'")
    .replace(/'s?$/, "")
    .split(/[\s.]+/)
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  const titles: Title[] = [];
  const parts: string[] = [];
  for (const [i, word] of words.entries()) {
    const isLast = i === words.length - 1;
    const title = parts.length === 0 && !isLast ? language.titles.get(word) : undefined;
    if (title) titles.push(title);
    else if (isLast || (!language.particles.has(word) && !language.notNames.has(word))) {
      parts.push(language.nameEnding ? word.replace(language.nameEnding, "") : word);
    }
  }
  const alone = words[0] === "the" && words.length === 2 ? language.titles.get(words[1]!) : undefined;
  if (alone) return { key: alone.id, title: alone, gender: alone.gender, parts: [] };
  const title = titles.find((candidate) => candidate.gender) ?? titles[0];
  return { key: [title?.id, ...parts].join(" "), title, gender: title?.gender, parts };
}

/** The words under which a name is indexed and looked up. */
export function indexWords({ parts, key }: Name, language: Language): string[] {
  if (parts.length === 0) return [key];
  return parts
    .filter((part) => part.length > 1 || parts.length === 1)
    .flatMap((part) => [part, ...longForms(part, language)]);
}

export function kinship(a: Name, b: Name, language: Language): Kinship {
  if (a.key === b.key) return Kinship.same;
  if (a.gender && b.gender && a.gender !== b.gender) return Kinship.conflict;
  const [short, long] = a.parts.length <= b.parts.length ? [a, b] : [b, a];
  const [first, last] = [short.parts[0], short.parts.at(-1)];
  if (first === undefined)
    return a.title?.id === b.title?.id
      ? Kinship.family
      : long.parts.length === 0
        ? Kinship.conflict
        : Kinship.unrelated;
  const sameFirst = sameGiven(first, long.parts[0]!, language);
  const sameLast = last === long.parts.at(-1);
  // "Miss" may become "Mrs.", and a captain an admiral, so another title casts doubt and no more.
  const otherTitle = a.title && b.title && a.title.id !== b.title.id;
  const doubt = otherTitle && (a.gender === b.gender || a.gender === "she" || b.gender === "she");

  if (short.parts.length > 1) {
    if (sameFirst && (sameLast || long.parts.includes(last!))) return doubt ? Kinship.family : Kinship.full;
    if (short.parts.every((part) => long.parts.includes(part))) return Kinship.family;
    // A woman may change her surname.
    return sameFirst && first.length > 1 && short.gender !== "he" ? Kinship.doubtful : Kinship.conflict;
  }
  const takes = short.title?.takes ?? "either";
  if (long.parts.length === 1) {
    if (!sameLast && !(sameFirst && takes !== "family" && long.title?.takes !== "family")) {
      return takes !== "either" && takes === long.title?.takes ? Kinship.conflict : Kinship.unrelated;
    }
    // A bare surname is a man's.
    const title = a.title ?? b.title;
    return doubt || (title?.gender === "she" && title.takes === "family")
      ? Kinship.doubtful
      : otherTitle
        ? Kinship.family
        : Kinship.given;
  }
  // "Mrs. Charles Musgrove" is not called Charles.
  const borrowed = long.title?.gender === "she" && long.title.takes === "family";
  if (sameFirst && first.length > 1 && takes !== "family") return doubt || borrowed ? Kinship.doubtful : Kinship.given;
  // Diana Barry may be Mrs. Barry, or her daughter.
  const wife = short.gender === "she" && takes === "family" && !long.title;
  if (sameLast && takes !== "given") return doubt ? Kinship.doubtful : wife ? Kinship.indirect : Kinship.family;
  if (long.parts.slice(1, -1).includes(first) || (sameFirst && first.length > 1 && borrowed)) return Kinship.doubtful;
  return takes === "either" ? Kinship.unrelated : Kinship.conflict;
}

/**
 * How a name stands to someone who has several, the usual one first. Any objection counts, so that a shared surname
 * cannot lead from one member of a family to the next.
 */
export function kinshipWithAll(name: Name, names: readonly Name[], language: Language): Kinship {
  const all = names.map((other) => kinship(name, other, language));
  if (all.includes(Kinship.same)) return Kinship.same;
  const isAlike = (other: Name): boolean =>
    (!!name.title && !!other.title) || (name.parts.length > 1 && other.parts.length > 1);
  const objection = [Kinship.conflict, Kinship.doubtful].find((level) =>
    all.some((found, i) => found === level && (i === 0 || level === Kinship.conflict || isAlike(names[i]!))),
  );
  if (objection !== undefined) return objection;
  const best = Math.max(...all) as Kinship;
  // Someone who is usually "Jane" is less likely to be "Miss Barry" than her full name suggests.
  return all[0] === Kinship.unrelated && !names.some((other, i) => all[i]! >= Kinship.given && other.parts.length > 1)
    ? (Math.min(best, Kinship.indirect) as Kinship)
    : best;
}

function longForms(part: string, { nicknames, nameEnding }: Language): readonly string[] {
  if (!nameEnding) return nicknames.get(part) ?? [];
  const forms = ["", "e", "en", "s"].flatMap((ending) => nicknames.get(part + ending) ?? []);
  return forms.map((form) => form.replace(nameEnding, ""));
}

function sameGiven(a: string, b: string, language: Language): boolean {
  if (a === b || (Math.min(a.length, b.length) === 1 && a[0] === b[0])) return true;
  const [forA, forB] = [longForms(a, language), longForms(b, language)];
  return forA.includes(b) || forB.includes(a) || forA.some((form) => forB.includes(form));
}
