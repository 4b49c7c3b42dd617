import { treeHead, type AnnotatedMention, type TreeNode } from "../input/annotated.js";
import { count, type Clusters, type Counts } from "./metrics.js";

export interface Rules {
  readonly singletons: boolean;
  readonly match: "span" | "head";
}

type Mentions = readonly AnnotatedMention[];

/** Scores one document. `tree` gives the heads that the mentions lack. */
export function compare(
  allKey: Mentions,
  allResponse: Mentions,
  { singletons, match }: Rules,
  tree: readonly TreeNode[] = [],
): Counts {
  const [key, response] = [allKey, allResponse].map((mentions) =>
    singletons ? distinct(mentions) : withoutSingletons(distinct(mentions)),
  ) as [Mentions, Mentions];
  const standsFor = match === "head" ? matchHeads(key, response, tree) : new Map<AnnotatedMention, AnnotatedMention>();
  return count(
    clustersOf(key, spanKey),
    clustersOf(response, (mention) => spanKey(standsFor.get(mention) ?? mention)),
  );
}

function spanKey({ first, last }: AnnotatedMention): string {
  return `${first}-${last}`;
}

export function clustersOf<M extends { readonly entity: unknown }>(
  mentions: readonly M[],
  keyOf: (mention: M) => string,
): Clusters {
  const clusters = new Map<unknown, string[]>();
  for (const mention of mentions)
    (clusters.get(mention.entity) ?? clusters.set(mention.entity, []).get(mention.entity)!).push(keyOf(mention));
  return [...clusters.values()];
}

/** Of a span that is marked twice, that of the entity which opens first counts, as in the CoNLL-2012 scorer. */
function distinct(mentions: Mentions): Mentions {
  const ranks = new Map<string, number>();
  // Mentions come in the order that they close, so of two equal spans the later one opened first.
  for (const { entity } of mentions.toReversed().sort((a, b) => a.first - b.first))
    ranks.set(entity, ranks.get(entity) ?? ranks.size);
  const seen = new Set<string>();
  return mentions
    .toSorted((a, b) => ranks.get(a.entity)! - ranks.get(b.entity)!)
    .filter((mention) => !seen.has(spanKey(mention)) && seen.add(spanKey(mention)));
}

function withoutSingletons(mentions: Mentions): Mentions {
  const sizes = new Map<string, number>();
  for (const { entity } of mentions) sizes.set(entity, (sizes.get(entity) ?? 0) + 1);
  return mentions.filter(({ entity }) => sizes.get(entity)! > 1);
}

/**
 * Equal spans match first. Each other response mention takes the shortest free key mention with its head or, where
 * the key has no heads, the shortest that holds its head.
 */
function matchHeads(
  key: Mentions,
  response: Mentions,
  tree: readonly TreeNode[],
): Map<AnnotatedMention, AnnotatedMention> {
  const headOf = ({ head, first, last }: AnnotatedMention): number | undefined => treeHead(tree, first, last) ?? head;
  const [keySpans, responseSpans] = [new Set(key.map(spanKey)), new Set(response.map(spanKey))];
  const free = new Set(key.filter((mention) => !responseSpans.has(spanKey(mention))));
  const byHead = new Map<number, AnnotatedMention[]>();
  for (const mention of [...free].sort((a, b) => a.last - a.first - (b.last - b.first))) {
    const head = headOf(mention);
    for (let at = head ?? mention.first; at <= (head ?? mention.last); at++)
      byHead.set(at, [...(byHead.get(at) ?? []), mention]);
  }
  const matches = new Map<AnnotatedMention, AnnotatedMention>();
  for (const mention of response.filter((candidate) => !keySpans.has(spanKey(candidate)))) {
    const match = byHead.get(headOf(mention) ?? mention.last)?.find((candidate) => free.has(candidate));
    if (match && free.delete(match)) matches.set(mention, match);
  }
  return matches;
}
