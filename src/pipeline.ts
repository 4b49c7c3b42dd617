import type { Duplex, Transform } from "node:stream";
import { Corrector } from "./corrections/corrector.js";
import { Delegator, type Delegated } from "./delegator.js";
import type { Engine } from "./engine.js";
import type { CorefEvent } from "./events.js";
import { ModelChooser, type Opened } from "./inference/model-chooser.js";
import type { Model } from "./inference/model.js";
import type { Run, UsedDevice } from "./inference/tasks.js";
import { WindowScorer, type Pending } from "./inference/window-scorer.js";
import { markPauses } from "./input/pauses.js";
import { MarkupStage } from "./input/markup/stage.js";
import { inputStage } from "./input/readers.js";
import type { Alignment, Open, Text } from "./items.js";
import type { CastItem } from "./cast.js";
import { EntityMemory } from "./merge/memory.js";
import { Merger } from "./merge/merger.js";
import type { WordVectors } from "./merge/papers/embedding.js";
import { createStrategy, ringSizeFor } from "./merge/strategies.js";
import { DEFAULTS, type Settings } from "./options.js";
import { compose, perDocument, transformOf, type DocumentMachine, type Stages } from "./streams.js";
import { Aligner } from "./text/aligner.js";
import { GutenbergFilter } from "./text/gutenberg.js";
import { LineSplitter } from "./text/lines.js";
import { Locator } from "./text/locator.js";
import { measureFor } from "./text/offsets.js";
import { SectionMarker } from "./text/sections.js";
import { SentenceSegmenter } from "./text/sentences.js";
import { SpeakerHeadings } from "./text/speakers.js";
import type { Line, RawSentence, Sentence } from "./text/types.js";
import { WindowPacker, type Window } from "./text/windows.js";

/** Items that may wait for the model, for each worker. A short document takes four, a window of a long one only one. */
const PENDING_PER_WORKER = 8;
const CONTROL_ITEMS = new Set(["open", "close", "pause"]);

/** From the bytes of any input to events. With `keepRecords`, each record's own item goes before its events. */
export function eventStream(engine: Engine, settings: Settings, keepRecords = false): Duplex {
  if (settings.input === "events") return compose(inputStage(settings, false));
  return compose(inputStage(settings, keepRecords), ...resolution(engine, settings));
}

/** What the stages need of the thread that they run in. */
export interface Host {
  readonly workers: number;
  /** `urgent` work is small, and someone is waiting for it. */
  readonly runner: (urgent: boolean) => Run;
  readonly deviceOf: (model: Model) => UsedDevice;
  readonly wordVectors: (model: Model) => WordVectors;
}

/** The whole flow, from the items of an input reader to events. */
export function resolution(engine: Engine, settings: Settings): Stages {
  const owner = {};
  const host: Host = {
    workers: engine.pool.workers,
    runner: (urgent) => (task) => engine.pool.run(task, owner, urgent),
    deviceOf: (model) => engine.deviceOf(model),
    wordVectors: (model) => engine.wordVectors(model, settings.vectors),
  };
  const load = async (name: string): Promise<Model> => {
    if (settings.vectors !== undefined) await engine.loadVectors(settings.vectors);
    return engine.model(name);
  };
  const stages: Stages = [
    ...lineStages(settings, load),
    transformOf(new Delegator(engine, settings, host.runner(false))),
    ...documentStages(host, settings),
  ];
  stages.at(-1)!.once("close", () => engine.pool.cancel(owner));
  return stages;
}

/** From a document's source to its lines, and the model that is to read them. */
export function lineStages(settings: Settings, load: (name: string) => Promise<Model>): Transform[] {
  return [
    ...(settings.live ? [markPauses()] : []),
    perDocument<Open, Text>(["text"], (open) => new MarkupStage(open, settings.sections !== undefined), {
      writableHighWaterMark: 1,
      readableHighWaterMark: 2,
    }),
    perDocument<Open, Text>(["text"], () => new LineSplitter(), { writableHighWaterMark: 1 }),
    perDocument<Open, Line>(["line"], () => new GutenbergFilter()),
    transformOf(new ModelChooser(settings, load)),
  ];
}

/** From its lines to its events. */
export function documentStages(host: Host, settings: Settings): Stages {
  const ringSize = ringSizeFor(settings.merge);
  return [
    ...sentenceStages(settings),
    perDocument<Opened, Sentence>(
      ["sentence"],
      ({ model }) => new WindowPacker(settings.window, (sentence) => model.subwords.count(sentence), settings.overlap),
      { readableHighWaterMark: 1 },
    ),
    perDocument<Opened, Window>(
      ["window"],
      ({ model }) => new WindowScorer({ model, ringSize, live: settings.live, runner: host.runner }),
      { writableHighWaterMark: 1, readableHighWaterMark: PENDING_PER_WORKER * host.workers },
    ),
    perDocument<Opened, Pending | CastItem>(["pending", "cast"], ({ doc }) => new Corrector(doc, settings.cast), {
      writableHighWaterMark: 1,
      readableHighWaterMark: 1,
    }),
    perDocument<Opened, Pending | CastItem>(["pending", "cast"], (open) => merging(open, settings, host), {
      writableHighWaterMark: 1,
    }),
    transformOf({
      push: (item: CorefEvent | Delegated) =>
        item.type === "delegated" ? item.events : CONTROL_ITEMS.has(item.type) ? [] : [item],
    }),
  ];
}

export function sentenceStages(settings: Settings): Transform[] {
  const hasOwnSections = settings.sections !== undefined;
  return [
    perDocument<Opened, Line>(["line"], ({ model }) => new SectionMarker(model.language, settings.sections)),
    perDocument<Opened, Line>(["line"], ({ model }) => new SentenceSegmenter(model.language)),
    perDocument<Opened, Alignment | RawSentence>(["alignment", "raw-sentence"], () => new Aligner(!hasOwnSections)),
    perDocument<Opened, RawSentence>(["raw-sentence"], ({ model }) => new SpeakerHeadings(model.language)),
    perDocument<Opened, RawSentence>(["raw-sentence"], (open) => locating(open, settings)),
  ];
}

function locating({ model, bom, encoding }: Opened, settings: Settings): Locator {
  const measure = measureFor(settings.offsets, encoding ?? settings.encoding);
  return new Locator(model.language, measure, bom && settings.offsets === "byte" ? measure("\ufeff") : 0);
}

function merging({ doc, model, bom }: Opened, settings: Settings, host: Host): DocumentMachine<Pending | CastItem> {
  const memory = new EntityMemory(model.language, settings.maxEntities);
  const strategy = createStrategy(memory, settings, {
    model,
    run: host.runner(settings.live),
    wordVectors: () => host.wordVectors(model),
  });
  const merger = new Merger(doc, memory, strategy, settings.classes);
  return {
    start: (): CorefEvent[] => [
      {
        type: "document",
        doc,
        lang: model.language.code,
        model: model.name,
        device: host.deviceOf(model),
        offsets: settings.offsets,
        ...(settings.classes !== DEFAULTS.classes && { classes: settings.classes }),
        ...(bom && { bom }),
      },
    ],
    push: (item) => {
      if (item.type === "pending") return item.result.then((window) => merger.push(window));
      strategy.addCast?.(item.characters);
      return [];
    },
    flush: () => merger.flush(),
  };
}
