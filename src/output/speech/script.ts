import type { QuoteEvent } from "../../events.js";
import type { Format } from "../format.js";
import { isSpeech, Stretches, type Stretch } from "./stretches.js";
import { Voices, type Voice } from "./voices.js";

const NARRATOR = "Narrator";
const UNKNOWN = "Unknown";

/**
 * The text in order as lines of narration and speech, one JSON object a line. A line has the name that is known at that
 * point, so each document ends with a `voice` line for each entity that spoke.
 */
export function scriptFormat(): Format {
  const [voices, stretches] = [new Voices(), new Stretches(isSpeech)];
  // Noted as each quote and sentence comes, since an entity may leave memory before its line is written.
  const [speakers, narrators] = [new WeakMap<QuoteEvent, Voice | undefined>(), new Map<number, Voice | undefined>()];
  const heard = new Set<Voice>();
  const sections: { section: number; start: number }[] = [];
  let section = 0;

  const lineOf = ({ quote, sentence, label, start, end, text }: Stretch): object => {
    while ((sections[0]?.start ?? Infinity) <= start) section = sections.shift()!.section;
    for (const index of narrators.keys()) if (index < sentence.sentence) narrators.delete(index);
    const { doc, paragraph } = sentence;
    const voice = (quote ? speakers.get(quote) : label === undefined ? narrators.get(sentence.sentence) : undefined)
      ?.current;
    if (voice) heard.add(voice);
    return {
      type: quote || label !== undefined ? "speech" : "narration",
      voice: voice?.name ?? label ?? (quote ? UNKNOWN : NARRATOR),
      entity: voice?.entity ?? null,
      text,
      score: quote?.score,
      doc,
      section,
      paragraph,
      start,
      end,
    };
  };
  return {
    push(event) {
      voices.push(event);
      if (event.type === "document") section = sections.length = 0;
      else if (event.type === "section") sections.push(event);
      else if (event.type === "quote") speakers.set(event, voices.of(event.speaker));
      else if (event.type === "sentence") narrators.set(event.sentence, voices.of(event.narrator));
      const lines = stretches.push(event).map(lineOf);
      if (event.type === "end") {
        for (const { entity, current } of heard)
          lines.push({ type: "voice", voice: current.name, entity, pronouns: current.pronouns, doc: event.doc });
        heard.clear();
        narrators.clear();
      }
      return lines.map((line) => `${JSON.stringify(line)}\n`);
    },
  };
}
