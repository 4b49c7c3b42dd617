import type { Entity } from "../entity.js";
import type { EntityMemory } from "../memory.js";
import { bestOnly, type MergeStrategy } from "../strategy.js";
import { mean } from "../vectors.js";
import type { EntityList } from "./entity-list.js";
import { freshOnly } from "./fresh.js";

/** The thesis's Listing 4.1: the incremental model applied to whole local entities, one to one. */
export function neuralMerge(memory: EntityMemory, list: EntityList, pooling: "mean" | "gated"): MergeStrategy {
  return {
    place(placement) {
      const scored = freshOnly(placement).map((mentions) => {
        const vectors = mentions.map((mention) => list.embed(mention));
        const vector = pooling === "mean" ? mean(vectors) : vectors.reduce((kept, added) => list.blend(kept, added));
        return { mentions, vector, scores: list.scores(vector, mentions[0]!.position) };
      });
      const merged = new Set<Entity>();
      for (const { mentions, vector, scores } of scored) {
        const [best] = bestOnly([scores.filter(([entity]) => !merged.has(entity))]);
        const entity = memory.place(mentions, best);
        merged.add(entity);
        list.update(entity, vector);
      }
      list.evict(placement.window.mentions.at(-1)?.position ?? 0);
    },
    forget: (entity) => list.forget(entity),
  };
}
