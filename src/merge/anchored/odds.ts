import type { Entity } from "../entity.js";

/** A probability, or any other amount, for each of some entities. */
export class Odds extends Map<Entity, number> {
  static certain(entity: Entity): Odds {
    return new Odds().add(entity, 1);
  }

  of(entity: Entity | undefined): number {
    return (entity && this.get(entity)) ?? 0;
  }

  add(entity: Entity | undefined, amount: number): this {
    return entity ? this.set(entity, this.of(entity) + amount) : this;
  }

  /** Follows joins, and leaves out whoever has been forgotten. */
  addAll(other: Odds | undefined, weight = 1): this {
    other?.forEach((amount, entity) => this.add(entity.current, amount * weight));
    return this;
  }

  get best(): Entity | undefined {
    let best: Entity | undefined;
    this.forEach((amount, entity) => (best = amount > this.of(best) ? entity : best));
    return best;
  }

  top(count: number): Entity[] {
    const all = [...this.keys()];
    return all.length <= count ? all : all.sort((a, b) => this.of(b) - this.of(a)).slice(0, count);
  }

  keepTop(count: number): Odds {
    return this.size <= count ? this : new Odds(this.top(count).map((entity) => [entity, this.of(entity)]));
  }

  /** Drops what is less than `least`. */
  above(least: number): this {
    this.forEach((amount, entity) => amount < least && this.delete(entity));
    return this;
  }
}
