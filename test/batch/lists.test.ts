import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatList, parseList } from "../../src/batch/lists.js";

test("reads a list as it is typed", () => {
  expect(parseList("a b.txt  \r\n\r\n c.txt\tname \rd.txt\t")).toEqual([
    { path: "a b.txt" },
    { path: "c.txt", name: "name" },
    { path: "d.txt" },
  ]);
});

test("a list gives back any paths and names", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a /\t\r\n"[],\\ü'.split("")), minLength: 1 });
  const input = fc.record({ path: text.map((path) => `/${path}`), name: text }, { noNullPrototype: true });
  await fc.assert(
    fc.property(fc.array(input), (inputs) => {
      expect(parseList(formatList(inputs))).toEqual(inputs);
    }),
  );
});
