import { ENTITY_CLASSES } from "../../../events.js";
import type { Entity } from "../../entity.js";
import { earliness, logged, scaled, type Evidence } from "../decisions.js";
import type { Dossier } from "../dossier.js";
import { Kinship, kinships, nameEvidence } from "../names/compare.js";
import type { Scene } from "../scene.js";
import { CALLS } from "../tuning.js";
import type { Entry } from "./ledger.js";

/** All that speaks for a join, which picks the pairs that are worth weighing. */
export function affinity({ links, doubt, answers, sameRelative }: Entry): number {
  return links + doubt + answers + sameRelative;
}

export function entityEvidence(entity: Entity, candidates: readonly Entity[], { registry, language }: Scene): Evidence {
  const { profile } = entity;
  const { names, named, present, spoke, anchored, tagged, namedInSpeech } = registry.of(entity);
  const usual = names[0]?.name;
  const isKin = (other: Entity): boolean =>
    !!usual && Math.max(...kinships(usual, registry.of(other), language)) >= Kinship.indirect;
  const size = profile.size || 1;
  const wording = (entity.nouns.ranked()[0]?.[0] ?? "").toLowerCase().split(" ");
  return [
    {
      ownNamed: entity.isNamed,
      ownMentions: scaled(size),
      ownNames: scaled(named.count),
      ownTagged: scaled(tagged),
      ownAnchorShare: anchored.count / size,
      ownNamedInSpeech: namedInSpeech / (named.count + 1),
      ownTitle: !!usual?.title,
      ownFullName: (usual?.parts.length ?? 0) > 1,
      ownNouns: entity.nouns.size > 0,
      ownDefinite: language.definite.has(wording[0]!),
      ownRelation: wording.some((word) => language.relations.has(word)),
      ownPlural: profile.plurality,
      ownPerson: profile.personShare,
      ownTurns: scaled(spoke.count),
      ownPresentShare: present.count / size,
      ownNarratedShare: profile.narrated / size,
      ownSelfShare: profile.uses("i") / size,
      ownYouShare: profile.uses("you") / size,
      ownThirdShare: (profile.uses("he") + profile.uses("she")) / size,
      rivals: scaled(candidates.filter(isKin).length),
      early: earliness(entity.lastSeen),
      inflects: !!language.inflection,
    },
  ];
}

/** As a feature. */
function ratio(count: number, other: number): number {
  return Math.log((count + 1) / (other + 1));
}

function hasSurname({ names }: Dossier): boolean {
  return names.some(({ name }) => name.parts.length > 1 || (!!name.title && name.title.takes !== "given"));
}

export function pairEvidence(entity: Entity, other: Entity, scene: Scene): Evidence {
  const { registry, ledger, language } = scene;
  const [mine, theirs] = [registry.of(entity), registry.of(other)];
  const entry = ledger.between(entity, other);
  const [size, names] = [entity.profile.size + 1, mine.named.count + 1];
  const share = (amount: number, of: number): number => Math.min(amount / of, 1);
  const heads = mine.heads.ranked().map(([head]) => head);
  const usual = entity.nouns.ranked()[0]?.[0].toLowerCase();
  const meetings = entry.sameSentence + entry.converse + entry.speaksOf;
  const pair = {
    linkShare: share(entry.links, size),
    logLinkShare: logged(share(entry.links, size)),
    nameLinks: scaled(entry.nameLinks),
    nameLinkShare: share(entry.nameLinks, names),
    namedInSentence: scaled(entry.namedInSentence),
    namedInSentenceShare: share(entry.namedInSentence, names),
    doubtShare: share(entry.doubt, size),
    logDoubtShare: logged(share(entry.doubt, size)),
    answerShare: share(entry.answers, names),
    sameRelative: scaled(entry.sameRelative),
    sameWindow: scaled(entry.sameWindow),
    sameWindowShare: share(entry.sameWindow, names),
    speaksOf: scaled(entry.speaksOf),
    speaksOfShare: share(entry.speaksOf, names),
    // Two people who are often near each other also meet. Two names of one person do not.
    nearerThanMet: Math.log((entry.sameWindow + CALLS) / (meetings + CALLS)),
    linkedMoreThanMet: Math.log((entry.links + CALLS) / (meetings + CALLS)),
    namedNearerThanMet: ratio(entry.sameWindow / CALLS, entry.namedInSentence + entry.surelyConverse),
    linksPerWindow: ratio(entry.links, entry.sameWindow / CALLS),
    nameLinksPerMeeting: ratio(CALLS * entry.nameLinks, entry.namedInSentence + entry.surelyConverse),
    answersPerMeeting: ratio(entry.answers, entry.speaksOf + entry.converse),
    logNameLinkShare: logged(share(entry.nameLinks, names)),
    // The family may say "Aunt Juley" where the narration says "Mrs. Munt".
    namedByOthers: Math.abs(mine.namedInSpeech / names - theirs.namedInSpeech / (theirs.named.count + 1)),
    sameGender: scene.genderOf(entity) * scene.genderOf(other),
    sameNumber: entity.profile.plurality * other.profile.plurality,
    sameClass: ENTITY_CLASSES.reduce((sum, name) => sum + entity.profile.share(name) * other.profile.share(name), 0),
    sameHead: heads.some((head) => theirs.heads.count(head) > 0),
    sameWording: !!usual && other.nouns.ranked()[0]?.[0].toLowerCase() === usual,
    hasTitle: theirs.names.some(({ name }) =>
      heads.some((head) => name.title && language.titles.get(head) === name.title),
    ),
    // "Ronny" may be "Mr. Heaslop", but two surnames are two people, and so are two given names.
    complementaryNames: hasSurname(mine) !== hasSurname(theirs) && Math.min(mine.names.length, theirs.names.length) > 0,
    bothHaveSurnames: hasSurname(mine) && hasSurname(theirs),
    namedTogether: share(entry.sameWindow, Math.sqrt(names * (theirs.named.count + 1))),
    isNamed: other.isNamed,
    isNarrator: other.isNarrator,
    anchors: scaled(theirs.anchored.count),
    tagged: scaled(theirs.tagged),
    anchorShare: theirs.anchored.count / (theirs.seen.count + 1),
  };
  if (entity.isNamed) return [pair, nameEvidence(mine.names, theirs, language)];
  // Two fragments of one named person soon seem to talk to each other, so this counts only for the unnamed.
  const met = {
    sameSentence: scaled(entry.sameSentence),
    sameSentenceShare: share(entry.sameSentence, size),
    converse: scaled(entry.converse),
    converseShare: share(entry.converse, mine.spoke.count + 1),
  };
  return [pair, met];
}
