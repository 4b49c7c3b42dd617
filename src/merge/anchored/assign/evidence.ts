import type { Mention } from "../../../inference/mentions.js";
import type { Language } from "../../../language/language.js";
import { inQuote } from "../../../text/types.js";
import type { Entity } from "../../entity.js";
import { novelty } from "../../local.js";
import { genderShownBy, numberShownBy } from "../../profile.js";
import { earliness, logged, scaled, type Evidence } from "../decisions.js";
import type { Talk } from "../dialogue/dialogue.js";
import { isVocative } from "../dialogue/turns.js";
import { nameEvidence } from "../names/compare.js";
import { nameOf, stemOf } from "../names/parse.js";
import type { Odds } from "../odds.js";
import type { Scene } from "../scene.js";

/** A mention with what has been gathered about it. */
export interface Case {
  readonly mention: Mention;
  /** Known once the window's dialogue is. */
  readonly talk: Talk | undefined;
  readonly isTag: boolean;
  /** Its neighbours in the sentence. */
  readonly before: Mention | undefined;
  readonly after: Mention | undefined;
  readonly possessor: Mention | undefined;
  /** For "her mother": who she is, and who has been called her mother. */
  readonly owner: Entity | undefined;
  readonly relatives: Odds;
  /** Its links: by what their far ends may be, and by where those were put. And the links of later mentions to it. */
  readonly linked: Odds;
  readonly followed: Odds;
  readonly later: Odds;
}

/** Whether it opens with a definite word that is no possessive. */
export function hasArticle({ sentence, first }: Mention, language: Language): boolean {
  const opening = sentence.tokens[first]!.form.toLowerCase();
  return language.definite.has(opening) && (language.pronouns.get(opening) ?? "other") === "other";
}

/** Which of an entity's descriptions, the commonest first, has the mention's very words. -1 for none. */
export function wordingRank({ label }: Mention, { nouns }: Entity): number {
  return nouns.ranked().findIndex(([wording]) => wording.toLowerCase() === label.toLowerCase());
}

export function mentionEvidence(facts: Case, candidates: readonly Entity[], { language, registry }: Scene): Evidence {
  const { mention, talk, linked } = facts;
  const { kind, pronoun, labels, first, last } = mention;
  const common = {
    novelty: novelty(mention),
    logNovelty: logged(novelty(mention)),
    strongestLink: Math.max(...candidates.map((entity) => linked.of(entity))),
    linkedInAll: candidates.reduce((sum, entity) => sum + linked.of(entity), 0),
    noMention: labels[0]!,
    person: labels[1]!,
    thing: labels.at(-1)!,
    quoted: inQuote(mention.turn),
    labelled: mention.sentence.speaker !== undefined,
    isTag: facts.isTag,
    knowsDialogue: !!talk,
    gendered: genderShownBy(mention, language) !== 0,
    plural: numberShownBy(mention, language),
    early: earliness(mention.position),
    inflects: !!language.inflection,
  };
  if (kind === "pronoun") {
    const personal = pronoun === "he" || pronoun === "she";
    return [
      common,
      {
        personal,
        it: pronoun === "it",
        we: pronoun === "we",
        they: pronoun === "they",
        you: pronoun === "you",
        i: pronoun === "i",
      },
    ];
  }
  const phrase = {
    vocative: isVocative(mention, language),
    length: scaled(last - first),
    definite: hasArticle(mention, language),
  };
  if (kind === "noun")
    return [
      common,
      phrase,
      {
        bare: first === last,
        possessed: !!facts.possessor,
        relation: language.relations.has(mention.word),
        knownWording: candidates.some((entity) => wordingRank(mention, entity) >= 0),
      },
    ];
  const name = nameOf(mention, language);
  const uses = candidates.reduce((sum, entity) => sum + registry.of(entity).uses(name), 0);
  return [
    common,
    phrase,
    { titled: !!name.title, full: name.parts.length > 1, known: uses > 0, usesInAll: scaled(uses) },
  ];
}

