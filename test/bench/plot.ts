/** From the second paper, on its own split of LitBank, at 1, 2, 4 and 8 splits. */
const PUBLISHED = {
  "paper: hierarchical, trained": [78.45, 77.3, 75.8, 75.13],
  "paper: no merge": [78.45, 70.27, 60.54, 52.75],
};
const DRAWN = ["anchored", "hierarchical, trained", "neural, mean", "string", "none"];
const COLOURS = ["#c2410c", "#1d4ed8", "#15803d", "#a21caf", "#52525b", "#1d4ed8", "#52525b"];
const [LOWEST, HIGHEST] = [45, 80];

/** CoNLL F1 against the number of splits, as SVG. */
export function plot(splits: readonly number[], measured: Record<string, number[]>): string {
  const x = (i: number): number => 60 + i * 120;
  const y = (score: number): number => Math.round(300 - ((score - LOWEST) / (HIGHEST - LOWEST)) * 270);
  const grid = [50, 60, 70, 80].map(
    (score) => `<path d="M60 ${y(score)}H420" stroke="#e4e4e7"/><text x="34" y="${y(score) + 4}">${score}</text>`,
  );
  const ticks = splits.map((count, i) => `<text x="${x(i) - 4}" y="320">${count}</text>`);
  const series = [...DRAWN.map((name) => [name, measured[name]!] as const), ...Object.entries(PUBLISHED)].map(
    ([name, scores], i) => {
      const style = `fill="none" stroke="${COLOURS[i]}" stroke-width="2"${name in PUBLISHED ? ' stroke-dasharray="5 4"' : ""}`;
      const line = scores.map((score, at) => `${x(at)} ${y(score)}`).join("L");
      return `<path d="M${line}M445 ${40 + i * 24}h28" ${style}/><text x="480" y="${44 + i * 24}">${name}</text>`;
    },
  );
  const labels =
    '<text x="20" y="16">CoNLL F1 without singletons, LitBank test</text><text x="190" y="340">splits of a document</text>';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 350" font-family="sans-serif" font-size="13"><rect width="680" height="350" fill="#fff"/>\n${[...grid, ...ticks, ...series, labels].join("\n")}\n</svg>\n`;
}
