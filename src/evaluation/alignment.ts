import { munkres } from "munkres";

export interface Pair {
  readonly i: number;
  readonly j: number;
  readonly weight: number;
}

export function bestAlignment(pairs: readonly Pair[]): number {
  return alignedPairs(pairs).reduce((total, { weight }) => total + weight, 0);
}

/** The pairs of the greatest total weight that share no `i` and no `j`. A book is solved as many small problems. */
export function alignedPairs(pairs: readonly Pair[]): Pair[] {
  const aligned: Pair[] = [];
  for (const component of components(withoutDominated(withoutDominated(pairs, "i", "j"), "j", "i"))) {
    const [rows, columns] = (["i", "j"] as const).map(
      (side) => new Map([...new Set(component.map((pair) => pair[side]))].map((id, at) => [id, at])),
    );
    const costs = Array.from(rows!, () => new Float64Array(columns!.size));
    for (const { i, j, weight } of component) costs[rows!.get(i)!]![columns!.get(j)!] = -weight;
    const chosen = new Map(munkres(costs));
    for (const pair of component) if (chosen.get(rows!.get(pair.i)!) === columns!.get(pair.j)) aligned.push(pair);
  }
  return aligned;
}

function grouped(pairs: readonly Pair[], keyOf: (pair: Pair) => number): Map<number, Pair[]> {
  const groups = new Map<number, Pair[]>();
  for (const pair of pairs) (groups.get(keyOf(pair)) ?? groups.set(keyOf(pair), []).get(keyOf(pair))!).push(pair);
  return groups;
}

/** A partner that no one else wants is always available, so nothing lighter than it is worth keeping. */
function withoutDominated(pairs: readonly Pair[], side: "i" | "j", other: "i" | "j"): Pair[] {
  const suitors = grouped(pairs, (pair) => pair[other]);
  return [...grouped(pairs, (pair) => pair[side]).values()].flatMap((options) => {
    const sure = options
      .sort((a, b) => b.weight - a.weight)
      .findIndex((pair) => suitors.get(pair[other])!.length === 1);
    return sure < 0 ? options : options.slice(0, sure + 1);
  });
}

function components(pairs: readonly Pair[]): Pair[][] {
  const [byRow, byColumn] = [grouped(pairs, ({ i }) => i), grouped(pairs, ({ j }) => j)];
  const result: Pair[][] = [];
  for (const [start] of byRow) {
    const rows = new Set([start]);
    const component: Pair[] = [];
    for (const row of rows) {
      for (const pair of byRow.get(row) ?? []) {
        component.push(pair);
        for (const { i } of byColumn.get(pair.j) ?? []) rows.add(i);
        byColumn.delete(pair.j);
      }
      byRow.delete(row);
    }
    result.push(component);
  }
  return result;
}
