import type { Entity } from "../../entity.js";
import { FEW, SHORTLIST } from "../tuning.js";

/** What the text has shown of two entities. */
const NOTHING = {
  /** The probability that the mentions of one gave to the other: by the model's links, and in the end. */
  links: 0,
  doubt: 0,
  /** The links that start at a name. */
  nameLinks: 0,
  /** How often one was called by name next to a speech of the other, and how often both were one person's "mother". */
  answers: 0,
  sameRelative: 0,
  /** The windows that have the names of both, and the sentences that have both. */
  sameWindow: 0,
  sameSentence: 0,
  namedInSentence: 0,
  /** How often one spoke just after the other, or spoke of the other. */
  converse: 0,
  speaksOf: 0,
  /** The same, where both speeches are tagged. */
  surelyConverse: 0,
  differs: 0,
};
export type Entry = typeof NOTHING;
const FIELDS = Object.keys(NOTHING) as (keyof Entry)[];

/** Keeps evidence for a few pairs of each entity. */
export class Ledger {
  readonly #partners = new Map<Entity, Map<Entity, Entry>>();

  between(a: Entity, b: Entity): Readonly<Entry> {
    return this.#partners.get(a)?.get(b) ?? this.#partners.get(b)?.get(a) ?? NOTHING;
  }

  partnersOf(entity: Entity): Entity[] {
    return [...(this.#partners.get(entity)?.keys() ?? [])].filter(({ fate }) => fate === "known");
  }

  note(a: Entity | undefined, b: Entity | undefined, field: keyof Entry, amount: number): void {
    if (a && b && a !== b) (this.#partners.get(a)?.get(b) ?? this.#open(a, b))[field] += amount;
  }

  join(from: Entity, into: Entity): void {
    const inherited = this.partnersOf(from).map((partner) => [partner, this.between(from, partner)] as const);
    this.forget(from);
    for (const [partner, entry] of inherited) for (const field of FIELDS) this.note(into, partner, field, entry[field]);
  }

  forget(entity: Entity): void {
    for (const partner of this.partnersOf(entity)) this.#partners.get(partner)?.delete(entity);
    this.#partners.delete(entity);
  }

  /** The larger of two may have so many partners that it drops the smaller, which then still has the entry. */
  #open(a: Entity, b: Entity): Entry {
    const entry = this.#partners.get(b)?.get(a) ?? { ...NOTHING };
    for (const [one, other] of [
      [a, b],
      [b, a],
    ] as const) {
      const partners = this.#partners.get(one) ?? this.#partners.set(one, new Map()).get(one)!;
      if (partners.set(other, entry).size <= 2 * FEW) continue;
      const kept = [...partners].filter(([partner]) => partner.fate === "known");
      kept.sort(([x], [y]) => y.profile.size - x.profile.size);
      this.#partners.set(one, new Map(kept.slice(0, FEW + SHORTLIST)).set(other, entry));
    }
    return entry;
  }
}
