import { favour, isPlural } from "./agreement.js";
import { classOf, type Draft, type Drafts } from "./draft.js";
import { massOf } from "./equate.js";

/** What came before a mention: the latest sentences, the nearest last, and all that links can reach. */
export interface Earlier {
  readonly before: readonly Drafts[];
  readonly known: ReadonlyMap<number, Draft>;
}

/** Finds the antecedent that the wording points to. */
type Preference = (drafts: Drafts, mention: Draft, earlier: Earlier) => Draft | undefined;

const DEFINITE = /^(?:the|d(?:ie|as|e[mnrs]))$/;

/** "King Anton and his wife". */
const ownerBeforeAnd: Preference = (drafts, { pronoun, head }) => {
  if ((pronoun !== "he" && pronoun !== "she") || drafts.word(head - 1) !== "and") return undefined;
  const [owned] = drafts.startingAt(head);
  if (!owned || !drafts.language.relations.has(owned.word)) return undefined;
  const owner = drafts.endingAt(head - 2).findLast((other) => other.kind === "name" && classOf(other) === "person");
  const gender = owner && drafts.language.titles.get(drafts.word(owner.from).replace(/\.$/, ""))?.gender;
  return (gender ?? pronoun) === pronoun ? owner : undefined;
};

function subjectOf(drafts: Drafts | undefined): Draft | undefined {
  return drafts?.mentions.findLast(({ first }) => first === 0);
}

/** "The clerk takes the order. He prints it. The driver comes. He …": the second pronoun follows the second subject. */
const parallelSubject: Preference = (drafts, mention, { before }) => {
  if (mention.head > 0 || !/^(?:he|she|it)$/.test(mention.word)) return undefined;
  const [old, pronoun, fresh] = [-3, -2, -1].map((back) => subjectOf(before.at(back)));
  if (!old || !fresh || pronoun?.word !== mention.word || fresh.kind === "pronoun" || old.kind === "pronoun")
    return undefined;
  const isSameSort = old.last === fresh.last && classOf(old) === classOf(fresh) && !isPlural(drafts, fresh);
  const gender = drafts.language.genderedNouns.get(fresh.word) ?? mention.word;
  const fits =
    classOf(fresh) === "person"
      ? gender === mention.word && (fresh.kind === "noun" || old.kind === "noun")
      : mention.word === "it";
  const mentionsOld = before
    .at(-1)!
    .mentions.some(({ word }) => drafts.language.pronouns.get(word) === mention.pronoun);
  return isSameSort && fits && !mentionsOld ? fresh : undefined;
};

/** "The carmaker", with no link of its own, where one organisation has just been named. */
const onlyFirm: Preference = (drafts, mention, { before }) => {
  const isBare = mention.kind === "noun" && mention.last === mention.head && DEFINITE.test(drafts.word(mention.first));
  if (!isBare || mention.beside || !drafts.usage.companies.has(mention.word) || massOf(mention.links) > 0.5)
    return undefined;
  const firms = [...before.slice(-1), drafts]
    .flatMap(({ mentions }) => mentions)
    .filter((other) => other.kind === "name" && classOf(other) === "organization" && other.position < mention.position);
  return firms.length === 1 && firms[0]!.sentence !== drafts.sentence ? firms[0] : undefined;
};

/** "The charity", where the only charity so far was set beside a name. */
const onlyOneSoCalled: Preference = (drafts, { kind, first, last, word, position, beside }, { known }) => {
  if (kind !== "noun" || last !== first + 1 || beside || !DEFINITE.test(drafts.word(first))) return undefined;
  const introduced: Draft[] = [];
  for (const other of known.values()) {
    if (other.word !== word || other.position >= position) continue;
    const isRepeat =
      other.last === other.first + 1 && DEFINITE.test(other.sentence.tokens[other.first]!.form.toLowerCase());
    if (other.beside ?? !isRepeat) introduced.push(other);
  }
  return introduced.length === 1 ? introduced[0]!.beside : undefined;
};

/** "Quillon" after "Quillon Corp.", which the model cannot link to if it missed it. */
const firmByFirstWords: Preference = (_, { kind, label }, { before }) =>
  kind === "name"
    ? before
        .flatMap(({ mentions }) => mentions)
        .findLast((other) => other.isAdded && other.isFirm && other.label.startsWith(`${label} `))
    : undefined;

/** Each with the share of the mention's probability that it gives, set by hand. The least is too little for a replacement. */
const PREFERENCES = [
  [ownerBeforeAnd, 0.9],
  [parallelSubject, 0.9],
  [firmByFirstWords, 0.9],
  [onlyOneSoCalled, 0.7],
  [onlyFirm, 0.6],
] as const;

export function preferLinks(drafts: Drafts, mention: Draft, earlier: Earlier): void {
  for (const [preference, share] of PREFERENCES) {
    const antecedent = preference(drafts, mention, earlier);
    if (!antecedent) continue;
    if (mention.kind !== "pronoun") mention.labels = antecedent.labels;
    return favour(mention, antecedent, share);
  }
}

/** The odds that a "he" or "she" with some link is new are cut by this, as those of "it" are. Set by hand. */
const PERSON_PRIOR = { leastLink: 0.2, newOdds: 0.1 };

/** The model is too ready to take a rare form such as "hers" for someone new, or for no mention. */
export function applyPersonPrior(mention: Draft): void {
  const linked = massOf(mention.links);
  if ((mention.pronoun !== "he" && mention.pronoun !== "she") || linked < PERSON_PRIOR.leastLink) return;
  const total = linked + Math.max(1 - linked, 0) * PERSON_PRIOR.newOdds;
  mention.links = mention.links.map(({ position, score }) => ({ position, score: score / total }));
  const none = mention.labels[0]!;
  const kept = 1 - none + none * PERSON_PRIOR.newOdds;
  mention.labels = mention.labels.map((share, i) => (i === 0 ? share * PERSON_PRIOR.newOdds : share) / kept);
}
