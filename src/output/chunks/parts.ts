import type { Measure } from "../../text/offsets.js";
import type { Plan } from "../rewrite/planner.js";

/** A sentence, or some of it, by indices into its text as read. */
export interface Part {
  readonly plan: Plan;
  readonly from: number;
  readonly to: number;
  readonly opensParagraph: boolean;
  readonly isHeading: boolean;
}

export function textOf({ plan, from, to }: Part): string {
  return plan.read.text.slice(from, to);
}

export function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/**
 * Cuts off at most so many words: in the later half of them at a line end or a mark, if there is one, and not inside a
 * name if that can be helped.
 */
export function split(part: Part, words: number): [Part, Part] {
  const { read, mentions } = part.plan;
  const text = textOf(part);
  const ends: number[] = [];
  for (const match of text.matchAll(/\S+/g)) if (ends.push(match.index + match[0].length) >= words) break;
  const isInName = (end: number): boolean =>
    mentions.some(
      ({ mention: { kind, first, last } }) =>
        kind === "name" && read.tokens[first]!.from < part.from + end && part.from + end < read.tokens[last]!.to,
    );
  const later = ends.slice(ends.length >> 1).filter((end) => !isInName(end));
  const isCode = !read.tokens.some(({ from }) => part.from <= from && from < part.to);
  const isBreak = (end: number): boolean => (isCode ? /[\r\n]/.test(text[end] ?? "") : /[,;:—]/.test(text[end - 1]!));
  const cut = part.from + (later.findLast(isBreak) ?? later.at(-1) ?? ends.at(-1)!);
  return [
    { ...part, to: cut },
    { ...part, from: cut, opensParagraph: false },
  ];
}

/** The offset in the source of the start, or the end, of a word in a sentence as read. */
export function offsetOf({ sentence, read }: Plan, index: number, side: "start" | "end", measure: Measure): number {
  const at = read.tokens.findLastIndex(({ from }) => (side === "start" ? from <= index : from < index));
  const token = read.tokens[at];
  if (token && index <= token.to && (side === "end" || index < token.to)) return token[side];
  const [anchor, raw] = [token?.end ?? sentence.start, sentence.tokens[at]?.to ?? 0];
  const gap = read.text.slice(token?.to ?? 0, read.tokens[at + 1]?.from);
  const wanted = index - (token?.to ?? 0);
  if (read === sentence) return anchor + measure(gap.slice(0, wanted));

  // Words that are no tokens, as in code, are found in the source in their order.
  const source = sentence.text.slice(raw, sentence.tokens[at + 1]?.from);
  let reached = 0;
  for (const { 0: word, index: from } of gap.matchAll(/\S+/g)) {
    const found = source.indexOf(word, reached);
    if (side === "start" && from >= wanted) return anchor + measure(source.slice(0, Math.max(found, reached)));
    if (found >= 0) reached = found + word.length;
    if (side === "end" && from + word.length >= wanted) break;
  }
  return anchor + measure(source.slice(0, reached));
}
