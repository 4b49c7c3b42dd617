import { apply, relu, type Layer } from "../vectors.js";
import type { Candidate } from "./candidates.js";
import type { Group } from "./groups.js";

/** A score for each candidate. Being a new entity scores zero. */
export type Scorer = (group: Group, candidates: readonly Candidate[]) => number[];

export interface ScorerWeights {
  readonly direct: Layer;
  readonly hidden: Layer;
  readonly output: Layer;
}

export function trainedScorer({ direct, hidden, output }: ScorerWeights): Scorer {
  return (_, candidates) =>
    candidates.map(({ features }) => apply(direct, features)[0]! + apply(output, relu(apply(hidden, features)))[0]!);
}
