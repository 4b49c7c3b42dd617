import type { Entity } from "../entity.js";

/** Shared, and never changed. Most odds have one entity or none, and an array that grows takes room for 17. */
const NOBODY: Entity[] = [];
const NO_AMOUNTS: number[] = [];

/** A probability, or any other amount, for each of some entities. There are few, so they are kept in lists. */
export class Odds {
  /** In the order in which they came. */
  entities = NOBODY;
  #amounts = NO_AMOUNTS;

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
    const amounts = this.#amounts;
    let at = 0;
    for (let i = 1; i < amounts.length; i++) if (amounts[i]! > amounts[at]!) at = i;
    return amounts.length > 0 && amounts[at]! > 0 ? this.entities[at] : undefined;
  }

  of(entity: Entity | undefined): number {
    for (let i = 0; i < this.entities.length; i++) if (this.entities[i] === entity) return this.#amounts[i]!;
    return 0;
  }

  add(entity: Entity | undefined, amount: number): this {
    if (!entity) return this;
    const { entities } = this;
    let at = 0;
    while (at < entities.length && entities[at] !== entity) at++;
    if (at < entities.length) this.#amounts[at]! += amount;
    else if (at > 0) this.#amounts[entities.push(entity) - 1] = amount;
    else {
      this.entities = [entity];
      this.#amounts = [amount];
    }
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
    const { entities } = this;
    const amounts = this.#amounts;
    let kept = 0;
    for (let i = 0; i < amounts.length; i++) {
      if (amounts[i]! < least) continue;
      entities[kept] = entities[i]!;
      amounts[kept++] = amounts[i]!;
    }
    while (amounts.length > kept && entities.pop()) amounts.pop();
    return this;
  }
}
