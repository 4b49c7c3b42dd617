import { detach } from "../text/forms.js";

/** Counts strings, keeping only a few. The rarest makes room for a new one. */
export class Tally {
  readonly #counts = new Map<string, number>();
  #ranked: [string, number][] | undefined;
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get size(): number {
    return this.#counts.size;
  }

  add(key: string, count = 1): void {
    this.#ranked = undefined;
    const known = this.#counts.get(key);
    if (known !== undefined) return void this.#counts.set(key, known + count);
    if (this.#counts.size >= this.#limit) this.#counts.delete(this.ranked().at(-1)![0]);
    this.#counts.set(detach(key), count);
    this.#ranked = undefined;
  }

  absorb(other: Tally): void {
    for (const [key, count] of other.#counts) this.add(key, count);
  }

  count(key: string): number {
    return this.#counts.get(key) ?? 0;
  }

  /** Commonest first, then earliest first. */
  ranked(): readonly [string, number][] {
    return (this.#ranked ??= [...this.#counts].sort((a, b) => b[1] - a[1]));
  }
}
