import type { Language } from "../../../language/language.js";
import type { Dossier } from "../dossier.js";
import { FEW } from "../tuning.js";
import type { Name } from "./parse.js";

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

/** The words under which a name is indexed and looked up. */
export function indexWords({ parts, bases, key }: Name, language: Language): string[] {
  if (parts.length === 0) return [key];
  const words = [...parts, ...bases].filter((part) => part.length > 1 || parts.length === 1);
  return [...words.flatMap((word) => [word, ...longForms(word, language)]), /^.{0,3}/u.exec(parts[0]!)![0]];
}

export function kinship(a: Name, b: Name, language: Language): Kinship {
  const level = kinshipOfWords(a, b, language);
  const [short, long] = a.key.length < b.key.length ? [a, b] : [b, a];
  const mayBeClipped = level === Kinship.unrelated && short.parts.length === 1;
  return mayBeClipped && isClipped(short.parts[0]!, long.parts[0] ?? "") ? Kinship.indirect : level;
}

function kinshipOfWords(one: Name, other: Name, language: Language): Kinship {
  const [a, b] = [uninflected(one, other), uninflected(other, one)];
  if (a.key === b.key) return one.key === other.key ? Kinship.same : Kinship.full;
  const [numberA, numberB] = [a, b].map(({ parts }) => parts.find((part) => /^\d/.test(part)));
  if (numberA && numberB && numberA !== numberB) return Kinship.conflict;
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
    if (sameLast && isClipped(first, long.parts[0]!)) return doubt ? Kinship.doubtful : Kinship.given;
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

/** Whether a reader would take two rows for a slip: "Dr. Lund" and "Dr. Per Lund", "Ida Lund" and "Miss Ida Lund". */
export function isSameName(a: Name, b: Name): boolean {
  const [short, long] = a.parts.length <= b.parts.length ? [a, b] : [b, a];
  if (a.key === b.key) return true;
  if (short.parts.length === 0 || !short.parts.every((part) => long.parts.includes(part))) return false;
  // A family shares "Mr." and "Miss", and a wife may go by her husband's names.
  const isShared = ({ title }: Name): boolean => !!title?.gender && title.takes !== "given";
  const isWifes = ({ title }: Name): boolean => title?.gender === "she" && title.takes === "family";
  if (short.parts.length === 1) return !!a.title && a.title.id === b.title?.id && !isShared(a);
  return (!a.title || !b.title || a.title.id === b.title.id) && isWifes(a) === isWifes(b);
}

/** Whether one of two is usually "Lund", and the other "Per", and their commonest full name is "Per Lund". */
export function areHalvesOfOneName(a: Dossier, b: Dossier): boolean {
  const [one, other] = [a, b].map(({ names }) => names[0]?.name);
  if (one?.parts.length !== 1 || other?.parts.length !== 1) return false;
  const [full] = [...a.names, ...b.names].filter(({ name }) => name.parts.length > 1).sort((x, y) => y.count - x.count);
  const fits = (given: Name, family: Name): boolean =>
    !family.title && given.parts[0] === full?.name.parts[0] && family.parts[0] === full?.name.parts.at(-1);
  return fits(one, other) || fits(other, one);
}

/** How a name stands to each of an entity's, the usual one first. */
export function kinships(name: Name, { names }: Dossier, language: Language): Kinship[] {
  return names.map((own) => kinship(name, own.name, language));
}

/** What some names show of being a known entity's. Each name's say is as great as its count. */
export function nameEvidence(
  names: Dossier["names"],
  known: Dossier,
  language: Language,
): Record<string, number | boolean> {
  const [mine, theirs] = [names[0]?.name, known.names[0]?.name];
  if (!mine || !theirs) return {};
  const all = names.flatMap(({ name }) => kinships(name, known, language));
  const weights = names.flatMap(({ count }) => known.names.map((own) => count * own.count));
  const total = weights.reduce((sum, weight) => sum + weight);
  const share = (holds: (level: Kinship) => boolean): number =>
    all.reduce<number>((sum, level, i) => sum + (holds(level) ? weights[i]! / total : 0), 0);
  const closest = Math.max(...all);
  return {
    bothNamed: true,
    sameNameShare: share((level) => level === Kinship.same),
    givenNameShare: share((level) => level >= Kinship.given),
    familyNameShare: share((level) => level >= Kinship.indirect),
    doubtfulNameShare: share((level) => level === Kinship.doubtful),
    conflictingNameShare: share((level) => level === Kinship.conflict),
    anySameName: closest === Kinship.same,
    anyFullName: closest >= Kinship.full,
    anyGivenName: closest >= Kinship.given,
    anyFamilyName: closest >= Kinship.family,
    anyIndirectName: closest >= Kinship.indirect,
    anyDoubtfulName: share((level) => level === Kinship.doubtful) > 1 / FEW,
    anyConflictingName: share((level) => level === Kinship.conflict) > 1 / FEW,
    sharesWord: known.names.some(({ name }) => name.parts.some((part) => mine.parts.includes(part))),
    isClipped: isClipped(mine.parts[0] ?? "", theirs.parts[0] ?? ""),
    sharedStart: Math.max(0, ...theirs.parts.map((part) => sharedStart(mine.parts.at(-1) ?? "", part))),
    hasOtherTitle: !!mine.title && known.names.some(({ name }) => name.title && name.title.id !== mine.title!.id),
    theirsHasTitle: !!theirs.title,
    theirsIsFull: known.names.some(({ name }) => name.parts.length > 1),
  };
}

/** Without its ending, where that gives a part of the other name. */
function uninflected(name: Name, other: Name): Name {
  const base = name.bases.find((form) => other.parts.includes(form));
  const parts = base === undefined ? undefined : name.parts.with(-1, base);
  return parts ? { ...name, parts, key: [name.title?.id, ...parts].join(" ") } : name;
}

function longForms(part: string, { nicknames }: Language): readonly string[] {
  return nicknames.get(part) ?? [];
}

/** As "Cal" and "Ronny" are of Callum and Ronald. One more letter makes another name, as in "Paula". */
function isClipped(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const stem = /^(\p{L}{3,}?)(?:(?<=(.))\2(?:y|ie))?$/u.exec(short)?.[1];
  return stem !== undefined && long.startsWith(stem) && long.length > Math.max(stem.length + 1, short.length);
}

/** The share of the longer word that both start with, as "Skip" and "Skippy" do. */
function sharedStart(a: string, b: string): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count / Math.max(a.length, b.length, 1);
}

function sameGiven(a: string, b: string, language: Language): boolean {
  if (a === b || (Math.min(a.length, b.length) === 1 && a[0] === b[0])) return true;
  const [forA, forB] = [longForms(a, language), longForms(b, language)];
  return forA.includes(b) || forB.includes(a) || forA.some((form) => forB.includes(form));
}
