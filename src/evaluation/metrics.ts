import { bestAlignment } from "./alignment.js";

/** Entities as lists of mention keys. No key occurs twice. */
export type Clusters = readonly (readonly string[])[];

export const METRICS = ["muc", "bcub", "ceafm", "ceafe", "lea"] as const;
export type Metric = (typeof METRICS)[number];

type Ratio = [numerator: number, denominator: number];
/** What one document adds to each metric. */
export type Counts = Record<Metric, { recall: Ratio; precision: Ratio }>;

export interface Score {
  readonly recall: number;
  readonly precision: number;
  readonly f1: number;
}

/** In percent. */
export type Scores = Record<Metric | "conll", Score>;

/** For each of `these`, how many mentions it shares with each of `those` that it touches. */
function overlaps(these: Clusters, those: Clusters): Map<number, number>[] {
  const owners = new Map(those.flatMap((cluster, i) => cluster.map((mention) => [mention, i] as const)));
  return these.map((cluster) => {
    const shared = new Map<number, number>();
    for (const owner of cluster.map((mention) => owners.get(mention)))
      if (owner !== undefined) shared.set(owner, (shared.get(owner) ?? 0) + 1);
    return shared;
  });
}

function sum<T>(items: Iterable<T>, value: (item: T, index: number) => number): number {
  return [...items].reduce((total, item, i) => total + value(item, i), 0);
}

/** The recall of the metrics whose precision is the same with key and response exchanged. */
function recalls(key: Clusters, response: Clusters): Record<"muc" | "bcub" | "lea", Ratio> {
  const rows = overlaps(key, response);
  const mentions = sum(key, ({ length }) => length);
  const lea = (row: Map<number, number>, i: number): number => {
    const size = key[i]!.length;
    return size === 1
      ? sum(row.keys(), (j) => Number(response[j]!.length === 1))
      : sum(row.values(), (n) => n * (n - 1)) / (size - 1);
  };
  return {
    muc: [sum(rows, (row) => sum(row.values(), (n) => n - 1)), mentions - key.length],
    bcub: [sum(rows, (row, i) => sum(row.values(), (n) => n * n) / key[i]!.length), mentions],
    lea: [sum(rows, lea), mentions],
  };
}

export function count(key: Clusters, response: Clusters): Counts {
  const [recall, precision] = [recalls(key, response), recalls(response, key)];
  const shared = overlaps(key, response).flatMap((row, i) => [...row].map(([j, weight]) => ({ i, j, weight })));
  const mentions = bestAlignment(shared);
  const entities = bestAlignment(
    shared.map(({ i, j, weight }) => ({ i, j, weight: (2 * weight) / (key[i]!.length + response[j]!.length) })),
  );
  return {
    muc: { recall: recall.muc, precision: precision.muc },
    bcub: { recall: recall.bcub, precision: precision.bcub },
    ceafm: { recall: [mentions, recall.bcub[1]], precision: [mentions, precision.bcub[1]] },
    ceafe: { recall: [entities, key.length], precision: [entities, response.length] },
    lea: { recall: recall.lea, precision: precision.lea },
  };
}

/** Sums over documents before it divides, as the CoNLL-2012 scorer does. */
export function scoresOf(documents: readonly Counts[]): Scores {
  const percent = (ratios: Ratio[]): number =>
    (100 * sum(ratios, (ratio) => ratio[0])) / (sum(ratios, (ratio) => ratio[1]) || 1);
  const scoreOf = (metric: Metric): Score => {
    const recall = percent(documents.map((counts) => counts[metric].recall));
    const precision = percent(documents.map((counts) => counts[metric].precision));
    return { recall, precision, f1: (2 * recall * precision) / (recall + precision || 1) };
  };
  const scores = Object.fromEntries(METRICS.map((metric) => [metric, scoreOf(metric)])) as Record<Metric, Score>;
  const mean = (part: keyof Score): number => (scores.muc[part] + scores.bcub[part] + scores.ceafe[part]) / 3;
  return { ...scores, conll: { recall: mean("recall"), precision: mean("precision"), f1: mean("f1") } };
}
