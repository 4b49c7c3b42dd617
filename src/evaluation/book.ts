import { text } from "node:stream/consumers";
import * as v from "valibot";
import { CorefError } from "../errors.js";
import { readBytes } from "../input/files.js";
import { mentionsInOrder, type Resolution, type ResolvedEntity, type ResolvedMention } from "../output/collector.js";
import { clustersOf } from "./matching.js";
import { count, type Counts } from "./metrics.js";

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
  readonly quotes: number;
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
  const characters = identify(matches);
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

/** The gold character that most of an entity's names belong to. The narrator needs no name. */
function identify(matches: readonly Match[]): Map<number, number> {
  const votes = new Map<number, Map<number, number>>();
  for (const { entity, mention, gold } of matches) {
    if (mention.kind !== "name" && !entity.narrator) continue;
    const tally = votes.get(entity.id) ?? new Map<number, number>();
    votes.set(entity.id, tally.set(gold, (tally.get(gold) ?? 0) + 1));
  }
  return new Map([...votes].map(([id, tally]) => [id, [...tally].sort((a, b) => b[1] - a[1])[0]![0]]));
}
