import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Character } from "../cast.js";
import type { Engine } from "../engine.js";
import { CorefError } from "../errors.js";
import type { CorefEvent, DoneEvent, EntityClass, MentionEvent, SentenceEvent } from "../events.js";
import { CLOSE, type Text } from "../items.js";
import type { Settings } from "../options.js";
import { Collector, mentionsInOrder, type ResolvedEntity } from "../output/collector.js";
import type { Format } from "../output/format.js";
import { Voices, type Voice } from "../output/speech/voices.js";
import { resolution } from "../pipeline.js";
import { detach, fold } from "../text/forms.js";
import { measureFor } from "../text/offsets.js";
import type { Guess } from "./feed.js";

/** How much of the document a guess is read with. */
const CONTEXT = { tokens: 80, sentences: 40 };
const REMEMBERED_NAMES = 2000;

export interface InterimMention extends Pick<MentionEvent, "start" | "end" | "text" | "kind" | "score"> {
  /** Null for one that the document does not have yet. */
  readonly entity: number | null;
  readonly name: string;
  readonly class: EntityClass;
}

/** The provisional answer to a guess. It holds until the next message with its id. */
export interface InterimEvent extends Omit<DoneEvent, "type" | "final"> {
  readonly type: "interim";
  readonly mentions: readonly InterimMention[];
  /** For the `text` format: the guess with its pronouns replaced. */
  readonly resolved?: string | undefined;
}

interface Heard {
  readonly sentence: SentenceEvent;
  /** By where their heads start. */
  readonly mentions: ReadonlyMap<number, Voice | undefined>;
}

/**
 * The stage after the merge that answers guesses. The merge takes nothing back, so a guess is read as a short document
 * of its own, after the last few sentences. Their mentions say which of its entities are which of the real document's.
 */
export class InterimAnswers {
  readonly #engine: Engine;
  readonly #rewriter: (() => Format) | undefined;
  readonly #voices = new Voices();
  /** Who last had each name, the most recent last. */
  readonly #named = new Map<string, Voice | undefined>();
  readonly #heard: Heard[] = [];
  #settings: Settings;
  #cast: readonly Character[] = [];
  #mentions = new Map<number, Voice | undefined>();

  constructor(engine: Engine, settings: Settings, rewriter: (() => Format) | undefined) {
    this.#engine = engine;
    this.#settings = { ...settings, live: false };
    this.#rewriter = rewriter;
  }

  push(item: CorefEvent | Guess): CorefEvent[] | Promise<(InterimEvent | DoneEvent)[]> {
    if (item.type === "interim") return item.isStale || item.settled.signal.aborted ? [item.done] : this.#answer(item);
    this.#follow(item);
    return [item];
  }

  #follow(event: CorefEvent): void {
    this.#voices.push(event);
    if (event.type === "document") this.#settings = { ...this.#settings, lang: event.lang };
    else if (event.type === "corrections") this.#cast = [...this.#cast, ...event.characters];
    else if (event.type === "entity" && !event.final && event.kind === "name") this.#noteName(event.name, event.entity);
    else if (event.type === "mention") {
      this.#mentions.set(event.head, this.#voices.of(event.entity));
      if (event.kind === "name") this.#noteName(event.text, event.entity);
    } else if (event.type === "sentence") {
      this.#heard.push({ sentence: event, mentions: this.#mentions });
      this.#mentions = new Map();
      const tokensAfterFirst = (): number =>
        this.#heard.slice(1).reduce((sum, { sentence }) => sum + sentence.tokens.length, 0);
      while (tokensAfterFirst() >= CONTEXT.tokens || this.#heard.length > CONTEXT.sentences) this.#heard.shift();
    }
  }

  #noteName(name: string, entity: number): void {
    const key = detach(fold(name));
    this.#named.delete(key);
    const [oldest] = this.#named.set(key, this.#voices.of(entity)).keys();
    if (this.#named.size > REMEMBERED_NAMES) this.#named.delete(oldest!);
  }

  async #answer({ item, done, settled: { signal } }: Guess): Promise<(InterimEvent | DoneEvent)[]> {
    const context = this.#heard.map(({ sentence: { text, speaker } }): Text => ({
      type: "text",
      text,
      turn: { speaker },
    }));
    const boundary = measureFor(this.#settings.offsets, "utf-8")(context.map(({ text }) => text).join(""));
    const events = await this.#read([...context, item], signal).catch((error: unknown) => {
      // A few words may look like a third language. It is for a final result to say so.
      if (signal.aborted || (error instanceof CorefError && error.code === "ERR_LANGUAGE")) return [];
      throw error;
    });
    if (signal.aborted) return [done];

    const [collector, rewriter] = [new Collector(), this.#rewriter?.()];
    const mentions = events
      .flatMap((event) => collector.push(event))
      .flatMap(mentionsInOrder)
      .filter(({ mention }) => mention.start >= boundary)
      .map(({ entity, mention: { start, end, text, kind, score } }): InterimMention => {
        const [known, shift] = [this.#known(entity, boundary), done.start - boundary];
        const who = { entity: known?.entity ?? null, name: known?.name ?? entity.name, class: entity.class };
        return { start: start + shift, end: end + shift, text, kind, score, ...who };
      });
    const resolved =
      rewriter &&
      events
        .flatMap((event) => {
          const parts = [...rewriter.push(event)];
          return event.type === "sentence" && event.start >= boundary ? parts : [];
        })
        .join("");
    return [{ type: "interim", doc: done.doc, id: done.id, start: done.start, mentions, resolved }, done];
  }

  async #read(texts: readonly Text[], signal: AbortSignal): Promise<CorefEvent[]> {
    const words = fold(texts.map(({ text, turn }) => `${turn?.speaker} ${text}`).join(""));
    const cast = this.#cast
      .filter(({ name, aliases = [] }) => [name, ...aliases].some((label) => words.includes(fold(label))))
      .map(({ name, aliases, pronouns, class: type }) => ({ name, aliases, pronouns, class: type }));
    const source = Readable.from([{ type: "open", doc: this.#settings.doc }, ...texts, CLOSE]);
    const stages = resolution(this.#engine, { ...this.#settings, cast });
    const [events] = await Promise.all([stages.at(-1)!.toArray(), pipeline([source, ...stages], { signal })]);
    return events as CorefEvent[];
  }

  /** The document's entity that has this one's latest mention before the guess, or else its name. */
  #known({ mentions, name }: ResolvedEntity, boundary: number): Voice | undefined {
    const origin = this.#heard[0]?.sentence.start ?? 0;
    const shared = mentions
      .filter(({ start }) => start < boundary)
      .flatMap(({ head }) => this.#heard.flatMap((heard) => heard.mentions.get(origin + head) ?? []));
    const known = (shared.at(-1) ?? this.#named.get(fold(name)))?.current;
    return known && this.#voices.of(known.entity);
  }
}
