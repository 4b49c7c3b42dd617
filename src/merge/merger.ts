import type { CorefEvent, EntityClass, SentenceEvent } from "../events.js";
import type { Mention, ScoredWindow } from "../inference/mentions.js";
import { sourceSlice, toldAsSource } from "../text/source.js";
import { inQuote, type Sentence, type Time } from "../text/types.js";
import { Announcer } from "./announcer.js";
import { Certainty } from "./certainty.js";
import type { Entity } from "./entity.js";
import { localEntities } from "./local.js";
import type { EntityMemory } from "./memory.js";
import type { Attribution, MergeStrategy } from "./strategy.js";

interface OpenQuote {
  readonly turn: number;
  readonly start: number;
  readonly time: Time | undefined;
  end: number;
  said: Attribution | undefined;
}

/** Has a strategy place each window's mentions, and tells the outcome as events. */
export class Merger {
  readonly #doc: string;
  readonly #memory: EntityMemory;
  readonly #strategy: MergeStrategy;
  readonly #announcer: Announcer;
  readonly #certainty: Certainty;
  #quote: OpenQuote | undefined;
  #sections = 0;
  #words = 0;

  constructor(doc: string, memory: EntityMemory, strategy: MergeStrategy, classes: readonly EntityClass[]) {
    this.#doc = doc;
    this.#memory = memory;
    this.#strategy = strategy;
    this.#certainty = new Certainty(memory);
    this.#announcer = new Announcer(doc, memory.language, classes);
  }

  async push(window: ScoredWindow): Promise<CorefEvent[]> {
    const locals = (): Mention[][] => localEntities([...window.repeated, ...window.mentions]);
    await this.#strategy.place({ window, locals });
    const events = this.#joins();
    const ids = new Map<Entity, number | undefined>();
    const idOf = (entity: Entity): number | undefined =>
      ids.get(entity) ?? ids.set(entity, this.#announcer.introduce(entity, events)).get(entity);
    let next = 0;
    for (const sentence of window.sentences) {
      if (sentence.section !== undefined) events.push(this.#section(sentence, sentence.section));
      const from = next;
      while (window.mentions[next]?.sentence === sentence) next++;
      const mentions = window.mentions.slice(from, next).map((mention) => ({ mention, score: this.#scoreOf(mention) }));
      for (const { mention, score } of mentions.sort(
        (a, b) => a.mention.first - b.mention.first || b.mention.last - a.mention.last,
      )) {
        const id = idOf(this.#memory.ownerAt(mention.position)!);
        if (id !== undefined) events.push(this.#mention(mention, id, score));
      }
      this.#followQuotes(sentence, window, events);
      const narrator = this.#strategy.narratorOf?.(sentence);
      events.push(this.#sentence(sentence, narrator && idOf(narrator)));
      this.#words += sentence.words;
    }

    this.#certainty.forgetBefore(window.horizon);
    const leaving = this.#memory.evict(window.horizon);
    for (const entity of leaving) this.#strategy.forget?.(entity);
    return [...events, ...this.#announcer.dismiss(leaving)];
  }

  async flush(): Promise<CorefEvent[]> {
    await this.#strategy.finish?.();
    const events = this.#joins();
    this.#closeQuote(events);
    return [
      ...events,
      ...this.#announcer.dismiss(this.#memory.all()),
      { type: "end", doc: this.#doc, words: this.#words },
    ];
  }

  #scoreOf(mention: Mention): number {
    const chained = this.#certainty.of(mention);
    return this.#strategy.certaintyOf?.(mention, chained) ?? chained;
  }

  #joins(): CorefEvent[] {
    return this.#memory.takeJoins().flatMap(({ from, into }) => this.#announcer.joined(from, into));
  }

  #mention({ sentence, first, last, head, kind }: Mention, entity: number, score: number): CorefEvent {
    const [opening, closing] = [sentence.tokens[first]!, sentence.tokens[last]!];
    return {
      type: "mention",
      doc: this.#doc,
      entity,
      start: opening.start,
      end: closing.end,
      text: sourceSlice(sentence, first, last),
      head: sentence.tokens[head]!.start,
      kind,
      sentence: sentence.index,
      score: rounded(score),
      ...timed(sentence),
    };
  }

  #section({ tokens, start, level }: Sentence, title: string): CorefEvent {
    return {
      type: "section",
      doc: this.#doc,
      section: ++this.#sections,
      title,
      start: tokens[0]?.start ?? start,
      ...(level && { level }),
    };
  }

  #sentence(sentence: Sentence, narrator: number | undefined): SentenceEvent {
    const { index, paragraph, start, speaker, addressee, columns } = sentence;
    return {
      type: "sentence",
      doc: this.#doc,
      sentence: index,
      paragraph,
      start,
      ...toldAsSource(sentence),
      narrator,
      speaker,
      addressee,
      ...timed(sentence),
      columns,
    };
  }

  #followQuotes({ tokens, time }: Sentence, window: ScoredWindow, events: CorefEvent[]): void {
    for (const { turn, start, end, form } of tokens) {
      if (turn !== this.#quote?.turn) this.#closeQuote(events);
      if (!inQuote(turn)) continue;
      const quote = (this.#quote ??= { turn, start, end, time, said: undefined });
      if (quote.start === start || start === tokens[0]!.start || form === '"')
        quote.said = this.#attributionOf(turn, window) ?? quote.said;
      quote.end = end;
      if (form === '"' && quote.start !== start) this.#closeQuote(events);
    }
  }

  #attributionOf(turn: number, window: ScoredWindow): Attribution | undefined {
    if (this.#strategy.attributionOf) return this.#strategy.attributionOf(turn);
    const links = window.passages.filter((passage) => passage.turn === turn).flatMap((passage) => passage.links);
    const [best] = links.sort((a, b) => b.score - a.score);
    const speaker = best && this.#memory.ownerAt(best.position);
    return speaker && { speaker, score: best!.score };
  }

  #closeQuote(events: CorefEvent[]): void {
    if (!this.#quote) return;
    const { start, end, said } = this.#quote;
    const [speaking, addressed] = [said?.speaker.current, said?.addressee?.current];
    if (speaking) speaking.quotes++;
    const idOf = (entity: Entity | undefined): number | null =>
      (entity && this.#announcer.introduce(entity, events)) ?? null;
    const speaker = idOf(speaking);
    const addressee = addressed === speaking ? null : idOf(addressed);
    const score = speaker === null ? 0 : rounded(said!.score);
    events.push({ type: "quote", doc: this.#doc, start, end, speaker, score, addressee, ...timed(this.#quote) });
    this.#quote = undefined;
  }
}

function rounded(score: number): number {
  return Math.min(Math.round(score * 100) / 100, 1);
}

function timed({ time }: { readonly time?: Time | undefined }): { time?: Time } {
  return time === undefined ? {} : { time };
}
