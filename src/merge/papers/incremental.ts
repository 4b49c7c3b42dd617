import type { EntityMemory } from "../memory.js";
import { bestOnly, type MergeStrategy } from "../strategy.js";
import type { EntityList } from "./entity-list.js";

/** The thesis's Listing 3.1: each mention in turn joins its best entity or starts one. The linker's links are not used. */
export function incrementalMerge(memory: EntityMemory, list: EntityList): MergeStrategy {
  return {
    place({ window }) {
      for (const mention of window.mentions) {
        const vector = list.embed(mention);
        const [best] = bestOnly([list.scores(vector, mention.position)]);
        list.update(memory.place([mention], best), vector);
      }
      list.evict(window.mentions.at(-1)?.position ?? 0);
    },
    forget: (entity) => list.forget(entity),
  };
}
