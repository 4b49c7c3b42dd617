import * as fc from "fast-check";
import { expect, test } from "vitest";
import { standInTree } from "../../src/output/stand-in-tree.js";

test("a mention's words hang from its head", () => {
  // Then her old dog barked
  const mentions = [
    { first: 1, last: 3, head: 3 },
    { first: 1, last: 1, head: 1 },
  ];
  expect(standInTree(5, mentions)).toEqual([-1, 3, 3, 0, 0]);
});

test("any mentions give one root and no cycle", async () => {
  const mention = fc
    .array(fc.nat(7), { minLength: 3, maxLength: 3 })
    .map((places) => places.sort((a, b) => a - b))
    .map(([first, head, last]) => ({ first, head, last }));
  await fc.assert(
    fc.property(fc.array(mention), (mentions) => {
      const parents = standInTree(8, mentions);
      expect(parents.filter((parent) => parent < 0)).toHaveLength(1);
      const ancestors = parents.map((_, at) => parents.reduce((node) => parents[node] ?? -1, at));
      expect(ancestors).toEqual(Array(8).fill(-1));
    }),
  );
});
