import type { Mention } from "../../inference/mentions.js";
import type { Language } from "../../language/language.js";
import type { Entity } from "../entity.js";
import type { EntityMemory } from "../memory.js";
import { Beliefs } from "./beliefs.js";
import { scaled, type Judge } from "./decisions.js";
import { Ledger } from "./join/ledger.js";
import { Odds } from "./odds.js";
import { Registry } from "./registry.js";

/** What every decision may look up, and the two ways of changing it: to place a mention, and to join two entities. */
export class Scene {
  readonly language: Language;
  readonly registry: Registry;
  readonly beliefs = new Beliefs();
  readonly ledger = new Ledger();
  /** Whoever says "I" outside quotes in this section. */
  narrator: Entity | undefined;

  constructor(
    readonly memory: EntityMemory,
    readonly judge: Judge,
  ) {
    this.language = memory.language;
    this.registry = new Registry(memory.language);
  }

  ownerOf(mention: Mention | undefined): Entity | undefined {
    return mention && this.memory.ownerAt(mention.position);
  }

  /** Puts a mention into a known entity, or a new one. `isPresent` says that it speaks or is spoken to. */
  place(mention: Mention, entity: Entity, odds = Odds.certain(entity), isPresent = false): void {
    this.memory.place([mention], entity);
    this.registry.record(entity, mention, isPresent);
    this.beliefs.set(mention, odds);
  }

  /** The smaller goes into the larger, which is returned. */
  unite(a: Entity, b: Entity): Entity {
    if (a === b) return a;
    const [from, into] = a.profile.size <= b.profile.size ? [a, b] : [b, a];
    this.registry.join(from, into);
    this.ledger.join(from, into);
    this.memory.join(from, into);
    if (this.narrator === from) this.narrator = into;
    return into;
  }

  /** 1 for a man and -1 for a woman, where the user or a title says so. */
  statedGender(entity: Entity): number {
    const gender = entity.character?.pronouns ?? this.registry.of(entity).gender;
    return gender === "he" ? 1 : gender === "she" ? -1 : 0;
  }

  /** From -1 for a woman to 1 for a man. */
  genderOf(entity: Entity): number {
    return this.statedGender(entity) || entity.profile.maleness;
  }

  /** The features of an entity as a candidate at some position. */
  standing(entity: Entity, position: number): Record<string, number | boolean> {
    const { seen, named, present, anchored, spoke, tagged, adrift } = this.registry.of(entity);
    return {
      isNamed: entity.isNamed,
      isNarrator: entity === this.narrator,
      isPerson: entity.profile.personShare,
      isPlural: entity.profile.plurality,
      names: scaled(named.count),
      anchors: scaled(anchored.count),
      anchorShare: anchored.count / (seen.count + 1),
      adrift: scaled(adrift),
      tagged: scaled(tagged),
      seenBefore: seen.near(position),
      namedBefore: named.near(position),
      presentBefore: present.near(position),
      spokeBefore: spoke.near(position),
      anchoredBefore: anchored.near(position),
      anchoredAfter: anchored.near(position, 1),
      anchoredAround: anchored.density(position),
    };
  }
}
