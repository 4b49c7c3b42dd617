import * as fc from "fast-check";
import { expect, test } from "vitest";
import { bestAlignment } from "../../src/evaluation/alignment.js";
import { scoreBook } from "../../src/evaluation/book.js";
import { compare } from "../../src/evaluation/matching.js";
import { count, scoresOf } from "../../src/evaluation/metrics.js";
import { collected, eventsOf } from "../support/script.js";

test("agrees with the thesis's worked example (§2.5)", () => {
  const letters = (...clusters) => clusters.map((cluster) => cluster.split(""));
  const { muc, bcub, ceafm, ceafe } = scoresOf([count(letters("abcde", "fg", "hijkl"), letters("abcde", "fghijkl"))]);
  const expected = [
    [muc, 9 / 10, 1],
    [bcub, 16 / 21, 1],
    [ceafm, 5 / 6, 5 / 6],
    [ceafe, 11 / 12, 11 / 18],
  ] as const;
  for (const [score, precision, recall] of expected)
    expect([score.precision, score.recall]).toEqual([expect.closeTo(100 * precision), expect.closeTo(100 * recall)]);
});

test("the alignment equals a search of all alignments", async () => {
  const search = ([first, ...rest]) =>
    first
      ? Math.max(search(rest), first.weight + search(rest.filter(({ i, j }) => i !== first.i && j !== first.j)))
      : 0;
  const pairs = fc.uniqueArray(fc.record({ i: fc.nat(5), j: fc.nat(5), weight: fc.integer({ min: 1, max: 9 }) }), {
    selector: ({ i, j }) => `${i} ${j}`,
    maxLength: 12,
  });
  await fc.assert(
    fc.property(pairs, (some) => {
      expect(bestAlignment(some)).toBe(search(some));
    }),
  );
});

test("singletons and heads are matched as asked", () => {
  const mention = (entity, first, last, head?) => ({ entity, first, last, head });
  const key = [mention("a", 0, 2), mention("a", 5, 5), mention("b", 8, 8)];
  const response = [mention("x", 1, 2, 2), mention("x", 5, 5, 5)];
  const recall = (singletons, match) => scoresOf([compare(key, response, { singletons, match })]).ceafm.recall;
  expect([recall(true, "span"), recall(true, "head"), recall(false, "head")]).toEqual([
    expect.closeTo(100 / 3),
    expect.closeTo(200 / 3),
    100,
  ]);
});

test("partial gold drops what it lacks, and counts what the response lacks", async () => {
  const resolved = collected(await eventsOf("“Go,” said {old Ann|a says} to {Bob|b}. {She|a} met Cy."));
  const gold = {
    entities: [
      {
        name: "Ann",
        mentions: [
          [15, 18],
          [27, 30],
        ],
      },
      { name: "Cy", mentions: [[35, 37]] },
    ],
    quotes: [{ start: 1, end: 4, speaker: "Ann" }],
  };
  const { counts, speakersRight } = scoreBook(gold as never, resolved);
  expect([counts.bcub, speakersRight]).toEqual([{ recall: [2, 3], precision: [2, 2] }, 1]);
});
