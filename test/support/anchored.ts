import { AnchoredMerge } from "../../src/merge/anchored/anchored.js";
import { shippedJudge } from "../../src/merge/anchored/weights.js";
import { expectContract } from "./contract.js";
import { collected, eventsOf } from "./script.js";

/** The events of `anchored` for a script or its windows, with the shipped weights unless a `judge` is given. */
export async function anchored(text, { cast = [], judge = shippedJudge(), ...more } = {} as Record<string, never>) {
  const strategy = (memory) => {
    const merge = new AnchoredMerge(memory, judge);
    merge.addCast(cast);
    return merge;
  };
  const events = await eventsOf(text, { strategy, ...more });
  expectContract(events);
  return events;
}

/** The name of each quote's speaker. */
export function speakers(events) {
  const { quotes, entities } = collected(events);
  return quotes.map(({ speaker }) => entities.find(({ id }) => id === speaker)?.name ?? null);
}
