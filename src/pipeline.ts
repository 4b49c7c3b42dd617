import type { Duplex, Transform } from "node:stream";
import { Corrector } from "./corrections/corrector.js";
import type { Engine } from "./engine.js";
import type { CorefEvent } from "./events.js";
import { ModelChooser, type Opened } from "./inference/model-chooser.js";
import type { Model } from "./inference/model.js";
import type { Run } from "./inference/tasks.js";
import { WindowScorer, type Pending } from "./inference/window-scorer.js";
import { markPauses } from "./input/pauses.js";
import { MarkupStage } from "./input/markup/stage.js";
import { inputStage } from "./input/readers.js";
import type { Alignment, Open, Text } from "./items.js";
import type { CastItem } from "./cast.js";
import { EntityMemory } from "./merge/memory.js";
import { Merger } from "./merge/merger.js";
import { createStrategy, ringSizeFor } from "./merge/strategies.js";
import { DEFAULTS, type Settings } from "./options.js";
import { compose, perDocument, transformOf, type DocumentMachine } from "./streams.js";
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

/** The whole flow, from the items of an input reader to events. */
export function resolution(engine: Engine, settings: Settings): Duplex[] {
  const owner = {};
  const runner =
    (urgent: boolean): Run =>
    (task) =>
      engine.pool.run(task, owner, urgent);
  const ringSize = ringSizeFor(settings.merge);
  const load = async (name: string): Promise<Model> => {
    if (settings.vectors !== undefined) await engine.loadVectors(settings.vectors);
    return engine.model(name);
  };

  const stages: Transform[] = [
    ...sentenceStages(settings, load),
    perDocument<Opened, Sentence>(
      ["sentence"],
      ({ model }) => new WindowPacker(settings.window, (sentence) => model.subwords.count(sentence), settings.overlap),
      { readableHighWaterMark: 1 },
    ),
    perDocument<Opened, Window>(
      ["window"],
      ({ model }) => new WindowScorer({ model, ringSize, live: settings.live, runner }),
      { writableHighWaterMark: 1, readableHighWaterMark: PENDING_PER_WORKER * engine.pool.workers },
    ),
    perDocument<Opened, Pending | CastItem>(["pending", "cast"], ({ doc }) => new Corrector(doc, settings.cast), {
      writableHighWaterMark: 1,
      readableHighWaterMark: 1,
    }),
    perDocument<Opened, Pending | CastItem>(
      ["pending", "cast"],
      (open) => merging(open, settings, engine, runner(settings.live)),
      { writableHighWaterMark: 1 },
    ),
    transformOf({ push: (item: { type: string }) => (CONTROL_ITEMS.has(item.type) ? [] : [item]) }),
  ];
  stages.at(-1)!.once("close", () => engine.pool.cancel(owner));
  return stages;
}

/** The first half of the flow, from a document's source to its sentences. */
export function sentenceStages(settings: Settings, load: (name: string) => Promise<Model>): Transform[] {
  const hasOwnSections = settings.sections !== undefined;
  return [
    ...(settings.live ? [markPauses()] : []),
    perDocument<Open, Text>(["text"], (open) => new MarkupStage(open, hasOwnSections), {
      writableHighWaterMark: 1,
      readableHighWaterMark: 2,
    }),
    perDocument<Open, Text>(["text"], () => new LineSplitter(), { writableHighWaterMark: 1 }),
    perDocument<Open, Line>(["line"], () => new GutenbergFilter()),
    transformOf(new ModelChooser(settings, load)),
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

function merging(
  { doc, model, bom }: Opened,
  settings: Settings,
  engine: Engine,
  run: Run,
): DocumentMachine<Pending | CastItem> {
  const memory = new EntityMemory(model.language, settings.maxEntities);
  const strategy = createStrategy(memory, settings, {
    model,
    run,
    wordVectors: () => engine.wordVectors(model, settings.vectors),
  });
  const merger = new Merger(doc, memory, strategy, settings.classes);
  return {
    start: (): CorefEvent[] => [
      {
        type: "document",
        doc,
        lang: model.language.code,
        model: model.name,
        device: engine.deviceOf(model),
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
