import type { CorefEvent } from "../../events.js";
import { Book } from "../model/book.js";
import { StepMaker, type Step } from "../model/steps.js";
import { linesOf, NO_CONNECTION, resolve, Trouble, type Job } from "./service.js";

/** A text is read once typing has paused for this long. While it goes on, a short text is read at least this often. */
const WAIT_MS = { pause: 350, most: 1500, retry: 2000 };
/** A longer text takes seconds, so a reading that an edit has outdated is given up. */
const SHORT_TEXT = 5000;
/** How often a long reading shows what it has so far. */
const PREVIEW_MS = 1500;

export interface Listener {
  /** With the share of the text that has been read. */
  working(share: number): void;
  /** A reading, or the start of one. */
  read(book: Book, isWhole: boolean): void;
  finished(words: number): void;
  failed(trouble: Trouble): void;
}

/**
 * Keeps the server's reading up to date with a text that changes. The whole text is read each time, so the result does
 * not depend on how it was typed, and is the one that the exports give.
 */
export class Readings {
  token = "";
  readonly #job: () => Job;
  readonly #listener: Listener;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #running: { readonly job: Job; readonly stop: AbortController } | undefined;
  /** When the oldest change that no reading has taken in was made. */
  #changed: number | undefined;

  constructor(job: () => Job, listener: Listener) {
    this.#job = job;
    this.#listener = listener;
  }

  typed(): void {
    this.#changed ??= Date.now();
    this.#listener.working(0);
    if ((this.#running?.job.text.length ?? 0) > SHORT_TEXT) this.#stop();
    const isOverdue = Date.now() - this.#changed > WAIT_MS.most && this.#job().text.length <= SHORT_TEXT;
    if (!this.#running) this.#after(isOverdue ? 0 : WAIT_MS.pause);
  }

  now(): void {
    this.#stop();
    this.#listener.working(0);
    this.#after(0);
  }

  #stop(): void {
    this.#running?.stop.abort();
    this.#running = undefined;
  }

  #after(wait: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#run(), wait);
  }

  async #run(): Promise<void> {
    const running = (this.#running = { job: this.#job(), stop: new AbortController() });
    this.#changed = undefined;
    const outcome = await this.#read(running.job, running.stop.signal).catch((error: unknown) =>
      error instanceof Trouble ? error : new Trouble("lasting", "The server's answer could not be read."),
    );
    if (running !== this.#running) return;
    this.#running = undefined;
    if (outcome instanceof Trouble) this.#listener.failed(outcome);
    else if (this.#changed === undefined) this.#listener.finished(outcome);
    if (outcome instanceof Trouble && outcome.kind === "passing") this.#after(WAIT_MS.retry);
    else if (this.#changed !== undefined) this.#after(WAIT_MS.pause);
  }

  /** Returns the number of words. */
  async #read(job: Job, signal: AbortSignal): Promise<number> {
    const [maker, steps] = [new StepMaker(), [] as Step[]];
    let [length, previewed] = [0, Date.now()];
    for await (const lines of linesOf(await resolve(job, "events", this.token, signal))) {
      signal.throwIfAborted();
      for (const event of lines.map((line) => JSON.parse(line) as CorefEvent)) {
        steps.push(...maker.push(event));
        if (event.type === "sentence") length += event.text.length;
        if (event.type !== "end") continue;
        this.#listener.read(new Book(steps), true);
        return event.words;
      }
      this.#listener.working(length / job.text.length);
      if (Date.now() - previewed < PREVIEW_MS) continue;
      this.#listener.read(new Book(steps), false);
      previewed = Date.now();
    }
    throw NO_CONNECTION;
  }
}
