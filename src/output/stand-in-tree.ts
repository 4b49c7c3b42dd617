import type { TokenSpan } from "./format.js";

/**
 * Each token's parent, or -1 for the root. CoNLL-U must have a tree, and we do not parse. This one says only what is
 * known: a mention's words hang from its head, so that tools which find heads in the tree find ours.
 */
export function standInTree(length: number, mentions: readonly TokenSpan[]): number[] {
  const size = ({ first, last }: TokenSpan): number => last - first + 1;
  const innermostFirst = mentions.toSorted((a, b) => size(a) - size(b));
  // A parent always heads a larger mention than its child does, so there is no cycle.
  const largestHeaded = new Map(innermostFirst.map((mention) => [mention.head, size(mention)]));
  const rank = (at: number): number => largestHeaded.get(at) ?? 0;
  const parents = Array.from(
    { length },
    (_, at) => innermostFirst.find(({ first, last, head }) => first <= at && at <= last && rank(head) > rank(at))?.head,
  );
  const root = parents.indexOf(undefined);
  return parents.map((parent, at) => (at === root ? -1 : (parent ?? root)));
}
