import { performance } from "node:perf_hooks";
import type { Engine } from "./engine.js";
import type { Opened } from "./inference/model-chooser.js";
import type { Run } from "./inference/tasks.js";
import { DEFAULTS, type Settings } from "./options.js";

/**
 * Each worker must compile the pipeline for itself, which costs it two seconds. So documents are delegated only once the
 * main thread has been this busy, over so many of them and so many milliseconds.
 */
export const OVERLOAD = { share: 0.97, documents: 16, ms: 1000 };
/** In characters. A longer document is better spread over all workers, and is never held whole. */
export const LONGEST_DELEGATED = 16_000;

/** Stands in the stream for a document whose events are on their way. */
export interface Delegated {
  readonly type: "delegated";
  readonly events: Promise<readonly object[]>;
}

interface Item {
  readonly type: string;
  readonly text?: string;
}

/** Gives each short document of a corpus to one worker, merge and all, so that the main thread can feed many. */
export class Delegator {
  readonly #pool: Engine["pool"];
  readonly #settings: Settings;
  readonly #run: Run;
  #documents = 0;
  #since = performance.eventLoopUtilization();
  #isOverloaded = false;
  #held: { open: Opened; items: Item[]; length: number } | undefined;

  constructor({ pool }: Engine, settings: Settings, run: Run) {
    this.#pool = pool;
    this.#settings = settings;
    this.#run = run;
  }

  push(item: Item): (Item | Delegated)[] {
    if (item.type === "open" && this.#mayDelegate(item as Opened) && this.#needsHelp()) {
      this.#held = { open: item as Opened, items: [], length: 0 };
      return [];
    }
    const held = this.#held;
    if (!held) return [item];
    held.items.push(item);
    held.length += item.text?.length ?? 1;
    if (item.type !== "close" && held.length <= LONGEST_DELEGATED) return [];
    this.#held = undefined;
    if (item.type !== "close") return [held.open, ...held.items];

    const { model, ...open } = held.open;
    const items = [open, ...held.items];
    // Only their identity tells the default classes from a list of all of them.
    const { classes } = this.#settings;
    const settings = { ...this.#settings, classes: classes === DEFAULTS.classes ? undefined : classes };
    const events = this.#run({ type: "document", folder: model.folder, items, settings });
    // The last stage reports a failure when its turn comes. A destroyed stream never asks.
    events.catch(() => {});
    return [{ type: "delegated", events }];
  }

  #needsHelp(): boolean {
    if (this.#isOverloaded || ++this.#documents <= OVERLOAD.documents) return this.#isOverloaded;
    const { idle, active, utilization } = performance.eventLoopUtilization(this.#since);
    if (idle + active < OVERLOAD.ms) return false;
    [this.#documents, this.#since] = [0, performance.eventLoopUtilization()];
    return (this.#isOverloaded = utilization > OVERLOAD.share);
  }

  /** A cast would be copied for every document, and other strategies may need files that only the engine has. */
  #mayDelegate({ model }: Opened): boolean {
    const { live, merge, cast } = this.#settings;
    return !live && merge === "anchored" && cast.length === 0 && this.#pool.takesDocuments(model.folder);
  }
}
