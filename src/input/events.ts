import type { Duplex } from "node:stream";
import split2 from "split2";
import * as v from "valibot";
import { checkCast } from "../cast.js";
import { CorefError } from "../errors.js";
import { ENTITY_CLASSES, MENTION_KINDS, type CorefEvent, type MentionEvent } from "../events.js";
import { LANGUAGE_CODES } from "../language/language.js";
import type { Settings } from "../options.js";
import { transformOf } from "../streams.js";
import { entityKey } from "../text/key.js";
import { OFFSET_UNITS } from "../text/offsets.js";
import { Decoder } from "./decoder.js";
import { MAX_RECORD_LENGTH } from "./records.js";

const [text, count] = [v.string(), v.pipe(v.number(), v.integer(), v.minValue(0))];
const kind = v.picklist(MENTION_KINDS);
const span = { start: count, end: count };
const entity = { entity: count, name: text, class: v.picklist(ENTITY_CLASSES), kind };
const problem = v.object({ code: text, message: text });
const Final = v.object({ ...entity, aliases: v.array(text), mentions: count, quotes: count });

/** What the formats rely on in each type of event. Other fields, and other types, pass as they are. */
const SHAPES = new Map<string, v.GenericSchema>(
  Object.entries({
    document: v.object({ lang: v.picklist(LANGUAGE_CODES), offsets: v.picklist(OFFSET_UNITS) }),
    section: v.object({ section: count, title: text, start: count }),
    entity: v.object({ ...entity, final: v.boolean() }),
    mention: v.object({ ...span, entity: count, text, head: count, kind, sentence: count, score: v.number() }),
    quote: v.object({ ...span, speaker: v.nullable(count) }),
    merge: v.object({ from: count, into: count }),
    sentence: v.object({
      sentence: count,
      paragraph: count,
      start: count,
      text,
      tokens: v.array(v.object({ ...span, from: count, to: count })),
    }),
    end: v.object({ words: count }),
    error: problem,
    warning: problem,
  }),
);
const Event = v.object({ type: text, doc: text });

/** The stages from the bytes of saved events to events. No model runs. */
export function savedEventStages({ doc, encoding }: Settings): Duplex[] {
  const decoder = new Decoder(doc, encoding);
  let length = 0;
  const decode = (chunk?: Uint8Array | string): string[] => {
    const decoded = decoder.decode(chunk);
    length = decoded.includes("\n") ? 0 : length + decoded.length;
    if (length > MAX_RECORD_LENGTH) throw new CorefError("ERR_LIMIT", `${doc} has a line too long to be an event.`);
    return decoded === "" ? [] : [decoded];
  };
  return [
    transformOf({ push: decode, flush: decode }, { decodeStrings: false }),
    split2(/\r\n?|\n/),
    transformOf(new SavedEvents(doc)),
  ];
}

/** Reads one event a line, and checks that they keep the promises that the formats depend on. */
export class SavedEvents {
  readonly #name: string;
  #line = 0;
  #inDocument = false;
  /** The entities that have been announced, and have had no last word. */
  readonly #open = new Set<number>();
  /** Those of the latest sentence. */
  #mentions: MentionEvent[] = [];
  /** How many with tokens the document has had. Events saved without their text have none. */
  #sentences = 0;

  constructor(name: string) {
    this.#name = name;
  }

  push(line: string): CorefEvent[] {
    this.#line++;
    if (line.trim() === "") return [];
    const event = this.#parse(line);
    if (event.type === "error") return [event];
    if (this.#inDocument === (event.type === "document"))
      this.#refuse(this.#inDocument ? "starts a document before the last has ended" : "is outside any document");
    this.#inDocument = event.type !== "end";
    this.#follow(event);
    if (event.type === "corrections") return [{ ...event, characters: checkCast(event.characters, this.#name) }];
    // Events that an earlier release saved lack these fields.
    if (event.type === "quote") return [{ ...event, score: event.score ?? 0, addressee: event.addressee ?? null }];
    if (event.type === "entity")
      return [{ ...event, key: event.key ?? (event.kind === "name" ? entityKey(event.name) : null) }];
    return [event];
  }

  flush(): CorefEvent[] {
    if (this.#inDocument) throw new CorefError("ERR_SYNTAX", `${this.#name} is cut off: it has no "end" event.`);
    return [];
  }

  #parse(line: string): CorefEvent {
    let event: unknown;
    try {
      event = JSON.parse(line);
    } catch {
      this.#refuse("is not valid JSON");
    }
    if (!v.is(Event, event)) this.#refuse("is not an event, as --format events writes them");
    const shape = "final" in event && event.final === true ? Final : SHAPES.get(event.type);
    const issue = shape && v.safeParse(shape, event, { abortEarly: true }).issues?.[0];
    if (issue) this.#refuse(`needs a valid "${v.getDotPath(issue)}" in its ${event.type} event`);
    return event as CorefEvent;
  }

  #follow(event: CorefEvent): void {
    const need = (...ids: (number | null | undefined)[]): void => {
      const unknown = ids.find((id) => typeof id === "number" && !this.#open.has(id));
      if (unknown !== undefined) this.#refuse(`names entity ${unknown}, which no event has announced`);
    };
    if (event.type === "entity") this.#open[event.final ? "delete" : "add"](event.entity);
    else if (event.type === "quote") need(event.speaker, event.addressee);
    else if (event.type === "merge") {
      need(event.from);
      this.#open.delete(event.from);
      need(event.into);
    } else if (event.type === "mention") {
      need(event.entity);
      if (this.#mentions[0]?.sentence !== event.sentence) this.#mentions = [];
      this.#mentions.push(event);
    } else if (event.type === "sentence") {
      const isOnTokens = ({ start, end }: MentionEvent): boolean =>
        event.tokens.some((token) => token.start === start) && event.tokens.some((token) => token.end === end);
      if (event.sentence !== this.#sentences)
        this.#refuse(`is not sentence ${this.#sentences}, which should come next`);
      if (event.tokens.length > 0) this.#sentences++;
      if (!this.#mentions.splice(0).every(isOnTokens)) this.#refuse("is not the sentence of the mentions before it");
    } else if (event.type === "end") {
      if (this.#mentions.splice(0).length > 0 && this.#sentences > 0)
        this.#refuse("ends a document that lacks its last sentence");
      this.#sentences = 0;
      if (this.#open.size > 0) this.#refuse("ends a document in which some entities have no final event");
    }
  }

  #refuse(problem: string): never {
    throw new CorefError("ERR_SYNTAX", `${this.#name}, line ${this.#line}, ${problem}.`);
  }
}
