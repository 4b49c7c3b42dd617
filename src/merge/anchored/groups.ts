import type { Mention } from "../../inference/mentions.js";
import type { Gender, Language } from "../../language/language.js";
import type { Entity } from "../entity.js";
import { chooseLinks, linkMass, novelty } from "../local.js";
import type { EntityMemory } from "../memory.js";
import { Profile } from "../profile.js";
import { Kinship, kinshipWithAll, type Name } from "./names.js";
import type { Registry } from "./registry.js";
import { TUNING } from "./tuning.js";

/** A local entity whose names and pronouns agree. */
export interface Group {
  readonly mentions: Mention[];
  readonly profile: Profile;
  readonly names: Name[];
  /** The known entity that its links lead to. */
  attached: Entity | undefined;
  /** The entity that a rule gives it: the user's character, a labelled speaker or the narrator. */
  fixed: Entity | undefined;
}

export interface Knowledge {
  readonly memory: EntityMemory;
  readonly registry: Registry;
  readonly nameOf: (mention: Mention) => Name;
  readonly fixedFor: (mention: Mention) => Entity | undefined;
}

export function genderOfGroup({ names, profile }: Group, language: Language): Gender | undefined {
  return names.find((name) => name.gender)?.gender ?? profile.gender(language.genderEvidence);
}

function groupOf(mentions: Mention[], { memory, nameOf }: Knowledge): Group {
  const profile = new Profile();
  for (const mention of mentions) profile.add(mention, memory.language);
  const names = new Map(
    mentions.filter(({ kind }) => kind === "name").map((mention) => [nameOf(mention).key, nameOf(mention)]),
  );
  return { mentions, profile, names: [...names.values()], attached: undefined, fixed: undefined };
}

/** Groups from local entities that are not in doubt. */
export function givenGroups(locals: readonly Mention[][], knowledge: Knowledge): Group[] {
  return locals.map((mentions) => {
    const [best] = [...linkMass(mentions, (position) => knowledge.memory.ownerAt(position))].sort(
      (a, b) => b[1] - a[1],
    );
    return { ...groupOf(mentions, knowledge), attached: best && best[1] > novelty(mentions[0]!) ? best[0] : undefined };
  });
}

/**
 * Follows the model's links from the strongest down, and leaves out any that would join two different people.
 * So a cluster with two incompatible names is cut at its weakest link.
 */
export function formGroups(mentions: readonly Mention[], knowledge: Knowledge): Group[] {
  const { memory } = knowledge;
  const groups = new Map<number | Entity, Group>();
  for (const mention of mentions)
    groups.set(mention.position, { ...groupOf([mention], knowledge), fixed: knowledge.fixedFor(mention) });
  const groupAt = (position: number): Group => {
    const inside = groups.get(position);
    if (inside) return inside;
    const attached = memory.ownerAt(position)!;
    return groups.get(attached) ?? { mentions: [], profile: new Profile(), names: [], attached, fixed: undefined };
  };

  const choices = chooseLinks(mentions, (position) => memory.ownerAt(position));
  for (const { mention, antecedent, weight } of choices.sort((a, b) => b.weight - a.weight)) {
    const [a, b] = [groupAt(mention.position), groupAt(antecedent)];
    if (a === b || clash(a, b, weight, knowledge)) continue;
    const [kept, gone] = a.mentions.length >= b.mentions.length ? [a, b] : [b, a];
    kept.mentions.push(...gone.mentions);
    kept.profile.absorb(gone.profile);
    kept.names.push(...gone.names.filter(({ key }) => !kept.names.some((name) => name.key === key)));
    kept.attached ??= gone.attached;
    kept.fixed ??= gone.fixed;
    for (const { position } of gone.mentions) groups.set(position, kept);
    if (kept.attached) groups.set(kept.attached, kept);
  }
  const distinct = [...new Set(mentions.map(({ position }) => groups.get(position)!))];
  for (const group of distinct) group.mentions.sort((a, b) => a.position - b.position);
  return distinct;
}

function clash(a: Group, b: Group, weight: number, { memory: { language }, registry }: Knowledge): boolean {
  if (a.attached && b.attached) return true;
  const [fixedA, fixedB] = [a, b].map(
    ({ fixed, attached }) => fixed ?? (attached?.isNarrator || attached?.character ? attached : undefined),
  );
  if (fixedA && fixedB && fixedA !== fixedB) return true;
  const narrated = ({ profile, attached }: Group): boolean =>
    profile.narrated > 0 || (!!attached && !attached.isNarrator && attached.profile.narrated > 0);
  if ((fixedA?.isNarrator && !fixedB && narrated(b)) || (fixedB?.isNarrator && !fixedA && narrated(a))) return true;

  const [holdersA, holdersB] = [a, b].map(({ names, attached }) => [
    ...names.flatMap((name) => registry.holder(name) ?? []),
    ...(attached?.isNamed ? [attached] : []),
  ]) as [Entity[], Entity[]];
  if (holdersA.length > 0 && holdersB.length > 0) return holdersA[0] !== holdersB[0];
  const [genderA, genderB] = [a, b].map((group, i) => {
    const known = group.attached ?? [holdersA, holdersB][i]![0];
    return (
      group.names.find((name) => name.gender)?.gender ??
      (known && registry.genderOf(known)) ??
      genderOfGroup(group, language)
    );
  });
  const sameName = a.names.some(({ key }) => b.names.some((name) => name.key === key));
  if (genderA && genderB && genderA !== genderB) return !sameName;

  // At least one side's names are new. Two names for one thing are common enough, but a person's needs a sure link.
  const [fresh, other, holder] = holdersA.length > 0 ? [b, a, holdersA[0]] : [a, b, holdersB[0]];
  if (fresh.names.length === 0 || (!holder && other.names.length === 0)) return false;
  const known = [...(holder ? registry.of(holder).names : []), ...other.names];
  const kinships = fresh.names.map((name) => kinshipWithAll(name, known, language));
  const isPerson = Math.max(a.profile.share("person"), b.profile.share("person")) > 0.5;
  return (
    isPerson &&
    (kinships.includes(Kinship.conflict) || (Math.max(...kinships) < Kinship.indirect && weight < TUNING.aliasLink))
  );
}
