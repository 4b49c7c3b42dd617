import type { MentionKind } from "../../events.js";
import { isWord } from "../../text/forms.js";
import { classOf, type Draft, type Drafts } from "./draft.js";
import { massOf } from "./equate.js";

/** Whether the wording rules out that a mention is an earlier one. */
type Rule = (drafts: Drafts, mention: Draft, earlier: Draft) => boolean;

/** Modifiers that start with the same letters may be forms of one word. */
const STEM = 4;
/** What the one candidate that is left gets of a pronoun that has lost its link. Set by hand. */
const LEFT_SHARE = 0.8;

const wordsOf = ({ words }: Draft, first: number, last: number): string[] => words.slice(first, last + 1);

export function isPluralPronoun(drafts: Drafts, { kind, head }: Draft): boolean {
  return kind === "pronoun" && drafts.usage.isPluralPronoun(drafts.word(head), drafts.word(head + 1));
}

export function isPlural({ usage, language }: Drafts, mention: Draft): boolean {
  const head = mention.words[mention.head]!;
  if (mention.kind === "name") return classOf(mention) !== "person" && !mention.isFirm && head.endsWith("s");
  return language.conjunctions.has(head) || /^\d/.test(head) || !!usage.syntax?.isPluralNoun(head);
}

/** "The red folder" is not "the blue folder". */
const contrasts: Rule = ({ usage }, mention, earlier) => {
  if (earlier.kind !== "noun" || mention.word !== earlier.word) return false;
  const sets = usage.syntax!.contrasts;
  const [own, theirs] = [mention, earlier].map((noun) => wordsOf(noun, noun.first, noun.head - 1)) as [
    string[],
    string[],
  ];
  return own.some(
    (word) =>
      sets.has(word) &&
      !theirs.includes(word) &&
      theirs.some((other) => sets.get(other) === sets.get(word) && !own.includes(other)),
  );
};

/** Nor is "the billing server" "the mail server" of the sentence before. Further off, it is as often the same. */
const otherModifier: Rule = ({ usage }, mention, earlier) => {
  if (mention.word !== earlier.word || mention.sentence.index > earlier.sentence.index + 1) return false;
  const [own, theirs] = [mention, earlier].map((noun) => {
    const [article, modifier, ...rest] = wordsOf(noun, noun.first, noun.last);
    const isPlain =
      noun.kind === "noun" && classOf(noun) !== "person" && usage.articles.has(article!) && rest.length === 1;
    return isPlain && !usage.syntax!.backReferences.test(modifier!) ? modifier!.slice(0, STEM) : undefined;
  });
  return own !== undefined && theirs !== undefined && own !== theirs;
};

/** "Quillbase 3.0" is not "Quillbase 2.0". */
const otherVersion: Rule = (_, mention, earlier) => {
  if (earlier.kind !== "name" || !/\d$/.test(mention.label)) return false;
  const [own, theirs] = [mention, earlier].map(({ label }) => /^(\D+) v?(\d{1,3}(?:\.\d+)*)$/.exec(label));
  return !!own && !!theirs && own[1] === theirs[1] && own[2] !== theirs[2];
};

/** Terse text calls people "Clerk" and "Driver", as if by name. */
const otherBareRole: Rule = (drafts, mention, earlier) =>
  mention.last === 0 &&
  [mention, earlier].every(
    (noun) =>
      (noun.kind === "noun" || drafts.usage.parties.has(noun.word)) &&
      noun.last === 0 &&
      classOf(noun) === "person" &&
      !isPlural(drafts, noun),
  ) &&
  mention.word !== earlier.word;

const personForFirm: Rule = (_, { pronoun }, { isFirm }) => !!isFirm && (pronoun === "he" || pronoun === "she");

const thingForParty: Rule = (_, { pronoun }, earlier) =>
  pronoun === "it" && !!earlier.isAlias && classOf(earlier) === "person";

/** An organisation may be "they", but not where the sentence has a plural. */
const pluralForThing: Rule = (drafts, mention, earlier) => {
  if (!isPluralPronoun(drafts, mention) || earlier.kind === "pronoun" || isPlural(drafts, earlier)) return false;
  if (classOf(earlier) === "person" || drafts.usage.syntax!.collectives.has(earlier.word)) return false;
  return classOf(earlier) !== "organization" || pluralSubject(drafts, mention) !== undefined;
};

