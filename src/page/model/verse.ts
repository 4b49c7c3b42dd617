import type { Book } from "./book.js";

/** No one hard-wraps prose at a smaller width, or at a greater. */
const WRAPPED = { least: 50, most: 132 };
/** A line that would have held the next word within this share of the width was ended on purpose. */
const FULL = 0.85;
const SAMPLED_BLOCKS = 2000;

/** Tells the blocks whose lines matter, such as verse and addresses, from prose that is only wrapped. */
export function verseTest({ text, blocks }: Book): (block: string) => boolean {
  const lengths = blocks
    .slice(0, SAMPLED_BLOCKS)
    .flatMap(({ start, end }) => linesOf(text.slice(start, end)).slice(0, -1))
    .map(({ length }) => length)
    .sort((a, b) => a - b);
  const usual = lengths[Math.floor(lengths.length * 0.9)] ?? 0;
  const width = usual >= WRAPPED.least && usual <= WRAPPED.most ? usual : Infinity;
  return (block) => {
    const lines = linesOf(block);
    const early = lines.slice(1).filter((next, i) => lines[i]!.length + /^\s*\S*/.exec(next)![0].length < width * FULL);
    const allCapitalised = lines.length >= 4 && lines.every((line) => /^\P{L}*\p{Lu}/u.test(line));
    return allCapitalised || (lines.length > 1 && early.length * 2 >= lines.length - 1);
  };
}

function linesOf(block: string): string[] {
  return block.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
}
