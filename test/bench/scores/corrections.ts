import { createReadStream, readFileSync } from "node:fs";
import { basename } from "node:path";
import { checkCast } from "../../../src/cast.js";
import type { Engine } from "../../../src/engine.js";
import { matchMentions, scoreBook, type BookGold } from "../../../src/evaluation/book.js";
import { scoresOf } from "../../../src/evaluation/metrics.js";
import type { CorefEvent } from "../../../src/events.js";
import { parseCast } from "../../../src/input/cast-file.js";
import { Book } from "../../../src/page/model/book.js";
import { correctionsOf, tableOf } from "../../../src/page/model/corrections-file.js";
import { StepMaker } from "../../../src/page/model/steps.js";
import { namesOf, Story, type Edit } from "../../../src/page/model/story.js";
import { fold } from "../../../src/text/forms.js";
import { pathsIn } from "../data.js";
import { report, sum } from "../sections.js";
import { withCache } from "./cache.js";
import { eventsOf, resolutionsOf } from "./resolve.js";

/** A main character has this share of a novel's gold mentions. */
const MAIN_SHARE = 0.03;

type Person = BookGold["entities"][number] & { name: string; aliases: string[]; gender: string };
type Gold = Omit<BookGold, "entities"> & { entities: Person[] };

/** What a reader who knows each character's names would do in the page's form: give them to the likeliest row. */
function editsFrom({ entities }: Gold, book: Book): Edit[] {
  const edits: Edit[] = [];
  const taken = new Set<number>();
  const text = fold(book.text).replace(/\s+/g, " ");
  const people = entities.toSorted((a, b) => b.mentions.length - a.mentions.length);
  for (const person of people) {
    const isOwn = (label: string): boolean =>
      !people.some((other) => other !== person && namesOf(other).map(fold).includes(fold(label)));
    const labels = namesOf(person).filter((label) => isOwn(label) && text.includes(fold(label)));
    if (labels.length === 0) continue;
    const story = new Story(book, edits);
    const keys = labels.map(fold);
    const free = story.cast.filter(({ id }) => !taken.has(id));
    const isKey = (name: string): boolean => keys.includes(fold(name));
    const row = free.find(({ name }) => isKey(name)) ?? free.find(({ aliases }) => aliases.some(isKey));
    const figure = row?.id ?? story.freeId;
    const pronouns = person.gender === "M" ? "he" : person.gender === "F" ? "she" : (row?.pronouns ?? null);
    taken.add(figure);
    edits.push({
      type: "describe",
      figure,
      as: { name: row?.name ?? labels[0]!, aliases: [...(row?.aliases ?? []), ...labels], pronouns },
    });
  }
  return edits;
}

/** The novel's B³ F1, and that of each character's own mentions. */
function scored(gold: Gold, events: CorefEvent[]): { whole: number; each: number[] } {
  const [resolved] = resolutionsOf(events);
  const matches = matchMentions(gold, resolved!);
  const each = gold.entities.map(({ mentions }, character) => {
    const own = matches.filter((match) => match.gold === character);
    const parts = [...new Set(own.map(({ entity }) => entity))].map((entity) => ({
      shared: own.filter((match) => match.entity === entity).length,
      size: matches.filter((match) => match.entity === entity).length,
    }));
    const precision = sum(parts.map(({ shared, size }) => shared ** 2 / size)) / (own.length || 1);
    const recall = sum(parts.map(({ shared }) => shared ** 2)) / (mentions.length || 1) ** 2;
    return (200 * precision * recall) / (precision + recall || 1);
  });
  return { whole: scoresOf([scoreBook(gold, resolved!).counts]).bcub.f1, each };
}

/** Each dev novel, before and after its cast is corrected from the gold aliases, by the page's edits and through its file. */
export async function correctionScores(engine: Engine): Promise<void> {
  const only = new RegExp(process.env["BOOKS"] ?? "");
  for (const path of pathsIn("books", "dev").filter(
    (file) => file.endsWith(".gold.json") && only.test(basename(file)),
  )) {
    const [gold, cached, maker] = [JSON.parse(readFileSync(path, "utf8")) as Gold, withCache(engine), new StepMaker()];
    const resolve = (table?: string): Promise<CorefEvent[]> =>
      eventsOf(cached, createReadStream(path.replace(".gold.json", ".txt")), {
        cast: table ? checkCast(parseCast(table.slice(1)), path) : [],
      });
    const events = await resolve();
    const book = new Book(events.flatMap((event) => maker.push(event)));
    const through = async (edits: Edit[], wholeCast: boolean): Promise<ReturnType<typeof scored>> =>
      scored(gold, await resolve(tableOf(correctionsOf(new Story(book, edits), wholeCast))));
    const [before, unedited, after] = [
      scored(gold, events),
      await through([], true),
      await through(editsFrom(gold, book), false),
    ];
    report(basename(path, ".gold.json"), {
      "B³": before.whole,
      "with its unedited cast": unedited.whole,
      corrected: after.whole,
    });
    const total = sum(gold.entities.map(({ mentions }) => mentions.length));
    for (const [i, { name, mentions }] of gold.entities.entries())
      if (mentions.length >= total * MAIN_SHARE)
        report(`  ${name}`, { "B³": before.each[i]!, corrected: after.each[i]! });
  }
}
