/** Floors a little under today's scores, with the default model, so that a broken merge fails the build. */
import { createReadStream } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { Engine } from "../../src/engine.js";
import { readBookGold, scoreBook } from "../../src/evaluation/book.js";
import { resolveCorpus, scoreDocument } from "../../src/evaluation/corpus.js";
import { scoresOf } from "../../src/evaluation/metrics.js";
import { settingsOf } from "../../src/options.js";
import { litbank, LITBANK_CLASSES } from "../bench/data.js";
import { eventsOf, resolutionsOf } from "../bench/scores/resolve.js";
import { corpus } from "../support/corpora.js";

const engine = new Engine({ device: "cpu" });
afterAll(() => engine.close());

test("LitBank dev", async () => {
  const documents = await litbank("dev");
  const responses = await resolveCorpus(engine, settingsOf({ lang: "en", classes: LITBANK_CLASSES }), documents);
  const counts = documents.map((key, i) => scoreDocument(key, responses[i]!, { singletons: true, match: "span" }));
  expect(scoresOf(counts).conll.f1).toBeGreaterThan(72.5);
});

test("a whole novel", async () => {
  const events = await eventsOf(engine, createReadStream(corpus("books", "dev", "alice.txt")), { lang: "en" });
  const gold = await readBookGold(corpus("books", "dev", "alice.gold.json"));
  const { counts, quotes, speakersRight } = scoreBook(gold, resolutionsOf(events)[0]!);
  expect(scoresOf([counts]).conll.f1).toBeGreaterThan(76);
  expect(speakersRight / quotes).toBeGreaterThan(0.88);
});
