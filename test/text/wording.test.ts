import { expect, test } from "vitest";
import { english } from "../../src/language/en/lexicon.js";
import { german } from "../../src/language/de/lexicon.js";
import { wordingOf } from "../../src/text/wording.js";
import { segment } from "../support/text.js";

test.each([
  ["poor Mrs. Hale, a widow, wept", 5, 2, "name", "name", "Mrs. Hale"],
  ["the Hatter sighed", 1, 1, "noun", "name", "Hatter"],
  ["the Queen sighed", 1, 1, "noun", "name", "the Queen"],
  ["a certain Murphy came", 2, 2, "noun", "name", "Murphy"],
  ["The Passenger", 1, 1, "name", "noun", "The Passenger"],
  ["Captain, come here", 0, 0, "name", "noun", "Captain"],
  ["Ann and\nTom left", 2, 1, "name", "noun", "Ann and Tom"],
] as const)("the mention that opens %j", (text, last, head, given, kind, label) => {
  expect(wordingOf(segment(text)[0]!, { first: 0, last, head }, given, english)).toMatchObject({ kind, label });
});

test.each([
  ["Post aus Bremen von Aschau kam", "Aschau"],
  ["Post für Klara von Aschau kam", "Klara von Aschau"],
  ["Fragen nach Frau von Aschau kamen", "Frau von Aschau"],
])("the German name in %j", (text, label) => {
  expect(wordingOf(segment(text, german)[0]!, { first: 2, last: 4, head: 4 }, "name", german).label).toBe(label);
});
