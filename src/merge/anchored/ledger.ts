import type { Entity } from "../entity.js";

const MAX_PARTNERS = 8;

/** Gathers evidence, window by window, that two entities are one. */
export class Ledger {
  readonly #evidence = new Map<Entity, Map<Entity, number>>();

  /** Returns the evidence for the pair so far. Negative points count against it. */
  note(a: Entity, b: Entity, points: number): number {
    const total = (this.#evidence.get(a)?.get(b) ?? this.#evidence.get(b)?.get(a) ?? 0) + points;
    for (const [one, other] of [[a, b], [b, a]] as const) {
      const partners = this.#evidence.get(one) ?? new Map<Entity, number>();
      this.#evidence.set(one, partners.set(other, total));
      if (partners.size <= MAX_PARTNERS) continue;
      const strength = ([entity, value]: [Entity, number]): number => (entity.fate === "known" ? Math.abs(value) : 0);
      partners.delete([...partners].reduce((x, y) => (strength(y) < strength(x) ? y : x))[0]);
    }
    return total;
  }

  forget(entity: Entity): void {
    for (const partner of this.#evidence.get(entity)?.keys() ?? []) this.#evidence.get(partner)?.delete(entity);
    this.#evidence.delete(entity);
  }
}
