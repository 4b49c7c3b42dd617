/** Writes the choices that `anchored` faces on an early model's noisy windows, each with its right answers. */
import { join } from "node:path";
import { Engine } from "../../../src/engine.js";
import { ENTITY_CLASSES } from "../../../src/events.js";
import type { Mention } from "../../../src/inference/mentions.js";
import { RING_SIZE } from "../../../src/inference/window-scorer.js";
import { AnchoredMerge } from "../../../src/merge/anchored/anchored.js";
import type { Scorer } from "../../../src/merge/anchored/scorer.js";
import type { Entity } from "../../../src/merge/entity.js";
import { EntityMemory } from "../../../src/merge/memory.js";
import { Merger } from "../../../src/merge/merger.js";
import { Tally } from "../../../src/merge/tally.js";
import { DEFAULTS } from "../../../src/options.js";
import { WindowPacker } from "../../../src/text/windows.js";
import type { Document } from "./corpus.js";
import { Random } from "./random.js";
import { Replay } from "./replay.js";
import { language, recipe, request, source } from "./request.js";

/** From the first and the second corpus. */
const WORDS = request.quick ? [1, 0] : [130_000, 40_000];
/** A short ring stands for a long book, where many entities are out of the links' reach. */
const READINGS = [
  { window: 1024, ringSize: RING_SIZE },
  { window: 500, ringSize: RING_SIZE },
  { window: 300, ringSize: 80 },
];
const CERTAIN = 100;

/** One after the other, so that the first's entities are distractors for the second's. */
function joined(a: Document, b: Document): Document {
  const shift = a.words.length;
  const moved = b.mentions.map((m) => ({
    ...m,
    entity: `second ${m.entity}`,
    first: m.first + shift,
    last: m.last + shift,
    head: m.head + shift,
  }));
  return { ...a, words: [...a.words, ...b.words], mentions: [...a.mentions, ...moved] };
}

/** Keeps count of the gold entities that each entity's mentions belong to. */
class LabelledMemory extends EntityMemory {
  readonly #gold: ReadonlyMap<number, string>;
  readonly #tallies = new Map<Entity, Tally>();

  constructor({ mentions }: Document) {
    super(language, DEFAULTS.maxEntities);
    this.#gold = new Map(mentions.map(({ head, entity }) => [head, entity]));
  }

  override place(mentions: readonly Mention[], known?: Entity): Entity {
    const entity = super.place(mentions, known);
    this.#tallies.set(entity, this.tally(mentions, this.#tallies.get(entity)));
    return entity;
  }

  tally(mentions: readonly Mention[], tally = new Tally(8)): Tally {
    for (const { position } of mentions) if (this.#gold.has(position)) tally.add(this.#gold.get(position)!);
    return tally;
  }

  goldOf(entity: Entity): string | undefined {
    return this.#tallies.get(entity)?.ranked()[0]?.[0];
  }
}

function oracle(memory: LabelledMemory): Scorer {
  return (group, candidates) => {
    const gold = memory.tally(group.mentions).ranked()[0]?.[0];
    const right = candidates.map(({ entity }) =>
      gold === undefined ? entity === group.attached : memory.goldOf(entity) === gold,
    );
    if (gold !== undefined)
      console.log(JSON.stringify({ features: candidates.map(({ features }) => [...features]), right }));
    return right.map((isRight, i) => (isRight ? CERTAIN + Math.log1p(candidates[i]!.entity.profile.size) : -CERTAIN));
  };
}

const engine = new Engine({ device: "cpu" });
const model = await engine.model(join(request.work, "early"));
for (const [i, budget] of WORDS.slice(0, recipe.length).entries()) {
  const documents = budget === 0 ? [] : new Random(2).shuffled(recipe[i]!.read(source));
  for (let words = 0; words < budget && documents.length >= 2;) {
    const replay = await Replay.of(joined(documents.pop()!, documents.pop()!), engine, model);
    words += replay.document.words.length;
    for (const { window, ringSize } of READINGS) {
      const packer = new WindowPacker(window, (sentence) => model.subwords.count(sentence));
      const windows = [...replay.sentences.flatMap((sentence) => packer.push(sentence)), ...packer.flush()];
      const memory = new LabelledMemory(replay.document);
      const merger = new Merger("", memory, new AnchoredMerge(memory, oracle(memory)), ENTITY_CLASSES);
      for (const scored of await replay.score(windows, ringSize)) await merger.push(scored);
    }
  }
}
await engine.close();
