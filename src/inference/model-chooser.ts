import { CorefError } from "../errors.js";
import type { ErrorEvent, WarningEvent } from "../events.js";
import type { Alignment, Close, Open, Pause } from "../items.js";
import { detectLanguage, isEnough, isEnoughLive, proseOf } from "../language/detect.js";
import { refuse, type Settings } from "../options.js";
import type { Line, RawSentence } from "../text/types.js";
import { modelName, type Model } from "./model.js";

/** Bound what is held of a document that opens with boilerplate or a table of numbers. */
const MAX_HELD_LINES = 100_000;
const MAX_HELD_LENGTH = 1 << 20;
/** A live feed's language is decided by its first words, and looked at again once it has so many characters. */
const SECOND_LOOK = 120;
/** Notes that a live feed sends along. They belong to no place in the text, so they do not wait for it. */
const UNHELD = new Set<string>(["interim", "error"]);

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
  #hasty: { doc: string; lang: string; sample: string } | undefined;

  constructor(settings: Settings, load: (name: string) => Promise<Model>) {
    this.#settings = settings;
    this.#load = load;
  }

  push(item: Item): Item[] | Promise<(Item | ErrorEvent | WarningEvent)[]> {
    if (item.type === "open") {
      this.#refused = false;
      this.#hasty = undefined;
      this.#waiting = { open: item, held: [], sample: "", lines: 0, length: 0 };
      return modelName(this.#settings.model, this.#settings.lang) === undefined ? [] : this.#decide();
    }
    const waiting = this.#waiting;
    if (!waiting) {
      const dropped = this.#refused;
      if (item.type === "close") this.#refused = false;
      if (this.#hasty && item.type === "line" && !item.skipped) {
        this.#hasty.sample += proseOf(item.text, this.#hasty.sample);
        if (this.#hasty.sample.length >= SECOND_LOOK) return this.#lookAgain().then((warnings) => [...warnings, item]);
      }
      return dropped ? [] : [item];
    }
    if (UNHELD.has(item.type) && waiting.lines === 0) return [item];
    waiting.held.push(item);
    const before = waiting.sample.length;
    if (item.type === "raw-sentence" || (item.type === "line" && !item.skipped))
      waiting.sample += proseOf(item.text, waiting.sample);
    if ("text" in item) [waiting.lines, waiting.length] = [waiting.lines + 1, waiting.length + item.text.length];
    const answerable =
      item.type === "pause" &&
      /\p{L}/u.test(waiting.sample) &&
      (item.long || isEnoughLive(waiting.sample) || waiting.held.some((held) => held.type === "line" && held.turn));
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
    if (modelName(chosen, lang) === undefined && held.at(-1)?.type === "pause" && sample.length < SECOND_LOOK)
      this.#hasty = { doc: open.doc, lang: model.language.code, sample };
    return [{ ...open, model } as Opened, ...held];
  }

  /** What has been answered cannot be taken back, so the feed goes on as it began. */
  async #lookAgain(): Promise<WarningEvent[]> {
    const { doc, lang, sample } = this.#hasty!;
    this.#hasty = undefined;
    const found = await detectLanguage(sample);
    if (found === lang) return [];
    const problem = found ? `looks like ${found}. Start again with --lang ${found}` : "is neither English nor German";
    const message = `${doc} is being read as ${lang}, after its first words, but ${problem}.`;
    return [{ type: "warning", doc, code: "ERR_LANGUAGE", message }];
  }
}
