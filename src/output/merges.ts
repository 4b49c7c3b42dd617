import type { MergeEvent } from "../events.js";

/** Follows `merge` events to the id that an entity ends with. */
export class Merges {
  readonly #into = new Map<number, number>();

  add({ from, into }: Pick<MergeEvent, "from" | "into">): void {
    this.#into.set(from, into);
  }

  resolve(id: number): number {
    let current = id;
    while (this.#into.has(current)) current = this.#into.get(current)!;
    return current;
  }
}
