import { link } from "../inference/linking.js";
import type { Model } from "../inference/model.js";
import type { Run } from "../inference/tasks.js";
import { RING_SIZE } from "../inference/window-scorer.js";
import type { Settings } from "../options.js";
import { AnchoredMerge } from "./anchored/anchored.js";
import { shippedJudge } from "./anchored/weights.js";
import type { EntityMemory } from "./memory.js";
import { EmbeddingMerge, type WordVectors } from "./papers/embedding.js";
import { EntityList, type IncrementalWeights } from "./papers/entity-list.js";
import { HierarchicalMerge } from "./papers/hierarchical.js";
import { incrementalMerge } from "./papers/incremental.js";
import { neuralMerge } from "./papers/neural.js";
import { noMerge } from "./papers/none.js";
import { OverlapMerge } from "./papers/overlap.js";
import { StringMerge } from "./papers/string.js";
import type { MergeStrategy } from "./strategy.js";

export interface Resources {
  readonly model: Model;
  readonly run: Run;
  readonly wordVectors: () => WordVectors;
}

/** The papers' strategies read each window alone. */
export function ringSizeFor(merge: Settings["merge"]): number {
  return merge === "anchored" ? RING_SIZE : 0;
}

export function createStrategy(
  memory: EntityMemory,
  settings: Settings,
  { model, run, wordVectors }: Resources,
): MergeStrategy {
  const entityList = (): EntityList => new EntityList(model.json("incremental.json") as IncrementalWeights);
  switch (settings.merge) {
    case "anchored":
      return new AnchoredMerge(memory, shippedJudge());
    case "string":
      return new StringMerge(memory, settings.matchPronouns);
    case "overlap":
      return new OverlapMerge(memory);
    case "embedding":
      return new EmbeddingMerge(memory, wordVectors(), settings.threshold);
    case "incremental":
      return incrementalMerge(memory, entityList());
    case "neural":
      return neuralMerge(memory, entityList(), settings.pooling);
    case "hierarchical": {
      const graph = settings.merger === "trained" ? "merger.onnx" : "linker.onnx";
      model.require(graph);
      return new HierarchicalMerge(
        memory,
        async (context, mentions) =>
          (await link(run, { folder: model.folder, graph, context, mentions, passages: [] })).antecedents,
      );
    }
    case "none":
      return noMerge(memory);
  }
}
