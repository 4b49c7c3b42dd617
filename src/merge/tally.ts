import { detach } from "../text/forms.js";

type Count = [key: string, count: number];

/** Shared, and never changed. */
const NONE: Count[] = [];

/** Counts strings, keeping only a few. The rarest makes room for a new one. */
export class Tally {
  /** Earliest first. Most tallies stay empty, so this is a list and no Map. */
  #counts = NONE;
  #ranked: Count[] | undefined;
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get size(): number {
    return this.#counts.length;
  }

  get earliest(): string | undefined {
    return this.#counts[0]?.[0];
  }

  add(key: string, count = 1): void {
    const known = this.#find(key);
    if (known) known[1] += count;
    else if (this.size === 0) this.#counts = [[detach(key), count]];
    else {
      if (this.size >= this.#limit) this.#counts.splice(this.#counts.indexOf(this.ranked().at(-1)!), 1);
      this.#counts.push([detach(key), count]);
    }
    this.#ranked = undefined;
  }

  absorb(other: Tally): void {
    for (const [key, count] of other.#counts) this.add(key, count);
  }

  count(key: string): number {
    return this.#find(key)?.[1] ?? 0;
  }

  /** Commonest first, then earliest first. */
  ranked(): readonly Count[] {
    return this.size < 2 ? this.#counts : (this.#ranked ??= this.#counts.toSorted((a, b) => b[1] - a[1]));
  }

  #find(key: string): Count | undefined {
    for (const count of this.#counts) if (count[0] === key) return count;
    return undefined;
  }
}
