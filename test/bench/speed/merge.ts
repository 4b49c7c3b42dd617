import { Engine } from "../../../src/engine.js";
import { ENTITY_CLASSES } from "../../../src/events.js";
import { MENTION_ROW } from "../../../src/inference/features.js";
import type { Mention, ScoredWindow } from "../../../src/inference/mentions.js";
import type { Run } from "../../../src/inference/tasks.js";
import { EntityMemory } from "../../../src/merge/memory.js";
import { Merger } from "../../../src/merge/merger.js";
import { createStrategy } from "../../../src/merge/strategies.js";
import { CHOICES, settingsOf } from "../../../src/options.js";
import type { Sentence } from "../../../src/text/types.js";
import { heap, report } from "../sections.js";

const WINDOWS = 10_000;
const WORDS_PER_WINDOW = 1000;
const NAMES_PER_WINDOW = 2;
const PERSON = Float32Array.of(0, 1, 0, 0, 0, 0);

/** A stretch of text in which people who were never named before appear, each with a pronoun. */
function windowAt(index: number): ScoredWindow {
  const mentions: Mention[] = [];
  const sentences = Array.from({ length: NAMES_PER_WINDOW }, (_, i): Sentence => {
    const serial = index * NAMES_PER_WINDOW + i;
    const words = WORDS_PER_WINDOW / NAMES_PER_WINDOW;
    const name = `Z${((serial * 2654435761) % 2 ** 32).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)]!)}`;
    const token = (form: string, from: number) => ({
      form,
      from,
      to: from + form.length,
      start: serial * 20 + from,
      end: serial * 20 + from + form.length,
      turn: 0,
      opensParagraph: false,
    });
    const sentence = {
      type: "sentence",
      text: `${name} she`,
      tokens: [token(name, 0), token("she", name.length + 1)],
      index: serial,
      paragraph: serial,
      position: serial * words,
      start: serial * 20,
      words,
    } as const;
    sentence.tokens.forEach(({ form }, head) => {
      const position = sentence.position + head;
      const row = new Int32Array(MENTION_ROW.width).fill(position, 0, 7);
      const vector = Float32Array.from({ length: 256 }, (_unused, k) => Math.sin(serial * (k + 1)));
      const links = head === 0 ? [] : [{ position: position - 1, score: 0.99 }];
      const kind = head === 0 ? "name" : "pronoun";
      mentions.push({
        sentence,
        first: head,
        last: head,
        head,
        position,
        row,
        vector,
        kind,
        pronoun: head === 0 ? "none" : "she",
        turn: 0,
        label: form,
        word: form.toLowerCase(),
        labels: PERSON,
        links,
      });
    });
    return sentence;
  });
  return { type: "scored", sentences, mentions, passages: [], repeated: [], horizon: sentences[0]!.position };
}

/** The merge stage alone, on ten million words' worth of windows. Times are the process's CPU time. */
export async function mergeAlone(): Promise<void> {
  const engine = new Engine({ workers: 1 });
  const model = await engine.model("en");
  const run: Run = (task) => engine.pool.run(task, model, false);
  const cpuMs = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  for (const merge of CHOICES.merge) {
    // At its usual threshold, `embedding` joins so many of these names that its memory never fills.
    const settings = settingsOf({ merge, threshold: 0.999 });
    const memory = new EntityMemory(model.language, settings.maxEntities);
    const merger = new Merger(
      "",
      memory,
      createStrategy(memory, settings, { model, run, wordVectors: () => engine.wordVectors(model, undefined) }),
      ENTITY_CLASSES,
    );
    const figures: Record<string, number> = {};
    for (let quarter = 1; quarter <= 4; quarter++) {
      const started = cpuMs();
      for (let i = 0; i < WINDOWS / 4; i++) await merger.push(windowAt(((quarter - 1) * WINDOWS) / 4 + i));
      figures[`ms/window ${quarter}`] = (cpuMs() - started) / (WINDOWS / 4);
      figures[`MB ${quarter}`] = heap();
    }
    report(merge, figures);
  }
  await engine.close();
}
