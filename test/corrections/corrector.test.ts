import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Corrector } from "../../src/corrections/corrector.js";
import { Excerpts, wordsOf } from "../../src/corrections/excerpt.js";
import { folderWith, lines, run, STORY } from "../support/cli.js";
import { script } from "../support/script.js";

const MARKED = `{Ann|a} met {the old cook|b}. {She|a} smiled.§ Then {she|a} left.

“Wait for me,” {she|b} said. “It is late.§ Very late.” Then {she|b} left.`;

function correct(cast, doc = "books/a.txt") {
  const corrector = new Corrector(doc, cast);
  const started = corrector.start();
  const windows = script(MARKED).windows.map((window) => corrector.correct(window));
  return {
    mentions: windows.flatMap(({ mentions }) => mentions.map(({ given }) => given ?? "-")).join(""),
    quotes: windows.flatMap(({ passages }) => passages.map(({ given }) => given ?? "-")).join(""),
    warnings: [...started, ...corrector.flush()].flatMap((item) => (item.type === "warning" ? [item.message] : [])),
  };
}

describe("a correction finds its place", () => {
  test.each([
    ["by the words around it", "cook. [She] smiled", "--X---"],
    ["whatever their case and marks", "COOK [she]   smiled!", "--X---"],
    ["across a window's edge", "smiled. Then [she]", "---X--"],
    ["everywhere that it fits", "Then [she] left", "---X-X"],
    ["by its number", "Then [she] left #2", "-----X"],
    ["where the mention's edges have moved", "the old [cook]", "-X----"],
    ["with no brackets", "the old cook", "-X----"],
  ])("%s", (_, excerpt, mentions) => {
    expect(correct([{ name: "X", is: [excerpt] }])).toEqual({ mentions, quotes: "---", warnings: [] });
  });

  test("in a quote that goes on in the next window", () => {
    expect(correct([{ name: "X", says: ["she said. [It is late]"] }]).quotes).toBe("-XX");
  });

  test("only in its own file", () => {
    const cast = ["a.txt", "b.txt"].map((file) => ({ name: file[0], file, is: ["[Ann]"] }));
    expect(correct(cast)).toMatchObject({ mentions: "a-----", warnings: [] });
    expect(correct(cast, "c.txt").warnings).toEqual(["c.txt: every row of the cast is for another file."]);
  });
});

test("what does not fit is reported, with the cause", () => {
  const cast = [{ name: "X", narrator: "Epilogue", is: ["then [he] left", "She [smiled]", "[]"], says: ["[Ann met]"] }];
  const { mentions, warnings } = correct(cast);
  expect(mentions).toBe("------");
  expect(warnings).toEqual([
    expect.stringMatching(/"Epilogue", but there is no such section/),
    expect.stringMatching(/X is "then \[he\] left".*lacks these words/),
    expect.stringMatching(/no mention was found/),
    expect.stringMatching(/"\[\]"/),
    expect.stringMatching(/no quote was found/),
  ]);
});

test("an excerpt leads back to its own place and no other, however much a text repeats", async () => {
  const token = fc.constantFrom("she", "She", "said", "no", ".", ",", "[", "]", "#2", "\n", "Émile");
  await fc.assert(
    fc.property(fc.array(token, { minLength: 1, maxLength: 12 }), fc.nat(20), fc.nat(), (tokens, repeats, choice) => {
      const text = `${tokens.join(" ")} she `.repeat(repeats + 1);
      const [excerpts, words] = [new Excerpts(text), wordsOf(text)];
      const { from, to } = words[choice % words.length]!;
      expect(excerpts.find(excerpts.write(from, to, text.length)!)).toEqual([from]);
    }),
  );
});

test("on the command line, a correction holds and guides what follows, and a stale one is told", async () => {
  const table = `name,is,says
Nora Quill,an hour late. [She] had steered,
Nora Quill,,[I shall write both]
Nora Quill,as [she] slept,
`;
  const { stdout, stderr, code } = await run(
    ["--cast", "cast.csv", "--format", "json", "--workers", "1"],
    STORY,
    folderWith({ "cast.csv": table }),
  );
  const [{ entities, quotes }] = lines(stdout);
  const nora = entities.find(({ name }) => name === "Nora Quill");
  expect(nora.mentions.slice(0, 2)).toMatchObject([
    { text: "She", start: STORY.indexOf("She had"), score: 1 },
    { text: "her", start: STORY.indexOf("her hands") },
  ]);
  expect(quotes.find(({ start }) => start === STORY.indexOf("“I shall"))).toMatchObject({ speaker: nora.id, score: 1 });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^[^\n]*"as \[she\] slept" was not applied[^\n]*\n$/)]);
});
