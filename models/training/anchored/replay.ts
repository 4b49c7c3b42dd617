import { readBookGold, scoreBook } from "../../../src/evaluation/book.js";
import { scoresOf } from "../../../src/evaluation/metrics.js";
import { ENTITY_CLASSES, type CorefEvent, type EntityClass } from "../../../src/events.js";
import type { ScoredWindow } from "../../../src/inference/mentions.js";
import { LANGUAGES } from "../../../src/language/index.js";
import { AnchoredMerge } from "../../../src/merge/anchored/anchored.js";
import type { Decision, Judge } from "../../../src/merge/anchored/decisions.js";
import { EntityMemory } from "../../../src/merge/memory.js";
import { Merger } from "../../../src/merge/merger.js";
import { DEFAULTS } from "../../../src/options.js";
import { resolutionsOf } from "../../../test/bench/scores/resolve.js";
import type { LessonWriter } from "./lessons.js";
import { withShortNames } from "./short-names.js";
import { Teacher } from "./teacher.js";
import { labelsOf, type Text } from "./texts.js";

/** Runs the merge on a text's recorded windows. */
export async function replay(
  { lang, model }: Text,
  windows: readonly ScoredWindow[],
  judge: Judge,
  memory = new EntityMemory(LANGUAGES[lang], DEFAULTS.maxEntities),
  classes: readonly EntityClass[] = ENTITY_CLASSES,
): Promise<CorefEvent[]> {
  const merger = new Merger("", memory, new AnchoredMerge(memory, judge), classes);
  const events: CorefEvent[] = [{ type: "document", doc: "", lang, model, offsets: "utf16" } as CorefEvent];
  for (const window of windows) events.push(...(await merger.push(window)));
  return events.concat(await merger.flush());
}

/** A novel is read a second time, with its names cut short, for more lessons in joining people. */
export async function teach(
  text: Text,
  windows: readonly ScoredWindow[],
  pupil: Judge | undefined,
  lessons: LessonWriter,
): Promise<void> {
  const [language, labels, learn] = [LANGUAGES[text.lang], await labelsOf(text, windows), lessons.open(text)];
  const read = async (version: readonly ScoredWindow[], only?: Decision): Promise<void> => {
    const teacher = new Teacher(
      language,
      labels,
      version.flatMap(({ mentions }) => mentions),
    );
    const judge = teacher.judge(pupil, learn);
    const ask: Judge = (question) => (only && question.decision !== only ? pupil! : judge)(question);
    await replay(text, version, ask, teacher);
  };
  await read(windows);
  if (pupil && labels.isPartial) await read(withShortNames(windows, language), "namedJoin");
}

export async function novelScores(path: string, events: readonly CorefEvent[]): Promise<Record<string, number>> {
  const { counts, characters, quotes, speakersRight } = scoreBook(
    await readBookGold(`${path}.gold.json`),
    resolutionsOf(events)[0]!,
  );
  const { conll, bcub, ceafe } = scoresOf([counts]);
  return {
    CoNLL: conll.f1,
    "B³": bcub.f1,
    "CEAF-e": ceafe.f1,
    characters,
    speakers: (100 * speakersRight) / (quotes || 1),
  };
}
