import type { Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import { linkMass } from "../local.js";
import type { Knowledge } from "./groups.js";
import { Ledger } from "./ledger.js";
import { kinship, Kinship } from "./names.js";
import { TUNING } from "./tuning.js";

/** The most of a person's mentions that the narration may make, if that person is the narrator. */
const NARRATOR_NARRATED = 0.15;
/** Only a window's most named people are compared, and only names this close in a sentence. */
const MAX_COMPARED = 16;
const SENTENCE_REACH = 4;
const MIN_MASS = 0.3;

type Pair = readonly [Entity, Entity];

/** Pairs that the dialogue suggests are one person, or two. */
export interface Hints {
  readonly same: Pair[];
  readonly apart: Pair[];
}

/**
 * Joins entities that began apart, such as "Rachel" and "Mrs. Lynde". A join cannot be undone and a late one costs
 * little, so it waits for evidence: two names for one person are used in the same scenes, but seldom in one sentence.
 */
export class Joiner {
  readonly #knowledge: Pick<Knowledge, "memory" | "registry">;
  readonly #ledger = new Ledger();

  constructor(knowledge: Pick<Knowledge, "memory" | "registry">) {
    this.#knowledge = knowledge;
  }

  /** Weighs a window whose mentions are placed. */
  review(mentions: readonly Mention[], { same, apart }: Hints): void {
    const { memory } = this.#knowledge;
    const ownerAt = (position: number): Entity | undefined => memory.ownerAt(position);
    const names = mentions.filter(({ kind, labels }) => kind === "name" && labels[1]! > 0.5);
    const counts = new Map<Entity, number>();
    const pairs: Pair[] = [];
    const note = (a: Entity, b: Entity, field: "links" | "nearby" | "apart", amount: number): void => {
      if (a === b) return;
      this.#ledger.open(a, b)[field] += amount;
      pairs.push([a, b]);
    };

    names.forEach((mention, i) => {
      const entity = ownerAt(mention.position)!;
      counts.set(entity, (counts.get(entity) ?? 0) + 1);
      const neighbours = names
        .slice(Math.max(i - SENTENCE_REACH, 0), i)
        .filter(({ sentence }) => sentence === mention.sentence);
      for (const other of new Set(neighbours.map(({ position }) => ownerAt(position)!)))
        if (this.#mayBeOne(entity, other)) note(entity, other, "apart", 1);
      for (const [other, mass] of linkMass([mention], ownerAt)) if (mass > MIN_MASS) note(entity, other, "links", mass);
    });
    const present = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MAX_COMPARED);
    present.forEach(([a, most], i) => {
      for (const [b, fewer] of present.slice(i + 1))
        if (this.#mayBeOne(a, b)) note(a, b, "nearby", Math.min(most, fewer));
    });
    for (const [a, b] of same) note(a, b, "links", 1);
    for (const [a, b] of apart) if (this.#ledger.find(a, b)) note(a, b, "apart", 0.5);
    for (const entity of counts.keys()) this.#uniteNamesakes(entity.current!);
    for (const [a, b] of pairs) if (a.fate === "known" && b.fate === "known" && this.#isDue(a, b)) this.#unite(a, b);
  }

  /** No more evidence will come, so each name goes to the one person it fits, if nothing has spoken against that. */
  finish(): void {
    const { memory, registry } = this.#knowledge;
    const people = memory.all().filter((entity) => entity.isNamed && entity.profile.share("person") > 0.5);
    for (const entity of people.sort((a, b) => a.profile.size - b.profile.size)) {
      if (entity.fate !== "known") continue;
      const kin = new Set(registry.of(entity).names.flatMap((name) => registry.byName(name)));
      const fitting = [...kin].filter(
        (other) =>
          other !== entity &&
          other.profile.share("person") > 0.5 &&
          this.#mayBeOne(entity, other) &&
          this.#kinship(entity, other) >= Kinship.indirect &&
          !this.#areApart(entity, other),
      );
      const [best, second] = fitting.sort((a, b) => b.profile.size - a.profile.size);
      const isClear = best && (!second || best.profile.size > 4 * second.profile.size);
      if (
        isClear &&
        (this.#kinship(entity, best) >= Kinship.given ||
          (registry.genderOf(entity) && registry.genderOf(best) && this.#isLinked(entity, best)))
      )
        this.#unite(entity, best);
    }
  }

  join(from: Entity, into: Entity): void {
    this.#knowledge.registry.join(from, into);
    this.#ledger.join(from, into);
    this.#knowledge.memory.join(from, into);
  }

  forget(entity: Entity): void {
    this.#ledger.forget(entity);
  }

  /** Entities come to share their usual name when one that had another name, or none, is called by it. */
  #uniteNamesakes(entity: Entity): void {
    const { registry } = this.#knowledge;
    const [usual] = registry.of(entity).names;
    const isNamesake = (other: Entity): boolean =>
      other !== entity &&
      registry.of(other).names[0]?.key === usual?.key &&
      other.profile.share("person") > 0.5 &&
      this.#mayBeOne(entity, other);
    const namesake = usual && entity.profile.share("person") > 0.5 && registry.byName(usual).find(isNamesake);
    if (namesake) this.#unite(entity, namesake);
  }

  #unite(a: Entity, b: Entity): void {
    if (a.profile.size <= b.profile.size) this.join(a, b);
    else this.join(b, a);
  }

  #mayBeOne(a: Entity, b: Entity): boolean {
    const { registry } = this.#knowledge;
    const [genderA, genderB] = [registry.genderOf(a), registry.genderOf(b)];
    return (
      !(genderA && genderB && genderA !== genderB) &&
      !(a.character && b.character) &&
      !(a.speakerLabel && b.speakerLabel)
    );
  }

  /** Two people who often meet, and whom the model has never linked, are two. */
  #isLinked(a: Entity, b: Entity): boolean {
    const { links = 0, nearby = 0 } = this.#ledger.find(a, b) ?? {};
    return links > 0 || nearby < TUNING.join.nearby / 2;
  }

  #areApart(a: Entity, b: Entity): boolean {
    const { apart = 0, nearby = 0 } = this.#ledger.find(a, b) ?? {};
    const allowed = nearby * TUNING.join.apartShare;
    return apart > allowed && (apart > allowed * TUNING.join.closeAllowance || this.#kinship(a, b) < Kinship.given);
  }

  /** Of the two entities' names: the closest pair's, unless the usual names or two full names object. */
  #kinship(a: Entity, b: Entity): Kinship {
    const { memory, registry } = this.#knowledge;
    const [namesA, namesB] = [registry.of(a).names, registry.of(b).names];
    const usual = [
      registry.kinship(namesA.slice(0, 1), b) ?? Kinship.unrelated,
      registry.kinship(namesB.slice(0, 1), a) ?? Kinship.unrelated,
    ];
    const [fullA, fullB] = [namesA, namesB].map((names) => names.find(({ parts }) => parts.length > 1));
    if (fullA && fullB) usual.push(kinship(fullA, fullB, memory.language));
    return (
      [Kinship.conflict, Kinship.doubtful].find((level) => usual.includes(level)) ?? (Math.max(...usual) as Kinship)
    );
  }

  #isDue(a: Entity, b: Entity): boolean {
    const { links = 0, nearby = 0, apart = 0 } = this.#ledger.find(a, b) ?? {};
    const limits = TUNING.join;
    if ((links < limits.links / 2 && nearby < limits.nearby / 4) || !this.#mayBeOne(a, b)) return false;
    const other = a.isNarrator ? b : b.isNarrator ? a : undefined;
    if (other && other.profile.narrated > other.profile.size * NARRATOR_NARRATED) return false;
    if (other && !(a.isNamed && b.isNamed))
      return links >= limits.narratorShare * other.names.ranked().reduce((sum, [, count]) => sum + count, 0) + 1;
    if (this.#areApart(a, b)) return false;
    const level = this.#kinship(a, b);
    if (level === Kinship.indirect && !this.#isLinked(a, b)) return false;
    if (level >= Kinship.indirect)
      return nearby + 2 * links >= (level >= Kinship.given ? limits.nearby / 4 : limits.nearby);
    return level !== Kinship.conflict && links - apart >= limits.links + nearby * limits.linkShare;
  }
}
