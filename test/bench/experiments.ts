/** The two papers' experiments, with gold and with predicted local entities. Writes their tables and plot into docs/. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../../src/engine.js";
import type { StreamOptions } from "../../src/options.js";
import { drocDocuments, LITBANK_CLASSES, litbankDocuments } from "./data.js";
import { plot } from "./plot.js";
import { runSections } from "./sections.js";
import { Trial, type Cut, type Subject } from "./trial.js";

const ROOT = join(import.meta.dirname, "../..");
const STRATEGIES: Record<string, StreamOptions> = {
  anchored: {},
  string: { merge: "string" },
  "string, with pronouns": { merge: "string", matchPronouns: true },
  overlap: { merge: "overlap" },
  embedding: { merge: "embedding" },
  "neural, mean": { merge: "neural" },
  "neural, gated": { merge: "neural", pooling: "gated" },
  "hierarchical, trained": { merge: "hierarchical" },
  "hierarchical, linker's weights": { merge: "hierarchical", merger: "linker" },
  incremental: { merge: "incremental" },
  none: { merge: "none" },
};
/** 640 subwords are about 400 German words. */
const WINDOWS = [256, 640, 2500];
const SPLITS = [1, 2, 4, 8];

const engine = new Engine({});

async function experiment(subject: Subject, file: string, title: string, splits: boolean): Promise<void> {
  const trials = [await Trial.of(subject, engine, false), await Trial.of(subject, engine, true)];
  let page = `# ${title}\n\nCoNLL F1. Each cell has the score with predicted local entities, then with gold ones. \`npm run experiments\` writes this\npage; [merging.md](merging.md) gives the method and the papers' own figures.\n`;
  const table = async (
    heading: string,
    rows: Record<string, StreamOptions>,
    columns: Record<string, StreamOptions & Cut>,
  ): Promise<Record<string, number[]>> => {
    page += `\n## ${heading}\n\n| | ${Object.keys(columns).join(" | ")} |\n|---${"|---".repeat(Object.keys(columns).length)}|\n`;
    const predicted: Record<string, number[]> = {};
    for (const [label, row] of Object.entries(rows)) {
      const cells: number[][] = [];
      for (const column of Object.values(columns))
        cells.push(await Promise.all(trials.map((trial) => trial.score({ ...row, ...column }))));
      const line = `| ${label} | ${cells.map((cell) => cell.map((score) => score.toFixed(1)).join(" / ")).join(" | ")} |\n`;
      process.stdout.write(line);
      page += line;
      predicted[label] = cells.map(([score]) => score!);
    }
    return predicted;
  };
  const each = <T extends number>(
    values: readonly T[],
    make: (value: T) => StreamOptions & Cut,
  ): Record<string, StreamOptions & Cut> => Object.fromEntries(values.map((value) => [`${value} `, make(value)]));

  await table(
    "Window length, in subwords",
    STRATEGIES,
    each(WINDOWS, (window) => ({ window })),
  );
  await table(
    "Embedding threshold, at 640 subwords",
    { embedding: { merge: "embedding", window: 640 } },
    each([0.5, 0.7, 0.8, 0.9, 0.95], (threshold) => ({ threshold })),
  );
  await table(
    "Overlap in sentences, at 640 subwords",
    { overlap: { merge: "overlap", window: 640 } },
    each([1, 2, 3, 5], (overlap) => ({ overlap })),
  );
  if (splits) {
    const lines = await table(
      "Number of splits, without singletons",
      STRATEGIES,
      each(SPLITS, (count) => ({ splits: count, singletons: false })),
    );
    writeFileSync(join(ROOT, "docs/splits.svg"), plot(SPLITS, lines));
  }
  writeFileSync(join(ROOT, "docs", file), page);
}

await runSections({
  litbank() {
    return experiment(
      { documents: litbankDocuments("test"), model: "en", classes: LITBANK_CLASSES, match: "span" },
      "experiments-litbank.md",
      "Merge experiments on LitBank test",
      true,
    );
  },
  droc: () =>
    experiment(
      { documents: drocDocuments("test"), model: "de", classes: ["person"], match: "head" },
      "experiments-droc.md",
      "Merge experiments on DROC test",
      false,
    ),
});
await engine.close();
