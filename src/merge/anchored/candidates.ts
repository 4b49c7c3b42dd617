import { ENTITY_CLASSES } from "../../events.js";
import type { Mention } from "../../inference/mentions.js";
import type { Language } from "../../language/language.js";
import type { Entity } from "../entity.js";
import { linkMass, novelty } from "../local.js";
import { cosine, mean, type Vector } from "../vectors.js";
import { genderOfGroup, type Group, type Knowledge } from "./groups.js";
import { Kinship } from "./names.js";

/** Links into an entity that make it a candidate, in summed probability. */
const MIN_MASS = 0.05;
/** The scorer's training texts have no greater distances or counts, so it is shown none. */
const MAX_DISTANCE = 1500;
const MAX_SIZE = 100;

export interface Candidate {
  readonly entity: Entity;
  /** Undefined unless both have a name. */
  readonly kinship: Kinship | undefined;
  /** Whether the group says "the doctor", and this is Dr. Archie. */
  readonly hasTitle: boolean;
  readonly features: Vector;
}

/** The known entities that a group may be, by its links, names and nouns, each with what the scorer reads. */
export function candidatesFor(group: Group, taken: ReadonlySet<Entity>, { memory, registry }: Knowledge): Candidate[] {
  const { language } = memory;
  const { mentions, names, profile } = group;
  const masses = linkMass(mentions, (position) => memory.ownerAt(position));
  const nouns = mentions.filter(({ kind }) => kind === "noun");
  const entities = new Set([
    ...[...masses].filter(([, mass]) => mass >= MIN_MASS).map(([entity]) => entity),
    ...names.flatMap((name) => registry.byName(name)),
    ...nouns.flatMap(({ word }) => registry.byNoun(word)),
  ]);
  if (entities.size === 0) return [];

  const first = mentions[0]!;
  const gender = genderOfGroup(group, language);
  const vector = mean(mentions.map((mention) => mention.vector));
  const firstMasses = linkMass([first], (position) => memory.ownerAt(position));
  const allMass = [...masses.values()].reduce((sum, mass) => sum + mass, novelty(first));
  const uses = (entity: Entity): number =>
    names.reduce((sum, { key }) => sum + (registry.of(entity).own.get(key)?.count ?? 0), 0);
  const allUses = [...entities].reduce((sum, entity) => sum + uses(entity), 0);
  const isDefinite = language.definite.has(first.sentence.tokens[first.first]!.form.toLowerCase());

  return [...entities].flatMap((entity): Candidate[] => {
    const dossier = registry.of(entity);
    const kinship = registry.kinship(names, entity);
    const theirs = registry.genderOf(entity);
    const agreement = gender && theirs ? (gender === theirs ? 1 : -1) : 0;
    const isPerson = profile.share("person") > 0.5;
    if (entity !== group.attached) {
      if (kinship !== undefined && kinship <= (isPerson ? Kinship.indirect : Kinship.unrelated)) return [];
      if (agreement < 0 && (kinship !== Kinship.same || profile.gender(language.genderEvidence + 2))) return [];
      if (entity.isNarrator && profile.narrated > 0 && kinship !== Kinship.same) return [];
    }
    const mass = masses.get(entity) ?? 0;
    const features = Float32Array.from(
      [
        entity === group.attached,
        Math.log1p(mass),
        mass / (allMass || 1),
        firstMasses.get(entity) ?? 0,
        novelty(first),
        kinship === Kinship.same,
        kinship !== undefined && kinship >= Kinship.given,
        kinship !== undefined && kinship >= Kinship.indirect,
        kinship !== undefined && kinship <= Kinship.doubtful,
        uses(entity) / (allUses || 1),
        names.length > 0,
        dossier.own.size > 0,
        nouns.some(({ word }) => dossier.heads.count(word) > 0),
        nouns.some(({ label }) => entity.nouns.count(label) > 0),
        first.kind === "pronoun",
        isDefinite,
        agreement,
        profile.plurality * entity.profile.plurality,
        ENTITY_CLASSES.reduce((sum, name) => sum + profile.share(name) * entity.profile.share(name), 0),
        profile.share("person"),
        profile.share("other"),
        Math.log1p(Math.min(Math.abs(first.position - entity.lastSeen), MAX_DISTANCE)) / 4,
        Math.log1p(Math.min(entity.profile.size, MAX_SIZE)) / 2,
        Math.log(Math.min(mentions.length, MAX_SIZE)) / 2,
        dossier.vector ? cosine(vector, dossier.vector) : 0,
        taken.has(entity),
        memory.ownerAt(entity.lastSeen) === undefined,
      ],
      Number,
    );
    const titled = dossier.names[0]?.title;
    const hasTitle =
      names.length === 0 &&
      titled !== undefined &&
      nouns.some((noun) => isBare(noun, language) && language.titles.get(noun.word)?.id === titled.id);
    return [{ entity, kinship, hasTitle, features }];
  });
}

/** A definite article and a noun, with no possessive. */
function isBare(mention: Mention, language: Language): boolean {
  return mention.last === mention.first + 1 && hasArticle(mention, language);
}

/** Whether it opens with a definite word that is no possessive. */
export function hasArticle({ sentence, first }: Mention, language: Language): boolean {
  const opening = sentence.tokens[first]!.form.toLowerCase();
  return language.definite.has(opening) && (language.pronouns.get(opening) ?? "other") === "other";
}
