import { expect, test } from "vitest";
import { Pace, SILENCE_MS } from "../../src/input/pauses.js";

/** The words after which a source that takes so long for each would be thought silent. */
function silences(text: string, timeFor: (word: string) => number): string[] {
  const [pace, words] = [new Pace(), text.split(" ")];
  let now = 0;
  return words.slice(0, -1).filter((word, i) => {
    const [wait, gap] = [pace.push(`${word} `, now), timeFor(words[i + 1]!)];
    now += gap;
    return gap >= wait;
  });
}

test.each([
  [
    "typed at 250 ms a key",
    "Sarah Johnson called Michael Thompson. She thanked him for it, and he congratulated her.",
    (word) => 250 * (word.length + 1),
  ],
  ["slow after a title", "Anna rief Dr. Weber an und dankte ihm", () => 2000],
  ["spoken at a word every 3 s", "sarah johnson called michael thompson and thanked him", () => 3000],
  [
    "with a hesitation in a name",
    "I think that we should call Sarah Johnson today",
    (word) => (word === "Johnson" ? 4000 : 300),
  ],
])("no sentence is cut when %s", (_, text, timeFor) => {
  expect(silences(text, timeFor).filter((word) => !/\w{3}\.$/.test(word))).toEqual([]);
});

test("a fluent speaker's pause ends a sentence, again and again", () => {
  const text = "we met at noon then we had lunch then we went home then we slept";
  expect(silences(text, (word) => (word === "then" ? 2000 : 300))).toEqual(["noon", "lunch", "home"]);
});

test("whole utterances are answered soon, however seldom they come", () => {
  const pace = new Pace();
  const waits = [0, 9000, 18_000].map((now) => pace.push("and then we all went home\n", now));
  expect(waits).toEqual([SILENCE_MS.least, SILENCE_MS.least, SILENCE_MS.least]);
});
