import type { CorefEvent, DocumentEvent, FinalEntityEvent, MentionEvent, QuoteEvent, SectionEvent } from "../events.js";
import { detach } from "../text/forms.js";
import { Merges } from "./merges.js";

type Body<Event> = Omit<Event, "type" | "doc">;

function bodyOf<Event extends CorefEvent>({ type: _type, doc: _doc, ...body }: Event): Body<Event> {
  return body;
}

export type ResolvedMention = Omit<Body<MentionEvent>, "entity">;

export interface ResolvedEntity extends Omit<Body<FinalEntityEvent>, "entity" | "mentions" | "final"> {
  readonly id: number;
  /** In text order. */
  readonly mentions: readonly ResolvedMention[];
}

/** A whole document's result, with all merges applied. */
export interface Resolution extends Omit<DocumentEvent, "type"> {
  readonly words: number;
  readonly entities: readonly ResolvedEntity[];
  readonly quotes: readonly Body<QuoteEvent>[];
  readonly sections: readonly Body<SectionEvent>[];
}

/** Gathers each document's events into a `Resolution`. It holds every mention until the document ends. */
export class Collector {
  #document: DocumentEvent | undefined;
  #merges = new Merges();
  #mentions: { entity: number; mention: ResolvedMention }[] = [];
  #entities: FinalEntityEvent[] = [];
  #quotes: Body<QuoteEvent>[] = [];
  #sections: Body<SectionEvent>[] = [];

  push(event: CorefEvent): Resolution[] {
    if (event.type === "document") this.#document = event;
    else if (event.type === "merge") this.#merges.add(event);
    else if (event.type === "entity" && event.final) this.#entities.push(event);
    else if (event.type === "quote") this.#quotes.push(bodyOf(event));
    else if (event.type === "section") this.#sections.push(bodyOf(event));
    else if (event.type === "mention") {
      const { entity, start, end, text, head, kind, sentence, score, time } = event;
      const mention = { start, end, text: text.length > 12 ? detach(text) : text, head, kind, sentence, score };
      this.#mentions.push({ entity, mention: time === undefined ? mention : { ...mention, time } });
    }
    return event.type === "end" ? [this.#finish(event.words)] : [];
  }

  #finish(words: number): Resolution {
    const merges = this.#merges;
    const lists = new Map(this.#entities.map(({ entity }) => [entity, [] as ResolvedMention[]]));
    for (const { entity, mention } of this.#mentions.splice(0)) lists.get(merges.resolve(entity))!.push(mention);
    const entities = this.#entities
      .splice(0)
      .map(({ entity: id, name, key, class: type, kind, aliases, pronouns, narrator, quotes }) => ({
        id,
        name,
        key,
        class: type,
        kind,
        aliases,
        pronouns,
        narrator,
        quotes,
        mentions: lists.get(id)!,
      }));
    const merged = (id: number | null = null): number | null => (id === null ? null : merges.resolve(id));
    const quotes = this.#quotes
      .splice(0)
      .map((quote) => ({ ...quote, speaker: merged(quote.speaker), addressee: merged(quote.addressee) }));
    const { type: _, ...document } = this.#document!;
    this.#merges = new Merges();
    return {
      ...document,
      words,
      entities: entities.sort((a, b) => a.id - b.id),
      quotes,
      sections: this.#sections.splice(0),
    };
  }
}

/** Every mention with its entity: in text order, and the outer of two nested ones first. */
export function mentionsInOrder({ entities }: Resolution): { entity: ResolvedEntity; mention: ResolvedMention }[] {
  const all = entities.flatMap((entity) => entity.mentions.map((mention) => ({ entity, mention })));
  return all.sort((a, b) => a.mention.start - b.mention.start || b.mention.end - a.mention.end);
}
