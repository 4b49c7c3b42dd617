import type { Document } from "../../models/training/prepare/corpus.js";
import { Replay } from "../../models/training/prepare/replay.js";
import type { Engine } from "../../src/engine.js";
import { byTokens, cutPoints, scoreDocument } from "../../src/evaluation/corpus.js";
import type { Rules } from "../../src/evaluation/matching.js";
import { scoresOf, type Counts } from "../../src/evaluation/metrics.js";
import { ENTITY_CLASSES, type CorefEvent, type EntityClass } from "../../src/events.js";
import type { Mention, ScoredWindow } from "../../src/inference/mentions.js";
import { EntityMemory } from "../../src/merge/memory.js";
import { Merger } from "../../src/merge/merger.js";
import { createStrategy, ringSizeFor } from "../../src/merge/strategies.js";
import { settingsOf, type Settings, type StreamOptions } from "../../src/options.js";
import { WindowPacker } from "../../src/text/windows.js";
import { annotated } from "./data.js";
import { resolutionsOf } from "./scores/resolve.js";

export interface Subject {
  readonly documents: readonly Document[];
  readonly model: string;
  readonly classes: readonly EntityClass[];
  readonly match: Rules["match"];
}

export interface Cut {
  readonly splits?: number;
  readonly singletons?: boolean;
}

/** A corpus that is encoded once, with gold or predicted mentions, and then merged in many ways. */
export class Trial {
  readonly #scored = new Map<string, Promise<ScoredWindow[]>>();

  private constructor(
    private readonly subject: Subject,
    private readonly engine: Engine,
    private readonly replays: readonly Replay[],
    private readonly gold: boolean,
  ) {}

  static async of(subject: Subject, engine: Engine, gold: boolean): Promise<Trial> {
    const model = await engine.model(subject.model);
    return new Trial(
      subject,
      engine,
      await Promise.all(subject.documents.map((document) => Replay.of(document, engine, model, gold))),
      gold,
    );
  }

  async score({ splits, singletons = true, ...options }: StreamOptions & Cut): Promise<number> {
    const settings = settingsOf(options);
    return scoresOf(await Promise.all(this.replays.map((replay) => this.#count(replay, settings, splits, singletons))))
      .conll.f1;
  }

  #windows(replay: Replay, { window, overlap, merge }: Settings, splits: number | undefined): Promise<ScoredWindow[]> {
    const key = [replay.document.id, splits, window, overlap, ringSizeFor(merge)].join();
    if (!this.#scored.has(key)) {
      const packer = new WindowPacker(
        splits ? Infinity : window,
        (sentence) => replay.model.subwords.count(sentence),
        overlap,
      );
      const cuts = cutPoints(replay.sentences, splits ?? 1);
      const windows = replay.sentences.flatMap((sentence, i) => [
        ...(cuts.has(i) ? packer.flush() : []),
        ...packer.push(sentence),
      ]);
      this.#scored.set(key, replay.score([...windows, ...packer.flush()], ringSizeFor(merge)));
    }
    return this.#scored.get(key)!;
  }

  async #count(replay: Replay, settings: Settings, splits: number | undefined, singletons: boolean): Promise<Counts> {
    const { document, model, run, sentences } = replay;
    const golden = new Map(document.mentions.map((mention) => [mention.head, mention]));
    const memory = new EntityMemory(model.language, settings.maxEntities);
    const strategy = createStrategy(memory, settings, {
      model,
      run,
      wordVectors: () => this.engine.wordVectors(model, undefined),
    });
    const merger = new Merger("", memory, strategy, this.gold ? ENTITY_CLASSES : this.subject.classes);
    const events: CorefEvent[] = [
      { type: "document", doc: "", lang: model.language.code, model: model.name, offsets: "utf16" },
    ];
    const windows = await this.#windows(replay, settings, splits);
    for (const window of windows)
      events.push(...(await merger.push(this.gold ? withGoldLinks(window, golden) : window)));
    const response = byTokens(resolutionsOf([...events, ...(await merger.flush())])[0]!, sentences);
    const spanned = this.gold ? response.map(({ entity, head }) => ({ ...golden.get(head!)!, entity })) : response;
    return scoreDocument(annotated(document), spanned, { singletons, match: this.subject.match });
  }
}

/** Within the window, each mention is linked to the last one of its gold entity. The first keeps its links to earlier windows. */
function withGoldLinks(window: ScoredWindow, golden: ReadonlyMap<number, { readonly entity: string }>): ScoredWindow {
  const start = (window.repeated[0] ?? window.mentions[0])?.position ?? 0;
  const latest = new Map<string | undefined, number>();
  const linked = (mention: Mention): Mention => {
    const entity = golden.get(mention.position)?.entity;
    const position = latest.get(entity);
    latest.set(entity, mention.position);
    const links =
      position === undefined ? mention.links.filter((link) => link.position < start) : [{ position, score: 1 }];
    return { ...mention, links };
  };
  return { ...window, repeated: window.repeated.map(linked), mentions: window.mentions.map(linked) };
}
