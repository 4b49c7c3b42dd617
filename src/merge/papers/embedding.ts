import type { Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import type { EntityMemory } from "../memory.js";
import { bestOnly, type MergeStrategy, type Placement } from "../strategy.js";
import { addTo, dot, type Vector } from "../vectors.js";
import { freshOnly, textOf } from "./fresh.js";

/** A word's static vector, if it has one. */
export type WordVectors = (word: string) => Vector | undefined;

/** The thesis's embedding space merge (§4.3.3): the cosine of mean word vectors, one to one, over a threshold. */
export class EmbeddingMerge implements MergeStrategy {
  readonly #memory: EntityMemory;
  readonly #vectorOf: WordVectors;
  readonly #threshold: number;
  readonly #sums = new Map<Entity, { sum: Vector; length: number }>();

  constructor(memory: EntityMemory, vectorOf: WordVectors, threshold: number) {
    this.#memory = memory;
    this.#vectorOf = vectorOf;
    this.#threshold = threshold;
  }

  place(placement: Placement): void {
    const locals = freshOnly(placement);
    const sums = locals.map((mentions) => this.#sumOf(mentions));
    const matches = bestOnly(sums.map((sum) => (sum ? this.#similar(sum) : [])));
    locals.forEach((mentions, i) => {
      const entity = this.#memory.place(mentions, matches[i]);
      if (!sums[i]) return;
      const sum = addTo(this.#sums.get(entity)?.sum, sums[i]);
      this.#sums.set(entity, { sum, length: Math.sqrt(dot(sum, sum)) });
    });
  }

  forget(entity: Entity): void {
    this.#sums.delete(entity);
  }

  #sumOf(mentions: readonly Mention[]): Vector | undefined {
    const vectors = mentions.flatMap((mention) => textOf(mention).split(" ")).map(this.#vectorOf);
    return vectors.reduce((sum, vector) => (vector ? addTo(sum, vector) : sum), undefined);
  }

  /** Each entity that is over the threshold, and by how much. */
  #similar(vector: Vector): [Entity, number][] {
    const norm = Math.sqrt(dot(vector, vector));
    const similar: [Entity, number][] = [];
    for (const [entity, { sum, length }] of this.#sums) {
      const margin = dot(vector, sum) / (norm * length) - this.#threshold;
      if (margin > 0) similar.push([entity, margin]);
    }
    return similar;
  }
}
