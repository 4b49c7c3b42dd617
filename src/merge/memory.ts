import type { Mention } from "../inference/mentions.js";
import type { Language } from "../language/language.js";
import { Entity } from "./entity.js";

/** The recent tier's share of all entities. */
const RECENT_SHARE = 0.125;
/** An unnamed entity with this many mentions goes to the cast tier. */
const FREQUENT = 5;

/**
 * The entities of one document, in two bounded tiers. An entity leaves the recent tier when it is the least recently
 * seen. Named and frequent ones then enter the cast, which they leave later the more often they were mentioned.
 */
export class EntityMemory {
  readonly language: Language;
  readonly #recentLimit: number;
  readonly #castLimit: number;
  readonly #recent = new Set<Entity>();
  /** Each with how many more times it is spared. */
  readonly #cast = new Map<Entity, number>();
  /** The narrator and the user's characters, which never leave. */
  readonly #pinned = new Set<Entity>();
  /** By the position of their heads, for the mentions that links can still reach. */
  readonly #owners = new Map<number, Entity>();
  #joins: { from: Entity; into: Entity }[] = [];

  constructor(language: Language, maxEntities: number) {
    this.language = language;
    this.#recentLimit = Math.ceil(maxEntities * RECENT_SHARE);
    this.#castLimit = maxEntities - this.#recentLimit;
  }

  /** Oldest first. */
  all(): Entity[] {
    return [...this.#pinned, ...this.#cast.keys(), ...this.#recent];
  }

  ownerAt(position: number): Entity | undefined {
    return this.#owners.get(position)?.current;
  }

  /** Adds mentions to a known entity, or to a new one. */
  place(mentions: readonly Mention[], entity = new Entity()): Entity {
    for (const mention of mentions) {
      entity.add(mention, this.language);
      this.#owners.set(mention.position, entity);
    }
    if (!this.#pinned.has(entity)) {
      if (!this.#recent.delete(entity)) this.#cast.delete(entity);
      this.#recent.add(entity);
    }
    return entity;
  }

  pin(entity: Entity): void {
    this.#remove(entity);
    this.#pinned.add(entity);
  }

  join(from: Entity, into: Entity): void {
    if (this.#pinned.has(from)) this.pin(into);
    this.#remove(from);
    into.absorb(from);
    this.place([], into);
    this.#joins.push({ from, into });
  }

  takeJoins(): { from: Entity; into: Entity }[] {
    return this.#joins.splice(0);
  }

  /** Forgets what is over the limits, and the owners of the mentions before `horizon`. Returns what has left. */
  evict(horizon: number): Entity[] {
    for (const position of this.#owners.keys()) if (position < horizon) this.#owners.delete(position);
    const leaving: Entity[] = [];
    for (const entity of this.#recent) {
      if (this.#recent.size <= this.#recentLimit) break;
      this.#recent.delete(entity);
      if (entity.isNamed || entity.profile.size >= FREQUENT)
        this.#cast.set(entity, Math.floor(Math.log2(entity.profile.size)));
      else leaving.push(entity);
    }
    for (const [entity, spared] of this.#cast) {
      if (this.#cast.size <= this.#castLimit) break;
      this.#cast.delete(entity);
      if (spared > 0) this.#cast.set(entity, spared - 1);
      else leaving.push(entity);
    }
    for (const entity of leaving) entity.fate = "forgotten";
    return leaving;
  }

  #remove(entity: Entity): void {
    this.#recent.delete(entity);
    this.#cast.delete(entity);
    this.#pinned.delete(entity);
  }
}
