import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { english } from "../../src/language/en/lexicon.js";
import { german } from "../../src/language/de/lexicon.js";
import { run } from "../support/cli.js";
import { corpus } from "../support/corpora.js";
import { segment } from "../support/text.js";

const first = (...folder) => corpus(...folder, readdirSync(corpus(...folder)).sort()[0]!);

test("CoNLL-U comes back with nothing changed but its entities", async () => {
  const path = first("gum", "dev");
  const strip = (file) =>
    file
      .split("\n")
      .filter((line) => !line.startsWith("# global.Entity"))
      .map((line) =>
        line
          .replace(/\|?\b(?:Entity|Bridge|SplitAnte)=[^|]*/g, "")
          .replace(/\t\|/, "\t")
          .replace(/\t$/, "\t_"),
      );
  const { stdout } = await run(["--format", "conllu", path]);
  expect(strip(stdout)).toEqual(strip(readFileSync(path, "utf8")));
  expect(stdout).toMatch(/Entity=\(d1e0-/);
});

test("CoNLL-2012 comes back with nothing changed but its last column", async () => {
  const path = first("litbank", "coref", "conll");
  const strip = (file) =>
    file
      .trim()
      .split("\n")
      .map((line) => line.replace(/\t[^\t]*$/, ""));
  expect(strip((await run(["--format", "conll", path])).stdout)).toEqual(strip(readFileSync(path, "utf8")));
});

test.each(readdirSync(corpus("gutenberg")).filter((file) => file.endsWith(".txt")))(
  "the model sees none of the boilerplate of %s",
  (file) => {
    const isEnglish = file.startsWith("war");
    const sentences = segment(
      readFileSync(corpus("gutenberg", file), isEnglish ? "utf8" : "latin1").replace(/^\ufeff/, ""),
      isEnglish ? english : german,
    );
    const words = sentences.flatMap(({ tokens }) => tokens.map(({ form }) => form));
    expect(words.length).toBeGreaterThan(80_000);
    expect(words.filter((word) => /^(?:copyright|trademark|donations)$/i.test(word))).toEqual([]);
  },
);
