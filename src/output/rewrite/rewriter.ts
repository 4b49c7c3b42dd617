import type { CorefEvent, SentenceEvent } from "../../events.js";
import type { Change } from "../../language/grammar.js";
import { escapeAt } from "../../text/markup.js";
import { measureFor, type Measure } from "../../text/offsets.js";
import type { FormatOptions } from "../format.js";
import { applied, overlaps, type Rewritten } from "./edits.js";
import { Planner, type Plan, type Planned } from "./planner.js";

export type { Edit, Rewritten } from "./edits.js";
export { DEFAULT_MIN_SCORE } from "./planner.js";

/** Gives the source back, sentence by sentence, with mentions replaced by what each entity is called at that point. */
export class Rewriter {
  readonly #options: FormatOptions;
  #planner: Planner | undefined;
  #measure: Measure = (text) => text.length;
  #written = 0;

  constructor(options: FormatOptions = {}) {
    this.#options = options;
  }

  push(event: CorefEvent): Rewritten[] {
    if (event.type !== "document") {
      const plan = this.#planner?.push(event);
      return plan ? [this.#rewrite(plan)] : [];
    }
    this.#planner = new Planner(event, this.#options.replace === "all", this.#options.minScore);
    this.#measure = measureFor(event.offsets, "utf-8");
    this.#written = event.bom && event.offsets === "byte" ? this.#measure("\ufeff") : 0;
    return event.bom ? [{ text: "\ufeff", edits: [] }] : [];
  }

  #rewrite({ sentence, mentions }: Plan): Rewritten {
    const chosen: Planned[] = [];
    for (const planned of mentions) {
      if (planned.changes.some((change) => crossesMarkup(sentence, change)) || overlaps(planned, chosen)) continue;
      const changes = planned.changes.map((change) => ({
        ...change,
        text: escapeAt(sentence, change.first, change.text),
      }));
      if (changes.length > 0) chosen.push({ ...planned, changes });
    }
    const excerpt = { sentence, from: 0, to: sentence.text.length, resolvedStart: this.#written };
    const rewritten = applied(excerpt, chosen, this.#measure);
    this.#written += this.#measure(rewritten.text);
    return rewritten;
  }
}

function crossesMarkup({ text, tokens }: SentenceEvent, { first, last }: Change): boolean {
  return tokens.slice(first, last).some(({ to }, i) => /\S/.test(text.slice(to, tokens[first + i + 1]!.from)));
}
