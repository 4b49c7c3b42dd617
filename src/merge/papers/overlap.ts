import type { Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import type { EntityMemory } from "../memory.js";
import { bestOnly, type MergeStrategy, type Placement } from "../strategy.js";

/** The thesis's overlapping merge (§4.3.2): entities whose mentions share tokens in the repeated sentences are one. */
export class OverlapMerge implements MergeStrategy {
  readonly #memory: EntityMemory;
  #previous: { mention: Mention; entity: Entity }[] = [];

  constructor(memory: EntityMemory) {
    this.#memory = memory;
  }

  place({ window, locals }: Placement): void {
    const repeated = new Set(window.repeated);
    const clusters = locals();
    const matches = bestOnly(
      clusters.map((mentions) => [...this.#intersections(mentions.filter((mention) => repeated.has(mention)))]),
    );
    this.#previous = clusters.flatMap((mentions, i) => {
      const fresh = mentions.filter((mention) => !repeated.has(mention));
      const entity = fresh.length > 0 ? this.#memory.place(fresh, matches[i]) : matches[i];
      return entity ? mentions.map((mention) => ({ mention, entity })) : [];
    });
  }

  #intersections(mentions: readonly Mention[]): Map<Entity, number> {
    const counts = new Map<Entity, number>();
    for (const { sentence, first, last } of mentions) {
      for (const { mention: earlier, entity } of this.#previous) {
        const intersects = earlier.sentence === sentence && earlier.first <= last && first <= earlier.last;
        if (intersects && entity.current) counts.set(entity, (counts.get(entity) ?? 0) + 1);
      }
    }
    return counts;
  }
}
