import type { Document } from "./corpus.js";

/** The words from `from` up to `to`, with the mentions and quotes that lie inside. */
function partOf(document: Document, from: number, to: number): Document {
  const inside = ({ first, last }: { first: number; last: number }): boolean => first >= from && last < to;
  const back = (at: number | undefined): number | undefined => (at === undefined || at < from ? undefined : at - from);
  return {
    ...document,
    words: document.words.slice(from, to),
    quotes: document.quotes.filter(inside).map((q) => ({ ...q, first: q.first - from, last: q.last - from })),
    mentions: document.mentions.filter(inside).map((m) => ({
      ...m,
      first: m.first - from,
      last: m.last - from,
      head: m.head - from,
      phrase: m.phrase && { first: back(m.phrase.first), last: back(m.phrase.last) },
    })),
  };
}

/** Cuts a document at sentence starts into parts of about `longest` words or fewer. `shrink` varies the places. */
export function partsOf(document: Document, longest: number, shrink = (): number => 1): Document[] {
  const { words } = document;
  const parts: Document[] = [];
  for (let from = 0; from < words.length;) {
    const left = words.length - from;
    let to = left <= longest ? words.length : from + Math.ceil((left / Math.ceil(left / longest)) * shrink());
    while (to < words.length && !words[to]!.opens) to++;
    parts.push(partOf(document, from, to));
    from = to;
  }
  return parts;
}
