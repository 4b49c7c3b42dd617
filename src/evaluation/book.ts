import { text } from "node:stream/consumers";
import * as v from "valibot";
import { CorefError } from "../errors.js";
import { readBytes } from "../input/files.js";
import { mentionsInOrder, type Resolution, type ResolvedEntity, type ResolvedMention } from "../output/collector.js";
import { alignedPairs, type Pair } from "./alignment.js";
import { clustersOf } from "./matching.js";
import { count, type Counts } from "./metrics.js";

const MAIN_CHARACTER = { mentions: 20, f1: 0.8 };

const BookGold = v.object({
  entities: v.array(
    v.object({ name: v.optional(v.string()), mentions: v.array(v.strictTuple([v.number(), v.number()])) }),
  ),
  quotes: v.optional(
    v.array(v.object({ start: v.number(), end: v.number(), speaker: v.nullable(v.union([v.string(), v.number()])) })),
  ),
});

/** Some of a book's characters, with some of their mentions as UTF-16 offsets. */
export type BookGold = v.InferOutput<typeof BookGold>;

export interface BookResult {
  readonly counts: Counts;
  /** In percent: of the characters with 20 mentions, those whose entity matches them with an F1 of 80. */
  readonly characters: number;
  readonly quotes: number;
  /** The quotes that are given to their speaker's own entity. A fragment is wrong, as a second voice would be. */
  readonly speakersRight: number;
}

interface Match {
  readonly entity: ResolvedEntity;
  readonly mention: ResolvedMention;
  readonly gold: number;
  readonly key: string;
}

export async function readBookGold(path: string): Promise<BookGold> {
  const source = await text(readBytes(path));
  try {
    return v.parse(BookGold, JSON.parse(source));
  } catch {
    throw new CorefError(
      "ERR_EVAL",
      `${path} is not partial gold: expected {"entities": [{"mentions": [[start, end], …]}, …]}.`,
    );
  }
}

/** Response mentions that the gold lacks are dropped, and gold mentions that the response lacks are misses. */
export function scoreBook(gold: BookGold, resolved: Resolution): BookResult {
  const matches = matchMentions(gold, resolved);
  const key = gold.entities
    .map(({ mentions }) => [...new Set(mentions.map(String))])
    .filter(({ length }) => length > 0);
  const pairs = pairCharacters(gold, matches);
  const characters = new Map(pairs.map(({ i, j }) => [j, i]));
  const isMain = ({ mentions }: BookGold["entities"][number]): boolean => mentions.length >= MAIN_CHARACTER.mentions;
  const found = pairs.filter(({ i, weight }) => isMain(gold.entities[i]!) && weight >= MAIN_CHARACTER.f1);
  let at = 0;
  const right = (gold.quotes ?? [])
    .toSorted((a, b) => a.start - b.start)
    .filter(({ start, end, speaker }) => {
      while (at < resolved.quotes.length && resolved.quotes[at]!.end <= start) at++;
      const quote = resolved.quotes[at];
      const character =
        quote && quote.start < end && quote.speaker !== null ? characters.get(quote.speaker) : undefined;
      return character !== undefined && (speaker === character || speaker === gold.entities[character]!.name);
    });
  return {
    counts: count(
      key,
      clustersOf(matches, (match) => match.key),
    ),
    characters: (100 * found.length) / (gold.entities.filter(isMain).length || 1),
    quotes: gold.quotes?.length ?? 0,
    speakersRight: right.length,
  };
}

/** A gold mention takes the equal span, or else the smallest free one that holds it and shares an edge with it. */
export function matchMentions(gold: BookGold, resolved: Resolution): Match[] {
  const spans = new Map(
    gold.entities.flatMap(({ mentions }, i) =>
      mentions.map(([start, end]) => [`${start},${end}`, { start, end, gold: i }] as const),
    ),
  );
  const response = mentionsInOrder(resolved);
  const exact = new Map(response.map((found) => [`${found.mention.start},${found.mention.end}`, found]));
  const spare = new Set(response.filter(({ mention }) => !spans.has(`${mention.start},${mention.end}`)));
  const byEdge = new Map<string, typeof response>();
  for (const found of spare)
    for (const edge of [`[${found.mention.start}`, `${found.mention.end}]`])
      byEdge.set(edge, [...(byEdge.get(edge) ?? []), found]);
  const length = ({ mention }: (typeof response)[number]): number => mention.end - mention.start;

  return [...spans]
    .sort(([, a], [, b]) => a.start - b.start || a.end - b.end)
    .flatMap(([key, { start, end, gold: character }]) => {
      const wider = [`[${start}`, `${end}]`]
        .flatMap((edge) => byEdge.get(edge) ?? [])
        .filter((found) => spare.has(found) && length(found) >= end - start);
      const found =
        exact.get(key) ?? wider.sort((a, b) => length(a) - length(b) || a.mention.start - b.mention.start)[0];
      if (found) spare.delete(found);
      return found ? [{ ...found, gold: character, key }] : [];
    });
}

/** Gives each gold character `i` at most one entity `j`, so that the F1 of their mentions sums to the most. */
function pairCharacters(gold: BookGold, matches: readonly Match[]): Pair[] {
  const shared = new Map<number, number[]>();
  for (const match of matches)
    (shared.get(match.entity.id) ?? shared.set(match.entity.id, []).get(match.entity.id)!).push(match.gold);
  const pairs = [...shared].flatMap(([j, golds]) =>
    [...new Set(golds)].map((i) => {
      const both = golds.filter((other) => other === i).length;
      return { i, j, weight: (2 * both) / (golds.length + gold.entities[i]!.mentions.length) };
    }),
  );
  return alignedPairs(pairs);
}
