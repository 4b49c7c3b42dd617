import { createReadStream } from "node:fs";
import { basename } from "node:path";
import type { Engine } from "../../../src/engine.js";
import { readBookGold, scoreBook } from "../../../src/evaluation/book.js";
import { scoresOf } from "../../../src/evaluation/metrics.js";
import { CHOICES } from "../../../src/options.js";
import { mentionsInOrder } from "../../../src/output/collector.js";
import { pathsIn } from "../data.js";
import { report, sum } from "../sections.js";
import { withCache } from "./cache.js";
import { eventsOf, resolutionsOf } from "./resolve.js";

const NAMES = {
  war: ["Pierre", "Natásha", "Prince Andrew", "Princess Mary", "Countess Mary"],
  effi: ["Effi", "Innstetten", "Crampas", "Roswitha", "Frau von Innstetten"],
};

export async function bookScores(engine: Engine, folder: string, everyStrategy: boolean): Promise<void> {
  const rows: { merge: string; CoNLL: number; "B³": number; LEA: number; speakers: number }[] = [];
  for (const path of pathsIn("books", folder).filter((file) => file.endsWith(".gold.json"))) {
    const [gold, cached] = [await readBookGold(path), withCache(engine)];
    for (const merge of everyStrategy ? CHOICES.merge : (["anchored"] as const)) {
      const [resolved] = resolutionsOf(
        await eventsOf(cached, createReadStream(path.replace(".gold.json", ".txt")), { merge }),
      );
      const { counts, quotes, speakersRight } = scoreBook(gold, resolved!);
      const { conll, bcub, lea } = scoresOf([counts]);
      rows.push({
        merge,
        CoNLL: conll.f1,
        "B³": bcub.f1,
        LEA: lea.f1,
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
        (["CoNLL", "B³", "LEA", "speakers"] as const).map((name) => [
          name,
          sum(own.map((row) => row[name])) / own.length,
        ]),
      ),
    );
  }
}

/** For each name, the entity that holds most of the mentions that are just that name, and its share of them. */
export async function namesInBooks(engine: Engine, book: keyof typeof NAMES): Promise<void> {
  const source = createReadStream(pathsIn("gutenberg").find((path) => basename(path).includes(book))!);
  const mentions = mentionsInOrder(
    resolutionsOf(await eventsOf(engine, source, { encoding: book === "effi" ? "latin1" : "utf-8" }))[0]!,
  );
  for (const name of NAMES[book]) {
    const uses = mentions
      .filter(({ mention }) => mention.text.replace(/\s+/g, " ") === name)
      .map(({ entity }) => entity);
    const [top] = [...new Set(uses)]
      .map((entity) => ({ entity, count: uses.filter((other) => other === entity).length }))
      .sort((a, b) => b.count - a.count);
    report(
      name,
      top
        ? {
            entity: top.entity.id,
            called: top.entity.name,
            mentions: uses.length,
            "share %": (100 * top.count) / uses.length,
          }
        : { mentions: 0 },
    );
  }
}
