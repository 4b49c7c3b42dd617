import type { Engine } from "../../../src/engine.js";
import { mentionsOf, passagesOf, type ScoredWindow } from "../../../src/inference/mentions.js";
import type { Model } from "../../../src/inference/model.js";
import { PieceCutter } from "../../../src/inference/pieces.js";
import type { Run } from "../../../src/inference/tasks.js";
import { WindowScorer, type Found } from "../../../src/inference/window-scorer.js";
import type { Sentence } from "../../../src/text/types.js";
import type { Window } from "../../../src/text/windows.js";
import type { Document } from "./corpus.js";
import { locatedSentences } from "./examples.js";

/** A corpus document that is encoded once, and can then be cut into windows in many ways. */
export class Replay {
  private constructor(
    readonly document: Document,
    readonly sentences: readonly Sentence[],
    readonly model: Model,
    readonly run: Run,
    private readonly found: Found,
  ) {}

  /** With `goldHeads`, the mentions are the corpus's. */
  static async of(document: Document, engine: Engine, model: Model, goldHeads = false): Promise<Replay> {
    const run: Run = (task) => engine.pool.run(task, document, false);
    const sentences = locatedSentences(document, model.language);
    const heads = goldHeads ? document.mentions.map(({ head }) => head).sort((a, b) => a - b) : undefined;
    const pieces = new PieceCutter(model).cut(sentences);
    const encoded = await Promise.all(
      pieces.map((piece) => run({ type: "encode", folder: model.folder, piece, heads })),
    );
    const mentions = encoded.flatMap((result) => mentionsOf(result, sentences, model.language));
    return new Replay(document, sentences, model, run, { mentions, passages: encoded.flatMap(passagesOf) });
  }

  score(windows: readonly Window[], ringSize: number): Promise<ScoredWindow[]> {
    const scorer = new WindowScorer({ model: this.model, ringSize, live: false, runner: () => this.run });
    return Promise.all(
      windows.map((window) => {
        const [first, last] = [window.sentences[0]!, window.sentences.at(-1)!];
        const inside = <T extends { position: number }>(items: readonly T[]): T[] =>
          items
            .filter(({ position }) => position >= first.position && position < last.position + last.tokens.length)
            .map((item) => ({ ...item }));
        const found = { mentions: inside(this.found.mentions), passages: inside(this.found.passages) };
        return scorer.link(window, Promise.resolve(found), this.run).result;
      }),
    );
  }
}
