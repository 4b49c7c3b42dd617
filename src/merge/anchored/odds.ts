import type { Entity } from "../entity.js";

/** A probability, or any other amount, for each of some entities. There are few, so they are kept in lists. */
export class Odds {
  /** In the order in which they came. */
  readonly entities: Entity[] = [];
  readonly #amounts: number[] = [];

  static certain(entity: Entity): Odds {
    return new Odds().add(entity, 1);
  }

  static from(entities: Iterable<Entity>, amountOf: (entity: Entity) => number): Odds {
    const odds = new Odds();
    for (const entity of entities) odds.add(entity, amountOf(entity));
    return odds;
  }

  get size(): number {
    return this.entities.length;
  }

  get total(): number {
    return this.#amounts.reduce((sum, amount) => sum + amount, 0);
  }

  get best(): Entity | undefined {
    return this.entities[this.#amounts.indexOf(Math.max(Number.MIN_VALUE, ...this.#amounts))];
  }

  of(entity: Entity | undefined): number {
    for (let i = 0; i < this.entities.length; i++) if (this.entities[i] === entity) return this.#amounts[i]!;
    return 0;
  }

  add(entity: Entity | undefined, amount: number): this {
    if (!entity) return this;
    let at = 0;
    while (at < this.entities.length && this.entities[at] !== entity) at++;
    if (at < this.entities.length) this.#amounts[at]! += amount;
    else this.#amounts[this.entities.push(entity) - 1] = amount;
    return this;
  }

  /** Follows joins, and leaves out whoever has been forgotten. */
  addAll(other: Odds | undefined, weight = 1): this {
    for (let i = 0; other && i < other.entities.length; i++)
      this.add(other.entities[i]!.current, other.#amounts[i]! * weight);
    return this;
  }

  top(count: number): readonly Entity[] {
    if (this.size <= count) return this.entities;
    const order = this.#amounts.map((_, i) => i).sort((a, b) => this.#amounts[b]! - this.#amounts[a]!);
    return order.slice(0, count).map((i) => this.entities[i]!);
  }

  keepTop(count: number): Odds {
    return this.size <= count ? this : Odds.from(this.top(count), (entity) => this.of(entity));
  }

  /** Drops what is less than `least`. */
  above(least: number): this {
    for (let i = this.size - 1; i >= 0; i--)
      if (this.#amounts[i]! < least) for (const list of [this.entities, this.#amounts]) list.splice(i, 1);
    return this;
  }
}
