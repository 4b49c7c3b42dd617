import type { Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import { addTo, apply, relu, type Layer, type Vector } from "../vectors.js";

/** An entity is evicted this many tokens after its last mention, for each mention that it has. */
const REACH = 600;
const MAX_SIZE = 64;
const MAX_ACTIVE = 200;

/** models/training/coref_training/incremental.py trains these, and computes what this file does. */
export interface IncrementalWeights {
  readonly project: Layer;
  readonly own: Layer;
  readonly other: Layer;
  readonly pair: Layer;
  readonly output: Layer;
  readonly gateHidden: Layer;
  readonly gate: Layer;
}

interface State {
  readonly vector: Vector;
  readonly hidden: Vector;
}

/** The incremental model's list of entities (thesis §3.1.2), each one vector, with its scorer and its update gate. */
export class EntityList {
  readonly #weights: IncrementalWeights;
  readonly #states = new Map<Entity, State>();

  constructor(weights: IncrementalWeights) {
    this.#weights = weights;
  }

  embed(mention: Mention): Vector {
    return apply(this.#weights.project, mention.vector);
  }

  /** PAIRSCORE, against every entity in the list. */
  scores(vector: Vector, position: number): [Entity, number][] {
    const { own, pair, output } = this.#weights;
    const base = apply(own, vector);
    const input = new Float32Array(vector.length + 2);
    return [...this.#states].map(([entity, state]) => {
      for (let i = 0; i < vector.length; i++) input[i] = vector[i]! * state.vector[i]!;
      input[vector.length] = Math.log1p(Math.max(position - entity.lastSeen, 0));
      input[vector.length + 1] = Math.log(Math.min(entity.profile.size, MAX_SIZE));
      return [entity, apply(output, relu(addTo(addTo(apply(pair, input), base), state.hidden)))[0]!];
    });
  }

  /** Equations 3.5 and 3.6. */
  blend(kept: Vector, added: Vector): Vector {
    const { gateHidden, gate } = this.#weights;
    const alpha = 1 / (1 + Math.exp(-apply(gate, relu(apply(gateHidden, Float32Array.of(...kept, ...added))))[0]!));
    return addTo(addTo(undefined, kept, alpha), added, 1 - alpha);
  }

  /** UPDATE, or ADD_NEW_ENTITY. */
  update(entity: Entity, added: Vector): void {
    const kept = this.#states.get(entity)?.vector;
    const vector = kept ? this.blend(kept, added) : added;
    this.#states.set(entity, { vector, hidden: apply(this.#weights.other, vector) });
  }

  /** EVICT, by size and distance. */
  evict(position: number): void {
    const slack = (entity: Entity): number =>
      REACH * Math.min(entity.profile.size, MAX_SIZE) - (position - entity.lastSeen);
    const ranked = [...this.#states.keys()].sort((a, b) => slack(b) - slack(a));
    ranked.forEach((entity, i) => (i >= MAX_ACTIVE || slack(entity) < 0) && this.#states.delete(entity));
  }

  forget(entity: Entity): void {
    this.#states.delete(entity);
  }
}
