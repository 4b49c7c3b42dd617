/** Some text that a page draws in one go, as PDF.js gives it. */
export interface TextRun {
  readonly str: string;
  readonly transform: readonly number[];
  readonly width: number;
}

/** Places are in points, and `y` grows up the page. */
export interface PrintedLine {
  text: string;
  left: number;
  right: number;
  y: number;
  /** The font size of most of it. */
  size: number;
}

interface Placed extends PrintedLine {
  /** Which way it is written, in degrees. */
  readonly angle: number;
}

/** In font sizes: a gap that is a space, and how far a run may be above or below its line. */
const SPACE = 0.15;
const SAME_LINE = 0.6;
/** TeX draws an accent by itself, before its letter. */
const ACCENTS: Readonly<Record<string, string>> = { "¨": "\u0308", "´": "\u0301", ˆ: "\u0302", "˜": "\u0303" };

/** A page's lines in the order that it draws them. Text at another angle, such as a stamp in the margin, is left out. */
export function linesOf(runs: readonly TextRun[]): PrintedLine[] {
  const placed = runs.filter(({ str }) => str !== "").map(place);
  const angle = commonest(placed, (run) => run.angle);
  const lines: Placed[][] = [];
  for (const run of placed.filter((own) => own.angle === angle)) {
    const last = lines.at(-1)?.at(-1);
    if (last && Math.abs(run.y - last.y) < SAME_LINE * Math.max(run.size, last.size)) lines.at(-1)!.push(run);
    else if (run.text.trim() !== "") lines.push([run]);
  }
  return lines.map(joined).filter(({ text }) => text !== "");
}

function place({ str, transform: [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0], width }: TextRun): Placed {
  const turn = Math.atan2(b, a);
  const left = x * Math.cos(turn) + y * Math.sin(turn);
  const size = Math.round(Math.hypot(c, d) * 10) / 10;
  return {
    text: str,
    left,
    right: left + width,
    y: y * Math.cos(turn) - x * Math.sin(turn),
    size,
    angle: Math.round(turn / 0.2),
  };
}

function joined(runs: readonly Placed[]): PrintedLine {
  const size = commonest(runs, (run) => run.size);
  const { y } = runs.find((run) => run.size === size)!;
  let [text, right] = ["", runs[0]!.left];
  for (const run of runs) {
    const isNoteMark = run.size < size && run.y > y + SPACE * size && /^[\d,*†‡]+ ?$/.test(run.text);
    text += (run.left - right > SPACE * size ? " " : "") + (isNoteMark ? run.text.replace(/\S+/, "") : run.text);
    right = run.right;
  }
  text = text
    .replace(/([¨´ˆ˜]) ?([aeiouAEIOUn])/g, (whole, accent: string, letter: string) =>
      letter === "n" && accent !== "˜" ? whole : letter + ACCENTS[accent]!,
    )
    .replace(/\s+/g, " ")
    .replace(/\p{Cc}/gu, "\ufffd");
  return { text: text.normalize().trim(), left: runs[0]!.left, right, y, size };
}

/** The value that most characters have. */
export function commonest<Item extends { readonly text: string }>(
  items: readonly Item[],
  valueOf: (item: Item, index: number) => number,
  counts = new Map<number, number>(),
): number {
  items.forEach((item, i) => counts.set(valueOf(item, i), (counts.get(valueOf(item, i)) ?? 0) + item.text.length));
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, -1])[0];
}
