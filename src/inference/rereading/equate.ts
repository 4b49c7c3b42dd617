import type { Link } from "../mentions.js";
import type { Draft } from "./draft.js";

export function massOf(links: readonly Link[]): number {
  return links.reduce((sum, { score }) => sum + score, 0);
}

/** Makes two mentions of a sentence one entity. What `leading` links to before them both holds for the two. */
export function equate(leading: Draft, other: Draft): void {
  if (leading === other) return;
  const [earlier, later] = leading.position < other.position ? [leading, other] : [other, leading];
  if (later.sameAs !== undefined) return;
  if (earlier.sameAs === undefined) earlier.links = leading.links.filter(({ position }) => position < earlier.position);
  if (other.kind !== "name" || other.isAlias) other.beside = leading;
  follow(later, earlier.position);
}

export function follow(mention: Draft, position: number): void {
  mention.sameAs = position;
  mention.links = [{ position, score: 1 }];
}
