import { detach } from "../../text/forms.js";
import type { Entity } from "../entity.js";
import { Tally } from "../tally.js";
import { nearness } from "./decisions.js";
import type { Name } from "./names/parse.js";
import { Odds } from "./odds.js";
import { CALLS, FEW } from "./tuning.js";

/** Shared, and never changed. */
const NOWHERE: number[] = [];

/** The latest positions at which something happened, and how often it has. */
export class Trail {
  count = 0;
  #positions = NOWHERE;

  add(position: number): void {
    if (this.count++ === 0) this.#positions = [position];
    else if (this.#positions.push(position) > FEW) this.#positions.shift();
  }

  absorb(other: Trail): void {
    this.count += other.count;
    this.#positions = [...this.#positions, ...other.#positions].sort((a, b) => a - b).slice(-FEW);
  }

  /** How near the closest one is, before a position or, for a `side` of 1, after it. */
  near(position: number, side: 1 | -1 = -1): number {
    let least = Infinity;
    for (const at of this.#positions) if ((at - position) * side > 0) least = Math.min(least, (at - position) * side);
    return nearness(least);
  }

  /** How many there are around a position, from 0 to 1. */
  density(position: number): number {
    let sum = 0;
    for (const at of this.#positions) sum += 1 / (FEW + Math.abs(at - position) / FEW);
    return sum;
  }
}

/** What `anchored` knows of an entity beyond the memory. All of it is capped. */
export class Dossier {
  /** The commonest first. */
  readonly names: { readonly name: Name; count: number }[] = [];
  /** By the title of the commonest name that shows one. */
  gender: Name["gender"];
  /** The stems of the nouns that it has been called by, and the words by which it has called others. */
  readonly heads = new Tally(FEW);
  readonly calls = new Tally(FEW);
  /** Its mentions: all, its names, and those that show it to be in the scene. And the turns that it has spoken. */
  readonly seen = new Trail();
  readonly named = new Trail();
  readonly present = new Trail();
  /** The names in narration and the calls, or nouns while it has no name. No wrong pronoun can add to these. */
  readonly anchored = new Trail();
  readonly spoke = new Trail();
  /** How often a speech tag has named it, and its mentions since it was last anchored. */
  tagged = 0;
  adrift = 0;
  /** How often it has been named inside a quote. */
  namedInSpeech = 0;
  /** Who has been called its mother, or its husband. */
  #relatives: Map<string, Odds> | undefined;
  /** The index entries that lead here. */
  readonly entries = new Set<string>();

  uses({ key }: Name): number {
    return this.names.find(({ name }) => name.key === key)?.count ?? 0;
  }

  /** A rare name may be a slip of the model, or someone else's. */
  get commonNames(): Name[] {
    const least = Math.max(CALLS, this.named.count / (CALLS * FEW));
    return this.names.filter(({ count }, i) => i === 0 || count >= least).map(({ name }) => name);
  }

  own(name: Name, count: number): void {
    const known = this.names.find((own) => own.name.key === name.key);
    if (known) known.count += count;
    else {
      const copy = { ...name, key: detach(name.key), parts: name.parts.map(detach), bases: name.bases.map(detach) };
      this.names.splice(FEW - 1, 1, { name: copy, count });
    }
    this.names.sort((a, b) => b.count - a.count);
    this.gender = this.names.find((own) => own.name.gender)?.name.gender;
  }

  relate(relation: string, relatives: Odds): void {
    (this.#relatives ??= new Map()).set(relation, this.relativesBy(relation).addAll(relatives).keepTop(FEW));
  }

  relativesBy(relation: string | undefined): Odds {
    return new Odds().addAll(relation === undefined ? undefined : this.#relatives?.get(relation));
  }

  isRelatedTo(entity: Entity): boolean {
    return [...(this.#relatives?.values() ?? [])].some(({ best }) => best?.current === entity);
  }

  absorb(other: Dossier): void {
    this.tagged += other.tagged;
    this.namedInSpeech += other.namedInSpeech;
    for (const { name, count } of other.names) this.own(name, count);
    for (const [relation, relatives] of other.#relatives ?? []) this.relate(relation, relatives);
    for (const tally of ["heads", "calls"] as const) this[tally].absorb(other[tally]);
    for (const trail of ["seen", "named", "present", "anchored", "spoke"] as const) this[trail].absorb(other[trail]);
  }
}
