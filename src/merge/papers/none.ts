import type { EntityMemory } from "../memory.js";
import type { MergeStrategy } from "../strategy.js";
import { freshOnly } from "./fresh.js";

/** Every local entity is new. */
export function noMerge(memory: EntityMemory): MergeStrategy {
  return {
    place(placement) {
      for (const local of freshOnly(placement)) memory.place(local);
    },
  };
}