export function candidateEvidence(facts: Case, entity: Entity, scene: Scene): Evidence {
  const { mention, talk, linked, before, after } = facts;
  const { language } = scene;
  const isNear = (other: Mention | undefined): boolean => !!other && scene.ownerOf(other) === entity;
  const gender = mention.kind === "name" ? nameOf(mention, language).gender : undefined;
  const common = {
    linked: linked.of(entity),
    logLinked: logged(linked.of(entity)),
    followed: facts.followed.of(entity),
    logFollowed: logged(facts.followed.of(entity)),
    linkedFromLater: Math.min(facts.later.of(entity), 1),
    sameGender: (gender ? (gender === "he" ? 1 : -1) : genderShownBy(mention, language)) * scene.genderOf(entity),
    sameNumber: numberShownBy(mention, language) * entity.profile.plurality,
    sameClass: entity.profile.agreement(mention.labels),
    isInside: isNear(before) && before!.first >= mention.first,
    isAround: isNear(after) && after!.first <= mention.first,
    isNeighbour: isNear(before) || isNear(after),
  };
  const dialogue = talk && {
    speaks: talk.isInside ? talk.speaker.of(entity) : 0,
    isAddressed: talk.isInside ? talk.addressee.of(entity) : 0,
    isCalled: talk.called.of(entity),
    speaksInParagraph: talk.isInside || !talk.sharesParagraph ? 0 : talk.speaker.of(entity),
    spokeLast: talk.sharesParagraph ? 0 : talk.speaker.of(entity) * talk.nearness,
    wasAddressedLast: talk.isInside ? 0 : talk.addressee.of(entity) * talk.nearness,
  };
  return [common, scene.standing(entity, mention.position), dialogue ?? {}, ...wordEvidence(facts, entity, scene)];
}

function wordEvidence(
  { mention, relatives, owner }: Case,
  entity: Entity,
  { registry, language, ledger }: Scene,
): Evidence {
  const dossier = registry.of(entity);
  if (mention.kind === "pronoun")
    return [{ usesPronoun: entity.profile.uses(mention.pronoun) / (entity.profile.size + 1) }];
  const heads = dossier.heads.count(stemOf(mention.word, language));
  const head = { sameHead: heads > 0, headUses: scaled(heads) };
  if (mention.kind === "name") {
    const name = nameOf(mention, language);
    return [head, { uses: scaled(dossier.uses(name)) }, nameEvidence([{ name, count: 1 }], dossier, language)];
  }
  const title = language.titles.get(mention.word);
  const surnames = (owner ? registry.of(owner).names : []).map(({ name }) => name.parts.at(-1));
  const rank = wordingRank(mention, entity);
  const noun = {
    sameWording: rank >= 0,
    usualWording: rank === 0,
    onlyWording: rank === 0 && !entity.isNamed,
    hasOtherHead: heads === 0 && dossier.heads.size > 0,
    newHeadForName: heads === 0 && entity.isNamed,
    headShare: heads / (entity.profile.size + 1),
    hasTitle: !!title && dossier.names.some(({ name }) => name.title?.id === title.id),
    nameEndsSo: dossier.names.some(({ name }) => name.parts.at(-1) === mention.word),
    isRelative: relatives.of(entity) > 0,
    isUsualRelative: relatives.best === entity,
    relativeUses: scaled(relatives.of(entity)),
    isOwner: owner === entity,
    // Nobody calls their father by his name.
    ownerNames: owner ? scaled(ledger.between(owner, entity).speaksOf) : 0,
    isOtherRelative: !!owner && relatives.of(entity) === 0 && registry.of(owner).isRelatedTo(entity),
    ownersSurname: owner !== entity && dossier.names.some(({ name }) => surnames.includes(name.parts.at(-1) ?? "")),
  };
  return [head, noun];
}
