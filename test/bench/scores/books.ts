import { createReadStream } from "node:fs";
import { basename } from "node:path";
import type { Engine } from "../../../src/engine.js";
import { readBookGold, scoreBook } from "../../../src/evaluation/book.js";
import { scoresOf } from "../../../src/evaluation/metrics.js";
import { CHOICES } from "../../../src/options.js";
import { pathsIn } from "../data.js";
import { report, sum } from "../sections.js";
import { withCache } from "./cache.js";
import { eventsOf, resolutionsOf } from "./resolve.js";

export async function bookScores(engine: Engine, folder: string, everyStrategy: boolean): Promise<void> {
  const rows: { merge: string; CoNLL: number; "B³": number; LEA: number; characters: number; speakers: number }[] = [];
  for (const path of pathsIn("books", folder).filter((file) => file.endsWith(".gold.json"))) {
    const [gold, cached] = [await readBookGold(path), withCache(engine)];
    for (const merge of everyStrategy ? CHOICES.merge : (["anchored"] as const)) {
      const [resolved] = resolutionsOf(
        await eventsOf(cached, createReadStream(path.replace(".gold.json", ".txt")), { merge }),
      );
      const { counts, characters, quotes, speakersRight } = scoreBook(gold, resolved!);
      const { conll, bcub, lea } = scoresOf([counts]);
      rows.push({
        merge,
        CoNLL: conll.f1,
        "B³": bcub.f1,
        LEA: lea.f1,
        characters,
        speakers: (100 * speakersRight) / (quotes || 1),
      });
      report(basename(path, ".gold.json"), rows.at(-1)!);
    }
  }
  for (const merge of new Set(rows.map((row) => row.merge))) {
    const own = rows.filter((row) => row.merge === merge);
    report(
      `mean, ${merge}`,
      Object.fromEntries(
        (["CoNLL", "B³", "LEA", "characters", "speakers"] as const).map((name) => [
          name,
          sum(own.map((row) => row[name])) / own.length,
        ]),
      ),
    );
  }
}
