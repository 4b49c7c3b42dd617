import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mentionsIn, readCorpus, scoreDocument } from "../../src/evaluation/corpus.js";
import { METRICS, scoresOf } from "../../src/evaluation/metrics.js";
import { corpus } from "../support/corpora.js";

const cases = ["conll", "lea"].flatMap((suite) =>
  JSON.parse(readFileSync(corpus("scorer-cases", suite, "expected.json"), "utf8")).map((entry) => ({
    suite,
    ...entry,
  })),
);

test.each(cases)(
  "agrees with the official scorer on $suite $id",
  async ({ suite, key, response, expected_recall_precision_f1: expected }) => {
    const [keys, responses] = await Promise.all(
      [key, response].map((path) =>
        readCorpus([corpus("scorer-cases", suite, path)], { input: "conll", encoding: "utf-8" }),
      ),
    );
    const scores = scoresOf(
      keys!.map((document, i) =>
        scoreDocument(document, mentionsIn(responses![i]!), { singletons: true, match: "span" }),
      ),
    );
    expect(keys!.length).toBeGreaterThan(0);
    for (const metric of METRICS.filter((name) => name in expected)) {
      const { recall, precision, f1 } = scores[metric];
      expect([recall, precision, f1], metric).toEqual(expected[metric].map((value) => expect.closeTo(100 * value, 1)));
    }
  },
);
