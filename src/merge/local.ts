import type { Link, Linkable } from "../inference/mentions.js";

type Linked = Pick<Linkable, "position"> & { readonly links: readonly Link[] };

/** The link that a mention follows. `weight` is the probability of all its links into the same cluster. */
export interface Choice<M> {
  readonly mention: M;
  readonly antecedent: number;
  readonly weight: number;
}

/** The probability that a mention has no antecedent. */
export function novelty({ links }: Linked): number {
  return Math.max(
    0,
    links.reduce((rest, { score }) => rest - score, 1),
  );
}

/**
 * Each mention, in order, joins the cluster that holds most of its links' probability, unless it is likelier new.
 * `outside` gives the cluster of a mention before the window.
 */
export function chooseLinks<M extends Linked>(
  mentions: readonly M[],
  outside: (position: number) => object | undefined = () => undefined,
): Choice<M>[] {
  const clusters = new Map<number, object>();
  const choices: Choice<M>[] = [];
  for (const mention of mentions) {
    const sums = new Map<object, { weight: number; best: Link }>();
    for (const link of mention.links) {
      const cluster = clusters.get(link.position) ?? outside(link.position);
      if (!cluster) continue;
      const { weight, best } = sums.get(cluster) ?? { weight: 0, best: link };
      sums.set(cluster, { weight: weight + link.score, best: link.score > best.score ? link : best });
    }
    const [top] = [...sums].sort((a, b) => b[1].weight - a[1].weight);
    const linked = top !== undefined && top[1].weight > novelty(mention);
    clusters.set(mention.position, linked ? top[0] : mention);
    if (linked) choices.push({ mention, antecedent: top[1].best.position, weight: top[1].weight });
  }
  return choices;
}

/** The clusters that the links make within a window. */
export function localEntities<M extends Linked>(mentions: readonly M[]): M[][] {
  const antecedents = new Map(chooseLinks(mentions).map(({ mention, antecedent }) => [mention, antecedent]));
  const clusters = new Map<number, M[]>();
  for (const mention of mentions) {
    const cluster = clusters.get(antecedents.get(mention) ?? -1) ?? [];
    cluster.push(mention);
    clusters.set(mention.position, cluster);
  }
  return [...new Set(clusters.values())];
}

/** The summed probability of the links from some mentions into each entity. */
export function linkMass<Entity>(
  mentions: readonly Linked[],
  ownerAt: (position: number) => Entity | undefined,
): Map<Entity, number> {
  const masses = new Map<Entity, number>();
  for (const { links } of mentions) {
    for (const { position, score } of links) {
      const entity = ownerAt(position);
      if (entity) masses.set(entity, (masses.get(entity) ?? 0) + score);
    }
  }
  return masses;
}
