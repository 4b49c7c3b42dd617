/** The hard rules. Each takes a candidate away before any evidence is weighed. */
import type { Mention } from "../../inference/mentions.js";
import type { Language } from "../../language/language.js";
import { fold } from "../../text/forms.js";
import { inQuote } from "../../text/types.js";
import type { Entity } from "../entity.js";
import { genderShownBy } from "../profile.js";
import { Kinship, kinship, kinships } from "./names/compare.js";
import { nameOf, stemOf, type Name } from "./names/parse.js";
import type { Scene } from "./scene.js";
import { FEW, SURE } from "./tuning.js";

type MentionRule = (mention: Mention, entity: Entity, scene: Scene) => boolean;
type PairRule = (a: Entity, b: Entity, scene: Scene) => boolean;

/** Why a mention cannot be an entity's. */
const MENTION_RULES = {
  wordingSetsThemApart: ({ differsFrom }, entity, { memory }) =>
    differsFrom?.some((position) => memory.ownerAt(position) === entity) ?? false,

  hasOtherGender: (mention, entity, scene) =>
    mention.kind !== "name" && genderShownBy(mention, scene.language) * scene.statedGender(entity) < 0,

  narrationSpeaksOfNarrator: (mention, entity, scene) =>
    mention.kind === "name"
      ? entity.isNarrator && !entity.isNamed
      : !inQuote(mention.turn) &&
        (mention.pronoun === "he" || mention.pronoun === "she") &&
        (entity === scene.narrator || (entity.isNarrator && !entity.isNamed)),

  /** A stranger's name comes to an established character only by a join, on the evidence of many windows. */
  nameIsAnothers(mention, entity, { registry, language }) {
    if (mention.kind !== "name" || registry.of(entity).uses(nameOf(mention, language)) > 0) return false;
    const levels = kinships(nameOf(mention, language), registry.of(entity), language);
    if (levels.length === 0) return false;
    if (!entity.isPerson) return /\d/.test(mention.label) && levels.includes(Kinship.conflict);
    const isStranger = Math.max(...levels) < Kinship.indirect;
    return levels[0] === Kinship.conflict || (isStranger && (entity.profile.size > FEW || isCastInPlay(entity)));
  },

  hasOtherRole: (mention, entity, { language }) =>
    mention.kind === "noun" && mention.labels[1]! > 0.5 && areOtherRoles(mention.label, entity, language),

  firmIsNoPerson: ({ labels, kind }, { profile }) =>
    kind === "noun" &&
    profile.plurality <= 0 &&
    labels[3]! * profile.personShare + labels[1]! * profile.share("organization") > SURE,

  pluralForOneThing: ({ pronoun }, entity) =>
    pronoun === "they" && !entity.isPerson && !entity.isNamed && entity.profile.isSingular,

  userSaysNoPerson: ({ pronoun }, entity) =>
    isDismissed(entity) && ["i", "you", "he", "she"].includes(pronoun) && entity.character!.pronouns !== pronoun,
} satisfies Record<string, MentionRule>;

/** Why two entities cannot be joined. */
const PAIR_RULES = {
  bothInCast: (a, b) => !!a.character && !!b.character,
  bothLabelled: (a, b) => a.speakerLabel !== undefined && b.speakerLabel !== undefined,
  haveOtherGenders: (a, b, scene) => scene.genderOf(a) * scene.genderOf(b) < -0.5,
  wordingSetsThemApart: (a, b, { ledger }) => ledger.between(a, b).differs > 0,
  haveOtherRoles: (a, b, { language }) => !a.isNamed && areOtherRoles(a.nouns.ranked()[0]?.[0] ?? "", b, language),
  haveOtherFullNames(a, b, { registry, language }) {
    const [one, other] = [a, b].map((entity) => registry.of(entity).commonNames.find(({ parts }) => parts.length > 1));
    return !!one && !!other && kinship(one, other, language) === Kinship.conflict;
  },
  /** "Miss Flora" is Flora. But where there is a Mr. Hale, Hale is a surname, and "Miss Hale" does not go by it. */
  surnameIsTheMans(a, b, { registry }) {
    const [bare, titled] = [a, b]
      .map((one) => registry.of(one).names[0]?.name)
      .sort((x, y) => Number(!!x?.title) - Number(!!y?.title));
    if (titled?.gender !== "she" || bare?.title || bare?.parts.length !== 1 || titled.parts.join() !== bare.parts[0])
      return false;
    const isMans = ({ name }: { name: Name }): boolean => name.gender === "he" && name.parts.at(-1) === bare.parts[0];
    return registry.byName(bare).some((other) => registry.of(other).names.some(isMans));
  },
  /** Only a section's own evidence says who its narrator is. */
  narratorIsNarrated: (a, b) =>
    [a, b].some(
      (one, i) => one.isNarrator && !one.isNamed && ([b, a][i]!.isNamed || [b, a][i]!.profile.narrated > 0),
    ) ||
    (a.isNarrator && b.isNarrator && !(a.isNamed && b.isNamed)),
} satisfies Record<string, PairRule>;

const [mentionRules, pairRules]: [MentionRule[], PairRule[]] = [
  Object.values(MENTION_RULES),
  Object.values(PAIR_RULES),
];

export function mayMean(mention: Mention, entity: Entity, scene: Scene): boolean {
  return !mentionRules.some((forbids) => forbids(mention, entity, scene));
}

export function mayJoin(a: Entity, b: Entity, scene: Scene): boolean {
  return a !== b && !pairRules.some((forbids) => forbids(a, b, scene));
}

/** A text that has "the miller" and "the baker" for people with no names means two. Either may also be "the man". */
function areOtherRoles(label: string, entity: Entity, language: Language): boolean {
  const roleIn = (wording: string): string | undefined => {
    const [article, noun, more] = fold(wording).split(" ", 3);
    const isBare = noun !== undefined && more === undefined && language.articles.has(article!);
    return isBare && !language.anyPerson.has(noun) ? stemOf(noun, language) : undefined;
  };
  const role = entity.isNamed || entity.nouns.size === 0 ? undefined : roleIn(label);
  return role !== undefined && entity.nouns.ranked().every(([wording]) => (roleIn(wording) ?? role) !== role);
}

function isCastInPlay({ speakerLabel = "" }: Entity): boolean {
  return /^[\p{Lu} .]{3,}$/u.test(speakerLabel);
}

/** Whether the user's cast says that it is no character. */
export function isDismissed({ character }: Entity): boolean {
  return (character?.class ?? "person") !== "person";
}
