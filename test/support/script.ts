import { ENTITY_CLASSES, type CorefEvent } from "../../src/events.js";
import type { Mention, ScoredWindow } from "../../src/inference/mentions.js";
import { english } from "../../src/language/en/lexicon.js";
import { Collector } from "../../src/output/collector.js";
import { createFormat } from "../../src/output/formats.js";
import { EntityMemory } from "../../src/merge/memory.js";
import { Merger } from "../../src/merge/merger.js";
import { isCapitalised } from "../../src/text/forms.js";
import { inQuote } from "../../src/text/types.js";
import { wordingOf } from "../../src/text/wording.js";
import { segment, through } from "./text.js";

/**
 * Stands in for the model, so that the stages after it can be tested on known links.
 *
 * `{text|a}` is a mention that links to the last one with the id `a`. After the id may come a kind, a class, the
 * link's probability, and `says` for the speaker of its paragraph's quotes. `§` starts a new window.
 */
export function script(marked: string, language = english, reach = true): { text: string; windows: ScoredWindow[] } {
  let text = "";
  const [open, cuts, spans] = [[] as number[], [0], [] as { start: number; end: number; notes: string[] }[]];
  for (const [part, notes] of marked.matchAll(/\|([^{}|]*)\}|[^]/gu)) {
    if (part === "{") open.push(text.length);
    else if (part === "§") cuts.push(text.length);
    else if (notes === undefined) text += part;
    else spans.push({ start: open.pop()!, end: text.length, notes: notes.split(" ") });
  }
  const sentences = segment(text, language);
  const windowOf = (sentence) => cuts.findLastIndex((cut) => cut <= (sentence.tokens[0]?.start ?? sentence.start));

  const mentions = spans
    .map(({ start, end, notes }) => {
      const sentence = sentences.find(({ tokens }) => tokens.some((token) => token.start === start))!;
      const { tokens } = sentence;
      const [first, last] = [
        tokens.findIndex((token) => token.start === start),
        tokens.findIndex((token) => token.end === end),
      ];
      const turning = tokens.findIndex(
        ({ form }, at) => at > first && at < last && /^(?:and|und|who|,|\()$/.test(form),
      );
      const head = turning < 0 ? last : tokens[turning]!.form.endsWith("nd") ? turning : turning - 1;
      const group = first === last ? language.pronouns.get(tokens[head]!.form.toLowerCase()) : undefined;
      const kind = group ? "pronoun" : isCapitalised(tokens[head]!.form) && !notes.includes("noun") ? "name" : "noun";
      const type = ENTITY_CLASSES.find((name) => notes.includes(name)) ?? (group === "it" ? "other" : "person");
      const labels = Float32Array.from(["none", ...ENTITY_CLASSES], (name) => Number(name === type));
      const vector = Float32Array.from({ length: 256 }, (_, i) => Math.sin(i * (1 + notes[0]!.charCodeAt(0))));
      const wording = wordingOf(sentence, { first, last, head }, kind, language);
      return {
        sentence,
        first,
        last,
        head,
        ...wording,
        position: sentence.position + head,
        pronoun: group ?? "none",
        turn: tokens[head]!.turn,
        labels,
        vector,
        row: new Int32Array(11),
        links: [],
        notes,
      };
    })
    .sort((a, b) => a.position - b.position) as (Mention & { notes: string[] })[];

  const latest = new Map<string, Mention>();
  for (const mention of mentions) {
    const antecedent = latest.get(mention.notes[0]!);
    const score = Number(mention.notes.find((note) => note.startsWith("0.")) ?? 0.99);
    if (antecedent && (reach || windowOf(antecedent.sentence) === windowOf(mention.sentence)))
      mention.links = [{ position: antecedent.position, score }];
    latest.set(mention.notes[0]!, mention);
  }
  const windows = cuts.map((_, i): ScoredWindow => {
    const own = sentences.filter((sentence) => windowOf(sentence) === i);
    const quotes = new Map(
      own.flatMap((sentence) =>
        sentence.tokens.filter(({ turn }) => inQuote(turn)).map(({ turn }) => [turn, sentence] as const),
      ),
    );
    const passages = [...quotes].map(([turn, { paragraph, position }]) => {
      const tags = mentions.filter(({ notes, sentence }) => notes.includes("says") && sentence.paragraph === paragraph);
      return {
        turn,
        position,
        vector: new Float32Array(),
        row: new Int32Array(),
        links: tags.map((tag) => ({ position: tag.position, score: 0.99 })),
      };
    });
    return {
      type: "scored",
      sentences: own,
      mentions: mentions.filter(({ sentence }) => own.includes(sentence)),
      passages,
      repeated: [],
      horizon: 0,
    };
  });
  return { text, windows };
}

/** Believes every link. */
function obedient(memory) {
  return {
    place({ window }) {
      for (const mention of window.mentions) memory.place([mention], memory.ownerAt(mention.links[0]?.position));
    },
  };
}

export async function eventsOf(
  marked: string | ScoredWindow[],
  {
    strategy = obedient,
    language = english,
    reach = true,
    maxEntities = 4000,
    classes = ENTITY_CLASSES,
  } = {} as Record<string, never>,
): Promise<CorefEvent[]> {
  const memory = new EntityMemory(language, maxEntities);
  const merger = new Merger("doc", memory, strategy(memory), classes);
  const events: CorefEvent[] = [
    { type: "document", doc: "doc", lang: language.code, model: "script", offsets: "utf16" },
  ];
  for (const window of typeof marked === "string" ? script(marked, language, reach).windows : marked)
    events.push(...(await merger.push(window)));
  return [...events, ...(await merger.flush())];
}

export function collected(events) {
  return through(new Collector(), events)[0];
}

/** Each entity's mentions, as one string. */
export function clusters(events): string[] {
  return collected(events)
    .entities.filter(({ mentions }) => mentions.length > 0)
    .map(({ mentions }) => mentions.map(({ text }) => text).join(", "));
}

export function formatted(name, events, options = {}): string {
  return through(createFormat(name, options), events).join("");
}
