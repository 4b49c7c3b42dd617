import type { Link, Mention } from "../../inference/mentions.js";
import { Odds } from "./odds.js";
import { NEGLIGIBLE } from "./tuning.js";

/** Carries doubt along the model's links: each mention that they can reach has a probability for each entity. */
export class Beliefs {
  readonly #odds = new Map<number, Odds>();

  set({ position }: Mention, odds: Odds): void {
    this.#odds.set(position, odds);
  }

  /** The mean over some mentions. */
  of(mentions: readonly (Mention | undefined)[]): Odds {
    const odds = new Odds();
    for (const mention of mentions) odds.addAll(mention && this.#odds.get(mention.position), 1 / mentions.length);
    return odds;
  }

  /** What lies at the far ends of some links. */
  along(links: readonly Link[]): Odds {
    const odds = new Odds();
    for (const { position, score } of links) odds.addAll(this.#odds.get(position), score);
    return odds.above(NEGLIGIBLE);
  }

  /** What the later mentions that are settled say of the open ones that they link to, by position. */
  fromLater(mentions: readonly Mention[], isOpen: (position: number) => boolean): Map<number, Odds> {
    const later = new Map<number, Odds>();
    for (const { position, links } of mentions.toReversed()) {
      const known = (isOpen(position) ? later : this.#odds).get(position)?.above(NEGLIGIBLE);
      for (const link of known ? links : [])
        if (isOpen(link.position))
          later.set(link.position, (later.get(link.position) ?? new Odds()).addAll(known, link.score));
    }
    return later;
  }

  forgetBefore(horizon: number): void {
    for (const position of this.#odds.keys()) if (position < horizon) this.#odds.delete(position);
  }
}
