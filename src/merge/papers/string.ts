import type { Mention } from "../../inference/mentions.js";
import { detach } from "../../text/forms.js";
import type { Entity } from "../entity.js";
import type { EntityMemory } from "../memory.js";
import type { MergeStrategy, Placement } from "../strategy.js";
import { freshOnly, textOf } from "./fresh.js";

const MAX_STRINGS_PER_ENTITY = 64;

/**
 * The thesis's string-based merge (§4.3.1), optionally without pronouns (§5.3.5). Of a local entity's strings that
 * occur in exactly one known entity, the one that occurs there most often decides. A tie leaves it new.
 */
export class StringMerge implements MergeStrategy {
  readonly #memory: EntityMemory;
  readonly #withPronouns: boolean;
  readonly #counts = new Map<string, Map<Entity, number>>();
  readonly #strings = new Map<Entity, Set<string>>();

  constructor(memory: EntityMemory, withPronouns: boolean) {
    this.#memory = memory;
    this.#withPronouns = withPronouns;
  }

  place(placement: Placement): void {
    const locals = freshOnly(placement).map((mentions) => ({ mentions, strings: this.#stringsOf(mentions) }));
    const matches = locals.map(({ strings }) => this.#match(strings));
    locals.forEach(({ mentions, strings }, i) => {
      const entity = this.#memory.place(mentions, matches[i]);
      for (const text of strings) this.#count(text, entity);
    });
  }

  forget(entity: Entity): void {
    for (const text of this.#strings.get(entity) ?? []) {
      const counts = this.#counts.get(text)!;
      counts.delete(entity);
      if (counts.size === 0) this.#counts.delete(text);
    }
    this.#strings.delete(entity);
  }

  #stringsOf(mentions: readonly Mention[]): string[] {
    return mentions
      .filter(({ kind }) => this.#withPronouns || kind !== "pronoun")
      .map((mention) => textOf(mention).toLowerCase());
  }

  #match(strings: readonly string[]): Entity | undefined {
    const unique = strings
      .map((text) => this.#counts.get(text))
      .flatMap((counts) => (counts?.size === 1 ? [...counts] : []));
    const most = Math.max(...unique.map(([, count]) => count));
    const winners = new Set(unique.filter(([, count]) => count === most).map(([entity]) => entity));
    return winners.size === 1 ? [...winners][0] : undefined;
  }

  #count(text: string, entity: Entity): void {
    const strings = this.#strings.get(entity) ?? new Set();
    this.#strings.set(entity, strings);
    if (!strings.has(text)) {
      if (strings.size >= MAX_STRINGS_PER_ENTITY) return;
      strings.add((text = detach(text)));
    }
    const counts = this.#counts.get(text) ?? new Map<Entity, number>();
    this.#counts.set(text, counts.set(entity, (counts.get(entity) ?? 0) + 1));
  }
}
