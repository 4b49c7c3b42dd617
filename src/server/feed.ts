import * as v from "valibot";
import { CorefError } from "../errors.js";
import type { DoneEvent, ErrorEvent } from "../events.js";
import { Label, Turn, turnItem } from "../input/records.js";
import type { Text } from "../items.js";
import { checkCast, type CastItem } from "../cast.js";
import type { Measure } from "../text/offsets.js";

const Message = v.variant("type", [
  v.object({ ...Turn.entries, type: v.literal("text"), id: Label }),
  v.object({ type: v.literal("cast"), characters: v.optional(v.unknown()) }),
  v.object({ type: v.literal("end") }),
]);

export type FeedItem = Text | CastItem | DoneEvent | ErrorEvent | { readonly type: "end" };

/** Turns a connection's frames into one document. A frame that does not end in white space gets one character of it. */
export class Feed {
  readonly #doc: string;
  readonly #measure: Measure;
  readonly #isJson: boolean;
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
      this.#offset += this.#measure(item.text);
      return [item, done];
    } catch (error) {
      const expected = 'Expected {"type":"text","text":…}, {"type":"cast","characters":[…]} or {"type":"end"}.';
      const { code, message } = error instanceof CorefError ? error : new CorefError("ERR_SYNTAX", expected);
      return [{ type: "error", doc: this.#doc, code, message }];
    }
  }
}
