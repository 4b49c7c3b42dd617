import { CorefError } from "../errors.js";
import type { ErrorEvent } from "../events.js";
import type { Alignment, Close, Open, Pause } from "../items.js";
import { detectLanguage, isEnough, proseOf } from "../language/detect.js";
import { refuse, type Settings } from "../options.js";
import type { Line, RawSentence } from "../text/types.js";
import { modelName, type Model } from "./model.js";

/** Bound what is held of a document that opens with boilerplate or a table of numbers. */
const MAX_HELD_LINES = 100_000;
const MAX_HELD_LENGTH = 1 << 20;

export interface Opened extends Open {
  readonly model: Model;
}

type Item = Open | Alignment | Line | RawSentence | Pause | Close;

/** Holds a document's opening until its language is known, then gives it its model. */
export class ModelChooser {
  readonly #settings: Settings;
  readonly #load: (name: string) => Promise<Model>;
  #waiting: { open: Open; held: Item[]; sample: string; lines: number; length: number } | undefined;
  #refused = false;

  constructor(settings: Settings, load: (name: string) => Promise<Model>) {
    this.#settings = settings;
    this.#load = load;
  }

  push(item: Item): Item[] | Promise<(Item | ErrorEvent)[]> {
    if (item.type === "open") {
      this.#refused = false;
      this.#waiting = { open: item, held: [], sample: "", lines: 0, length: 0 };
      return modelName(this.#settings.model, this.#settings.lang) === undefined ? [] : this.#decide();
    }
    const waiting = this.#waiting;
    if (!waiting) {
      const dropped = this.#refused;
      if (item.type === "close") this.#refused = false;
      return dropped ? [] : [item];
    }
    waiting.held.push(item);
    const before = waiting.sample.length;
    if (item.type === "raw-sentence" || (item.type === "line" && !item.skipped))
      waiting.sample += proseOf(item.text, waiting.sample);
    if ("text" in item) [waiting.lines, waiting.length] = [waiting.lines + 1, waiting.length + item.text.length];
    const answerable =
      item.type === "pause" &&
      /\p{L}/u.test(waiting.sample) &&
      (item.long ||
        /[.!?]\W*$|(?:\S+\s+){8}/.test(waiting.sample) ||
        waiting.held.some((held) => held.type === "line" && held.turn));
    const due =
      item.type === "close" ||
      answerable ||
      isEnough(waiting.sample, before) ||
      waiting.lines >= MAX_HELD_LINES ||
      waiting.length >= MAX_HELD_LENGTH;
    return due ? this.#decide() : [];
  }

  async #decide(): Promise<(Item | ErrorEvent)[]> {
    const { open, held, sample } = this.#waiting!;
    const { lang, model: chosen } = this.#settings;
    this.#waiting = undefined;
    const name = modelName(chosen, lang) ?? modelName(chosen, (await detectLanguage(sample)) ?? "auto");
    if (name === undefined) {
      const message = `${open.record ?? open.doc} is neither English nor German. To read it as one of them anyway, give --lang en or --lang de.`;
      if (!open.record) throw new CorefError("ERR_LANGUAGE", message);
      this.#refused = held.at(-1)?.type !== "close";
      return [{ type: "error", doc: open.doc, code: "ERR_LANGUAGE", message }];
    }
    const model = await this.#load(name);
    if (lang !== "auto" && lang !== model.language.code)
      refuse("lang", `is ${lang}, but the model ${name} is for ${model.language.code}`);
    return [{ ...open, model } as Opened, ...held];
  }
}
