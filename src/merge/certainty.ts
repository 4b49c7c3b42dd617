import type { Mention } from "../inference/mentions.js";
import { fold } from "../text/forms.js";
import type { EntityMemory } from "./memory.js";

/** Says how sure each mention is of its entity. It must see a document's placed mentions in order. */
export class Certainty {
  readonly #memory: EntityMemory;
  /** Of the mentions that links can still reach, by position. */
  readonly #known = new Map<number, number>();

  constructor(memory: EntityMemory) {
    this.#memory = memory;
  }

  /**
   * What an entity is called by is sure of it: a name or, if it has none, its usual description. Anything else is as
   * sure as its links into the entity, and as the mentions that those lead to.
   */
  of(mention: Mention): number {
    const entity = this.#memory.ownerAt(mention.position)!;
    const describes =
      mention.kind === "noun" && !entity.isNamed && fold(entity.nouns.ranked()[0]![0]).includes(mention.word);
    const into = mention.links.filter(({ position }) => this.#memory.ownerAt(position) === entity);
    const linked = into.reduce((sum, { position, score }) => sum + score * (this.#known.get(position) ?? 0), 0);
    const certainty = mention.kind === "name" || describes ? 1 : Math.min(linked, 1);
    this.#known.set(mention.position, certainty);
    return certainty * (1 - mention.labels[0]!);
  }

  forgetBefore(horizon: number): void {
    for (const position of this.#known.keys()) if (position < horizon) this.#known.delete(position);
  }
}
