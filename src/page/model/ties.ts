import { spansIn, type Span } from "./book.js";
import { isInCast, type Figure, type Story } from "./story.js";

/** A paragraph with more people than this is a list, and ties only its first. */
const MOST_IN_A_PARAGRAPH = 12;

/** What two characters have to do with each other. */
export interface Tie {
  readonly pair: readonly [Figure, Figure];
  /** What one says to the other. */
  readonly speech: Span[];
  /** For each paragraph that mentions both, the first mention of one of them. */
  readonly paragraphs: Span[];
}

export type Ranking = "speech" | "paragraphs";

export function tiesOf(story: Story): Tie[] {
  const { blocks, spans } = story.book;
  const ties = new Map<string, Tie>();
  const tieOf = (a: Figure, b: Figure): Tie => {
    const key = a.id < b.id ? `${a.id} ${b.id}` : `${b.id} ${a.id}`;
    if (!ties.has(key)) ties.set(key, { pair: a.mentions < b.mentions ? [b, a] : [a, b], speech: [], paragraphs: [] });
    return ties.get(key)!;
  };
  for (const { start, end } of blocks) {
    const present = new Map<Figure, Span>();
    for (const span of spansIn(spans, start, end)) {
      const owner = story.ownerOf(span);
      if (!owner || !isInCast(owner)) continue;
      if (span.kind === "quote") {
        const addressee = story.figure(span.addressee);
        if (addressee && addressee !== owner && isInCast(addressee)) tieOf(owner, addressee).speech.push(span);
      } else if (!present.has(owner) && present.size < MOST_IN_A_PARAGRAPH) {
        for (const [other, first] of present) tieOf(other, owner).paragraphs.push(first);
        present.set(owner, span);
      }
    }
  }
  return [...ties.values()];
}

/** The strongest first, without those that have nothing of that kind. */
export function ranked(ties: readonly Tie[], by: Ranking): Tie[] {
  return ties.filter((tie) => tie[by].length > 0).sort((a, b) => b[by].length - a[by].length);
}
