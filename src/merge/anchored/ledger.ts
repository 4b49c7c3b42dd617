import type { Entity } from "../entity.js";

const MAX_PARTNERS = 24;

/** What the text has shown of two entities. */
export interface Evidence {
  /** The summed probability of links between them. */
  links: number;
  /** How often their names were used in one window. */
  nearby: number;
  /** How often one sentence had both, or one spoke the other's name. */
  apart: number;
}

/** Keeps evidence for a few pairs of each entity. */
export class Ledger {
  readonly #partners = new Map<Entity, Map<Entity, Evidence>>();

  find(a: Entity, b: Entity): Evidence | undefined {
    return this.#partners.get(a)?.get(b);
  }

  open(a: Entity, b: Entity): Evidence {
    const known = this.find(a, b);
    if (known) return known;
    const evidence = { links: 0, nearby: 0, apart: 0 };
    for (const [one, other] of [
      [a, b],
      [b, a],
    ] as const) {
      const partners = this.#partners.get(one) ?? new Map<Entity, Evidence>();
      if (partners.size >= MAX_PARTNERS) {
        const weight = ([, { links, nearby, apart }]: [Entity, Evidence]): number => 4 * (links + apart) + nearby;
        const [weakest] = [...partners].reduce((x, y) => (weight(y) < weight(x) ? y : x));
        partners.delete(weakest);
        this.#partners.get(weakest)?.delete(one);
      }
      this.#partners.set(one, partners.set(other, evidence));
    }
    return evidence;
  }

  join(from: Entity, into: Entity): void {
    const inherited = [...(this.#partners.get(from) ?? [])].filter(([partner]) => partner !== into);
    this.forget(from);
    for (const [partner, { links, nearby, apart }] of inherited) {
      const evidence = this.open(into, partner);
      evidence.links += links;
      evidence.nearby += nearby;
      evidence.apart += apart;
    }
  }

  forget(entity: Entity): void {
    for (const partner of this.#partners.get(entity)?.keys() ?? []) this.#partners.get(partner)?.delete(entity);
    this.#partners.delete(entity);
  }
}
