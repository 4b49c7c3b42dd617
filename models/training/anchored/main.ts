/** Refits models/anchored.json, and scores the novels with weights that were fitted without them. See docs/merging.md. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Engine } from "../../../src/engine.js";
import type { Judge } from "../../../src/merge/anchored/decisions.js";
import { judgeIn, WEIGHTS_FILE } from "../../../src/merge/anchored/weights.js";
import { report, sum } from "../../../test/bench/sections.js";
import { LessonWriter } from "./lessons.js";
import { novelScores, replay, teach } from "./replay.js";
import { novels, record, trainingTexts, windowsOf, type Text } from "./texts.js";

/** Each fit learns from the latest rounds together, or it would chase the mistakes of the one before. */
const POOLED_ROUNDS = 3;
const SCORED_MODELS = ["en-accurate", "en"];

const { values } = parseArgs({
  options: {
    work: { type: "string", default: join(import.meta.dirname, "../../../.work/anchored") },
    out: { type: "string", default: fileURLToPath(WEIGHTS_FILE) },
    python: { type: "string", default: process.env["PYTHON"] ?? "python" },
    rounds: { type: "string", default: "5" },
    folds: { type: "string", default: "4" },
    /** Lets the weights in `out` decide in the first round. */
    resume: { type: "boolean", default: false },
    /** A pattern for the names of the texts to use, for a quick trial. */
    only: { type: "string", default: "" },
  },
});
const { work } = values;
const isChosen = ({ name }: Text): boolean => new RegExp(values.only).test(name);

function fit(out: string, rounds: readonly string[], without: readonly string[] = []): Judge {
  const script = join(import.meta.dirname, "../coref_training/anchored.py");
  execFileSync(values.python, [script, out, ...rounds.slice(-POOLED_ROUNDS), "--without", ...without], {
    stdio: "inherit",
  });
  return judgeIn(out);
}

async function score(label: string, texts: readonly Text[], judgeFor: (text: Text) => Judge): Promise<void> {
  const rows: Record<string, number>[] = [];
  for (const text of texts) {
    rows.push(await novelScores(text.content as string, await replay(text, windowsOf(text, work), judgeFor(text))));
    report(text.name, rows.at(-1)!);
  }
  const means = Object.keys(rows[0] ?? {}).map(
    (name) => [name, sum(rows.map((row) => row[name]!)) / rows.length] as const,
  );
  report(label, Object.fromEntries(means));
}

const training = (await trainingTexts()).filter(isChosen);
const engine = new Engine({ device: "cpu" });
const scored = SCORED_MODELS.flatMap((model) => novels("dev", model)).filter(isChosen);
for (const text of [...training, ...scored]) await record(text, work, engine);
await engine.close();

// The gold decides in the first round. Later ones teach the merge to recover from its own mistakes.
const rounds: string[] = [];
let judge = values.resume ? judgeIn(values.out) : undefined;
for (let round = 1; round <= Number(values.rounds); round++) {
  rounds.push(join(work, `lessons-${round}`));
  const lessons = new LessonWriter(rounds.at(-1)!);
  for (const text of training) await teach(text, windowsOf(text, work), judge, lessons);
  lessons.close();
  judge = fit(values.out, rounds);
}

const names = novels("train", "")
  .filter(isChosen)
  .map(({ name }) => name);
const foldOf = (name: string): number => names.indexOf(name) % Number(values.folds);
const judges = Array.from({ length: Number(values.folds) }, (_, fold) =>
  fit(
    join(work, `fold-${fold}.json`),
    rounds,
    names.filter((name) => foldOf(name) === fold),
  ),
);
for (const model of SCORED_MODELS) {
  if (judges.length > 0)
    await score(
      `${model}, train novels left out`,
      training.filter((text) => text.source === "novels" && text.model === model),
      ({ name }) => judges[foldOf(name)]!,
    );
  await score(`${model}, dev novels`, novels("dev", model).filter(isChosen), () => judge!);
}
