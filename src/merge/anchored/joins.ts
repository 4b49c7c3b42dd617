import type { Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import type { Knowledge } from "./groups.js";
import { Ledger } from "./ledger.js";
import { closestKinship, Kinship } from "./names.js";
import { TUNING } from "./tuning.js";

/** The most of a person's mentions that the narration may make, if that person is the narrator. */
const NARRATOR_NARRATED = 0.15;

/** Joins entities that began apart, such as "Frederick" and "Captain Wentworth", once the text has shown them to be one. */
export class Joiner {
  readonly #knowledge: Pick<Knowledge, "memory" | "registry">;
  readonly #ledger = new Ledger();

  constructor(knowledge: Pick<Knowledge, "memory" | "registry">) {
    this.#knowledge = knowledge;
  }

  /** Weighs a window whose mentions are placed. `hints` are pairs that the dialogue suggests. */
  review(mentions: readonly Mention[], hints: readonly (readonly [Entity, Entity])[]): void {
    const { memory, registry } = this.#knowledge;
    const names = mentions.filter(({ kind, labels }) => kind === "name" && labels[1]! > 0.5);
    names.forEach((mention, i) => {
      const entity = memory.ownerAt(mention.position)!;
      for (let j = i - 1; j >= Math.max(i - 4, 0) && names[j]!.sentence === mention.sentence; j--) {
        const other = memory.ownerAt(names[j]!.position)!;
        if (other !== entity && names[j]!.turn === mention.turn) this.#ledger.note(entity, other, -TUNING.joinApart);
      }
      const masses = new Map<Entity, number>();
      for (const { position, score } of mention.links) {
        const other = memory.ownerAt(position);
        if (other && other !== entity && (other.isNamed || other.isNarrator)) masses.set(other, (masses.get(other) ?? 0) + score);
      }
      for (const [other, mass] of masses) if (mass > 0.3) this.#consider(entity, other, mass);
    });
    for (const [a, b] of hints) this.#consider(a, b, 1);

    // A full name bridges its parts.
    for (const mention of names.filter(({ label }) => label.includes(" "))) {
      const entity = memory.ownerAt(mention.position)!;
      for (const name of registry.of(entity).names.filter(({ parts }) => parts.length > 1)) {
        const kin = registry.byName(name).filter((other) => other !== entity && this.#kinship(entity, other) >= Kinship.given);
        if (kin.length === 1) this.#consider(entity, kin[0]!, TUNING.joinRelated / 2);
      }
    }
  }

  join(from: Entity, into: Entity): void {
    this.#knowledge.registry.join(from, into);
    this.#ledger.forget(from);
    this.#knowledge.memory.join(from, into);
  }

  forget(entity: Entity): void {
    this.#ledger.forget(entity);
  }

  #kinship(a: Entity, b: Entity): Kinship {
    const { memory, registry } = this.#knowledge;
    const [genderA, genderB] = [registry.genderOf(a), registry.genderOf(b)];
    if (genderA && genderB && genderA !== genderB) return Kinship.conflict;
    const usual = (entity: Entity) => [...registry.of(entity).own.values()].sort((x, y) => y.count - x.count).slice(0, 1).map(({ name }) => name);
    const [namesA, namesB] = [registry.of(a).names, registry.of(b).names];
    const [oneWay, otherWay] = [closestKinship(usual(a), namesB, memory.language), closestKinship(namesA, usual(b), memory.language)];
    return Math.min(oneWay, otherWay) === Kinship.conflict ? Kinship.conflict : (Math.max(oneWay, otherWay) as Kinship);
  }

  #consider(one: Entity, other: Entity, points: number): void {
    const [a, b] = [one.current, other.current];
    if (!a || !b || a === b || (a.character && b.character) || (a.speakerLabel && b.speakerLabel)) return;
    const evidence = this.#ledger.note(a, b, points);
    const kinship = this.#kinship(a, b);
    if (kinship === Kinship.conflict) return;
    const third = a.isNarrator ? b : b.isNarrator ? a : undefined;
    if (third && third.profile.narrated > third.profile.size * NARRATOR_NARRATED) return;

    const [rarer, commoner] = a.profile.size <= b.profile.size ? [a, b] : [b, a];
    const byName = (entity: Entity): number => entity.names.ranked().reduce((sum, [, count]) => sum + count, 0);
    const base = kinship >= Kinship.family || (third && !(third === a ? b : a).isNamed) ? TUNING.joinRelated : TUNING.joinUnrelated;
    const needed = base + (kinship >= Kinship.given ? 0 : TUNING.joinShare * (third ? byName(third) : Math.min(byName(a), byName(b))));
    if (evidence >= needed) this.join(rarer, commoner);
  }
}
