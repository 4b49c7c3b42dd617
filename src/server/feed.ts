import * as v from "valibot";
import { CorefError } from "../errors.js";
import type { DoneEvent, ErrorEvent } from "../events.js";
import { Label, Turn, turnItem } from "../input/turns.js";
import type { Text } from "../items.js";
import { checkCast, type CastItem } from "../cast.js";
import type { Measure } from "../text/offsets.js";

const Message = v.variant("type", [
  v.object({ ...Turn.entries, type: v.literal("text"), id: Label, final: v.optional(v.boolean(), true) }),
  v.object({ type: v.literal("cast"), characters: v.optional(v.unknown()) }),
  v.object({ type: v.literal("end") }),
]);

/** A recogniser's guess at what is being said. It passes through the pipeline, but is no part of the document. */
export interface Guess {
  readonly type: "interim";
  readonly item: Text;
  readonly done: DoneEvent;
  /** Set once a later guess with its id has come. */
  isStale: boolean;
  /** Aborted once the final result with its id has come. */
  readonly settled: AbortController;
}

export type FeedItem = Text | Guess | CastItem | DoneEvent | ErrorEvent | { readonly type: "end" };

/** More ids than this with no final result are forgotten, the oldest first. */
const MAX_OPEN_IDS = 64;

/** Turns a connection's frames into one document. A frame that does not end in white space gets one character of it. */
export class Feed {
  readonly #doc: string;
  readonly #measure: Measure;
  readonly #isJson: boolean;
  /** The latest guess for each id. */
  readonly #guesses = new Map<DoneEvent["id"], Guess>();
  #offset = 0;

  constructor(doc: string, measure: Measure, isJson: boolean) {
    this.#doc = doc;
    this.#measure = measure;
    this.#isJson = isJson;
  }

  push(frame: string): FeedItem[] {
    if (!this.#isJson) return [{ type: "text", text: /\S$/.test(frame.slice(-1)) ? `${frame} ` : frame }];
    try {
      const message = v.parse(Message, JSON.parse(frame));
      if (message.type === "end") return [message];
      if (message.type === "cast") return [{ type: "cast", characters: checkCast(message.characters, "characters") }];
      const item = turnItem(message, /\S$/.test(message.text.slice(-1)) ? "\n" : "");
      const done: DoneEvent = { type: "done", doc: this.#doc, id: message.id ?? null, start: this.#offset };
      const earlier = this.#guesses.get(done.id);
      this.#guesses.delete(done.id);
      if (!message.final) return [this.#guess(item, done, earlier)];
      earlier?.settled.abort();
      this.#offset += this.#measure(item.text);
      return [item, done];
    } catch (error) {
      const expected = 'Expected {"type":"text","text":…}, {"type":"cast","characters":[…]} or {"type":"end"}.';
      const { code, message } = error instanceof CorefError ? error : new CorefError("ERR_SYNTAX", expected);
      return [{ type: "error", doc: this.#doc, code, message }];
    }
  }

  #guess(item: Text, done: DoneEvent, earlier: Guess | undefined): Guess {
    if (earlier) earlier.isStale = true;
    const settled = earlier?.settled ?? new AbortController();
    const guess: Guess = { type: "interim", item, done: { ...done, final: false }, isStale: false, settled };
    const [oldest] = this.#guesses.set(done.id, guess).keys();
    if (this.#guesses.size > MAX_OPEN_IDS) this.#guesses.delete(oldest!);
    return guess;
  }
}
