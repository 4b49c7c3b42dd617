/** Brings a text's gold to the mentions and quotes that the model found. */
import type { BookGold } from "../../../src/evaluation/book.js";
import { mentionsIn } from "../../../src/evaluation/corpus.js";
import type { Mention, ScoredWindow } from "../../../src/inference/mentions.js";
import type { AnnotatedDocument } from "../../../src/input/annotated.js";
import { Tally } from "../../../src/merge/tally.js";
import { inQuote } from "../../../src/text/types.js";
import type { Document } from "../prepare/corpus.js";

export interface Labels {
  /** Whether only some characters are marked, as in the novels. */
  readonly isPartial: boolean;
  /** Whether every mention is marked, whatever its class, as in GUM. */
  readonly marksThings: boolean;
  /** Gold entities, by a mention's position and by a quote's `turn`. */
  readonly mentions: ReadonlyMap<number, string>;
  readonly speakers: ReadonlyMap<number, string>;
}

export type QuotedDocument = AnnotatedDocument & Partial<Pick<Document, "quotes">>;

export function corpusLabels(document: QuotedDocument, windows: readonly ScoredWindow[]): Labels {
  const gold = mentionsIn(document).sort((a, b) => a.last - a.first - (b.last - b.first));
  const mentions = new Map<number, string>();
  for (const { position, sentence, first, last } of windows.flatMap((window) => window.mentions)) {
    const [from, to] = [sentence.position + first, sentence.position + last];
    const holding = gold.filter((span) => span.first <= position && position <= span.last);
    const isClose = (span: (typeof gold)[number]): boolean =>
      (span.first >= from && span.last <= to) || (span.last === to && to > from) || (span.first === from && to > from);
    const match = holding.find((span) => span.first === from && span.last === to) ?? holding.find(isClose);
    if (match) mentions.set(position, match.entity);
  }
  const tokens = windows.flatMap((window) => window.sentences.flatMap((sentence) => sentence.tokens));
  const speakers = new Map(document.quotes?.map(({ first, speaker }) => [tokens[first]!.turn, speaker]));
  return { isPartial: false, marksThings: document.sentences.some(({ tree }) => tree), mentions, speakers };
}

export function bookLabels(gold: BookGold, windows: readonly ScoredWindow[]): Labels {
  const all = windows.flatMap((window) => window.mentions);
  const spanOf = ({ sentence: { tokens }, first, last }: Mention): [number, number] => [
    tokens[first]!.start,
    tokens[last]!.end,
  ];
  // The gold makes an entity of its own of a name that it cannot tell apart, such as a surname with or without "Mr."
  const isLeftover = ({ name = "", mentions }: BookGold["entities"][number]): boolean => {
    const isOnlyName = !name.includes(" ") || mentions.every(([start, end]) => end - start === name.length);
    const holdsSurname = (other = ""): boolean => other.split(" ").includes(name.split(" ").at(-1)!);
    return (
      isOnlyName && gold.entities.some((other) => other.mentions.length > mentions.length && holdsSurname(other.name))
    );
  };
  const ends = new Map(
    gold.entities.flatMap((entity, i) =>
      isLeftover(entity)
        ? []
        : entity.mentions.map(([start, end]) => [end, { start, entity: entity.name ?? `${i}` }] as const),
    ),
  );
  const mentions = new Map<number, string>();
  const bearers = new Map<string, Tally>();
  for (const mention of all) {
    const [start, end] = spanOf(mention);
    const head = mention.sentence.tokens[mention.head]!;
    const match = [ends.get(head.end), ends.get(end)].find(
      (span) => span && span.start <= head.start && (span.start >= start || mention.first < mention.last),
    );
    if (!match) continue;
    mentions.set(mention.position, match.entity);
    if (mention.kind === "name")
      (bearers.get(mention.label) ?? bearers.set(mention.label, new Tally(4)).get(mention.label)!).add(match.entity);
  }
  // A name that is marked only here and there has the same bearer elsewhere.
  for (const { kind, label, position } of all) {
    const [first, second] = (kind === "name" && bearers.get(label)?.ranked()) || [];
    if (first && first[1] > 5 * (second?.[1] ?? 0) && !mentions.has(position)) mentions.set(position, first[0]);
  }

  const speakers = new Map<number, string>();
  const quotes = (gold.quotes ?? []).toSorted((a, b) => b.start - a.start);
  for (const { turn, start, end } of windows.flatMap((window) => window.sentences.flatMap(({ tokens }) => tokens))) {
    while (quotes.length > 0 && quotes.at(-1)!.end <= start) quotes.pop();
    if (inQuote(turn) && quotes.length > 0 && quotes.at(-1)!.start < end)
      speakers.set(turn, `${quotes.at(-1)!.speaker}`);
  }
  return { isPartial: true, marksThings: false, mentions, speakers };
}
