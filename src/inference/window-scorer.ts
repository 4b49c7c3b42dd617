import type { Window } from "../text/windows.js";
import { link, withThingPrior } from "./linking.js";
import { mentionsOf, passagesOf, type Linkable, type Mention, type Passage, type ScoredWindow } from "./mentions.js";
import type { Model } from "./model.js";
import { PieceCutter } from "./pieces.js";
import { Rereader } from "./rereading/rereader.js";
import type { Run } from "./tasks.js";

/** Earlier mentions that a window's may link to, about 2,000 words' worth. */
export const RING_SIZE = 512;

/** A window whose scores are on their way. Stream buffers keep these in order, and bound how many there are. */
export interface Pending {
  readonly type: "pending";
  readonly result: Promise<ScoredWindow>;
}

export interface Found {
  readonly mentions: readonly Mention[];
  readonly passages: readonly Passage[];
}

export interface Reading {
  readonly model: Model;
  readonly ringSize: number;
  readonly live: boolean;
  /** `urgent` work is small, and someone is waiting for it. */
  readonly runner: (urgent: boolean) => Run;
}

/** Runs the model on a document's windows. It waits for no result, so the windows overlap in the pool. */
export class WindowScorer {
  readonly #reading: Reading;
  readonly #rereader: Rereader;
  #cutter: PieceCutter | undefined;
  #reread = Promise.resolve();
  #ring = Promise.resolve<readonly Linkable[]>([]);

  constructor(reading: Reading) {
    this.#reading = reading;
    this.#rereader = new Rereader(reading.model.language);
  }

  push(window: Window): Pending[] {
    const { model, ringSize, live, runner } = this.#reading;
    if (!this.#cutter || ringSize === 0 || window.repeated > 0) {
      this.#cutter = new PieceCutter(model, live);
    }
    const pieces = this.#cutter.cut(window.sentences);
    const run = runner(live && pieces.length <= 1);
    const encoded = Promise.all(pieces.map((piece) => run({ type: "encode", folder: model.folder, piece })));
    const found = encoded.then((results) => ({
      mentions: results.flatMap((result) => mentionsOf(result, window.sentences, model.language)),
      passages: results.flatMap(passagesOf),
    }));
    const linked = this.link(window, found, run);
    // The papers' strategies read each window alone, and take the model's word as it is.
    if (ringSize === 0) return [linked];
    const result = Promise.all([linked.result, this.#reread]).then(([scored]) => this.#rereader.push(scored));
    this.#reread = result.then(() => {});
    this.#reread.catch(() => {});
    return [{ type: "pending", result }];
  }

  /** The second half of `push`, for mentions that are already encoded. */
  link(window: Window, found: Promise<Found>, run: Run): Pending {
    const { model, ringSize } = this.#reading;
    const start = window.sentences[0]!.position;
    const fresh = window.sentences[window.repeated]!.position;
    const ready = Promise.all([this.#ring, found]);
    const nextRing = (this.#ring = ready.then(([ring, { mentions }]) => {
      const added = mentions
        .filter((m) => m.position >= fresh)
        .map(({ position, vector, row }) => ({ position, vector, row }));
      return ringSize === 0 ? [] : [...ring, ...added].slice(-ringSize);
    }));

    const result = Promise.all([ready, nextRing]).then(
      async ([[ring, { mentions, passages }], next]): Promise<ScoredWindow> => {
        const context = ring.filter(({ position }) => position < start);
        const links = await link(run, { folder: model.folder, graph: "linker.onnx", context, mentions, passages });
        mentions.forEach((mention, i) => (mention.links = withThingPrior(mention, links.antecedents[i]!)));
        passages.forEach((passage, i) => (passage.links = links.speakers[i] ?? []));
        return {
          type: "scored",
          sentences: window.sentences.slice(window.repeated),
          mentions: mentions.filter(({ position }) => position >= fresh),
          passages,
          repeated: mentions.filter(({ position }) => position < fresh),
          horizon: Math.min(next[0]?.position ?? Infinity, start),
        };
      },
    );
    // The merge stage reports a failure when its turn comes. A destroyed stream never asks.
    result.catch(() => {});
    return { type: "pending", result };
  }
}