/** In "She ignores Robin", she is not Robin. */
const ownObject: Rule = (drafts, mention, earlier) => {
  if (mention.kind === "name") return earlier.head === 0 && objectsOf(drafts, earlier).includes(mention);
  if (earlier.kind !== "name" || mention.head > 0) return false;
  const known = wordsOf(earlier, earlier.from, earlier.to);
  return objectsOf(drafts, mention).some((name) =>
    wordsOf(name, name.from, name.to).every((word) => known.includes(word)),
  );
};

/** The names in the clause that a pronoun opens. */
function objectsOf(drafts: Drafts, subject: Draft): Draft[] {
  const { subjectPronouns, clauseBreaks } = drafts.usage.syntax!;
  if (subject.sentence !== drafts.sentence || subject.head > 0 || !subjectPronouns.has(drafts.word(0))) return [];
  const end = drafts.words.findIndex((word) => !isWord(word) || clauseBreaks.has(word));
  return drafts.mentions.filter((name) => name.kind === "name" && classOf(name) === "person" && name.to < end);
}

function pluralSubject(drafts: Drafts, pronoun: Draft): Draft | undefined {
  return drafts.startingAt(0).find((other) => other.last < pronoun.head && isPlural(drafts, other));
}

/** By a mention's kind. The `distinct` rules also hold against the merge's other evidence, such as a shared noun. */
type Rules = Record<MentionKind, { readonly distinct: readonly Rule[]; readonly unlikely: readonly Rule[] }>;
const WITH_SYNTAX: Rules = {
  name: { distinct: [otherVersion, otherBareRole, ownObject], unlikely: [] },
  noun: { distinct: [contrasts, otherModifier, otherBareRole], unlikely: [] },
  pronoun: { distinct: [ownObject], unlikely: [personForFirm, thingForParty, pluralForThing] },
};
/** German calls a firm "er" or "sie". */
const WITHOUT_SYNTAX: Rules = {
  name: { distinct: [otherVersion], unlikely: [] },
  noun: { distinct: [], unlikely: [] },
  pronoun: { distinct: [], unlikely: [] },
};

/** Drops the links that the wording rules out, and shares their probability among the other choices. */
export function checkLinks(drafts: Drafts, mention: Draft, known: ReadonlyMap<number, Draft>): void {
  const { distinct, unlikely } = (drafts.usage.syntax ? WITH_SYNTAX : WITHOUT_SYNTAX)[mention.kind];
  const differsFrom = new Set<number>();
  const excluded = (linked: Draft | undefined, rules: readonly Rule[]): Draft | undefined => {
    if (!linked) return undefined;
    for (const rule of rules) if (rule(drafts, mention, linked)) return linked;
    return excluded(linked.root, rules);
  };
  const kept = mention.links.filter(({ position }) => {
    const linked = known.get(position)!;
    const other = excluded(linked, distinct);
    if (other) differsFrom.add(other.position);
    return !other && !excluded(linked, unlikely);
  });
  if (kept.length === mention.links.length) return;
  const rest = Math.max(1 - massOf(mention.links), 0) + massOf(kept);
  mention.links = kept.map(({ position, score }) => ({ position, score: score / rest }));
  if (differsFrom.size > 0) mention.differsFrom = [...differsFrom].filter((position) => known.has(position));
  if (mention.kind !== "pronoun" || massOf(mention.links) >= 0.5) return;
  const isOtherPerson = (other: Draft): boolean =>
    other.kind === "name" &&
    classOf(other) === "person" &&
    other.sentence.index === drafts.sentence.index - 1 &&
    !ownObject(drafts, mention, other);
  const others = differsFrom.size > 0 ? [...known.values()].filter(isOtherPerson) : [];
  const left = isPluralPronoun(drafts, mention) ? pluralSubject(drafts, mention) : others.length === 1 && others[0];
  if (left) favour(mention, left, LEFT_SHARE);
}

/** Gives a share of a mention's probability to one link. */
export function favour(mention: Draft, antecedent: Draft, share: number): void {
  const own = massOf(mention.links.filter(({ position }) => position === antecedent.position));
  mention.links = [
    { position: antecedent.position, score: share + own * (1 - share) },
    ...mention.links
      .filter(({ position }) => position !== antecedent.position)
      .map(({ position, score }) => ({ position, score: score * (1 - share) })),
  ];
}
