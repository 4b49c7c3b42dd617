import type { QuoteEvent } from "../../events.js";
import { csvFormat } from "../csv.js";
import type { Format } from "../format.js";
import { Stretches } from "./stretches.js";
import { Voices, type Voice } from "./voices.js";

const HEADER = [
  "doc",
  "start",
  "end",
  "text",
  "speaker",
  "addressee",
  "pronouns",
  "score",
  "section",
  "section_title",
  "speaker_entity",
  "addressee_entity",
];

interface Spoken {
  readonly speaker: Voice | undefined;
  readonly addressee: Voice | undefined;
  text?: string;
}

/** A row for each quote, with merges applied and the names that people end with. */
export function quotesFormat(): Format {
  const [voices, stretches] = [new Voices(), new Stretches()];
  const quotes = new Map<QuoteEvent, Spoken>();
  let sections = [{ title: "", start: 0 }];
  return csvFormat(HEADER, function* (event) {
    voices.push(event);
    if (event.type === "section") sections.push(event);
    if (event.type === "quote")
      quotes.set(event, { speaker: voices.of(event.speaker), addressee: voices.of(event.addressee) });
    for (const { quote, text } of stretches.push(event)) if (quote) quotes.get(quote)!.text = text;
    if (event.type !== "end") return;

    let section = 0;
    for (const [{ doc, start, end, score = null }, spoken] of quotes) {
      const [speaker, addressee] = [spoken.speaker?.current, spoken.addressee?.current];
      while ((sections[section + 1]?.start ?? Infinity) <= start) section++;
      const people = [speaker?.name ?? null, addressee?.name ?? null, speaker?.pronouns ?? null];
      const ids = [speaker?.entity ?? null, addressee?.entity ?? null];
      yield [doc, start, end, spoken.text ?? "", ...people, score, section, sections[section]!.title, ...ids];
    }
    quotes.clear();
    sections = sections.slice(0, 1);
  });
}
