import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { parseCast } from "../../src/input/cast-file.js";
import { corpusReader } from "../../src/input/corpus.js";
import { eventsOf, formatted } from "../support/script.js";
import { cutAt, through } from "../support/text.js";

const STORY =
  "Chapter 1\n\n{Ann Lee|a} met {Bob|b}, and {{her|a} dog|d other} barked at {him|b}.\n\n“Hush,” said {Ann|a says}.\n\n“No,” said {Bob|b says}.\n\nChapter 2\n\n{She|a} left {him|b} there.\n";
const table = (csv) => parse(csv, { columns: true }) as Record<string, string>[];

/** The events of STORY, with Bob called something else. */
async function withName(name) {
  return (await eventsOf(STORY)).map((event) =>
    event.type === "entity" && event.name === "Bob" ? { ...event, name } : event,
  );
}

test("mentions has a row for each, with its section", async () => {
  const rows = table(formatted("mentions", await eventsOf(STORY)));
  expect(rows).toHaveLength(9);
  expect(rows.at(-2)).toMatchObject({ text: "She", name: "Ann Lee", section: "2", section_title: "Chapter 2" });
});

test("cast lists the named people, and reads back", async () => {
  const csv = formatted("cast", await withName("=cmd()"));
  expect(table(csv)).toMatchObject([
    { name: "Ann Lee", aliases: "Ann", pronouns: "she", mentions: "4", quotes: "1", first: "11" },
    { name: "'=cmd()" },
  ]);
  expect(parseCast(csv)).toMatchObject([{ name: "Ann Lee", aliases: ["Ann"], pronouns: "she" }, { name: "=cmd()" }]);
});

test.each([
  'Name;Aliases\r\nAnn Lee;"Ann; Annie"\r\n;\r\n',
  "name\taliases\nAnn Lee\tAnn|Annie",
  "sep=,\nname, aliases\n Ann Lee ,Ann;Annie\n",
])("a cast can be saved as %j", (csv) => {
  const [character, ...rest] = parseCast(csv) as { name: string; aliases: string[] }[];
  expect([character!.name, character!.aliases.map((alias) => alias.trim()), rest]).toEqual([
    "Ann Lee",
    ["Ann", "Annie"],
    [],
  ]);
});

test("edges count shared paragraphs and exchanges by section", async () => {
  const events = await eventsOf(STORY);
  expect(table(formatted("edges", events, { minMentions: 2 }))).toMatchObject([
    { Source: "Ann Lee", Target: "Bob", Weight: "2", paragraphs: "1", exchanges: "1", section: "1" },
    { Weight: "1", section: "2" },
  ]);
  expect(table(formatted("edges", events))).toEqual([]);
});

test("network is GEXF in which names stay text", async () => {
  const xml = formatted("network", await withName('<script>"&\x01'), { minMentions: 2 });
  const { graph } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(xml).gexf;
  expect(graph.nodes.node.map(({ label }) => label)).toEqual(["Ann Lee", '<script>"&\ufffd']);
  expect(graph.edges.edge.weight).toBe("3");
  expect(xml).not.toContain("<script");
});

test("pretty names each link, and disarms escape codes", async () => {
  const events = await eventsOf("{Ann|a} typed \x1b[2J and {she|a} left.");
  expect(formatted("pretty", events, { colour: false })).toBe("Ann typed \ufffd[2J and she[Ann] left.\n");
  expect(formatted("pretty", events)).toContain("\x1b[38;5;33mshe\x1b[0m");
});

test.each(["conll", "conllu"] as const)("%s is read back with the same mentions, in any chunks", async (format) => {
  const bytes = Buffer.from(formatted(format, await eventsOf(STORY)));
  await fc.assert(
    fc.property(fc.array(fc.nat()), (cuts) => {
      const sentences = through(corpusReader(format, "file", "utf-8"), cutAt(bytes, cuts)).filter(
        ({ type }) => type === "raw-sentence",
      );
      const spans = sentences
        .flatMap(({ mentions }) => mentions)
        .map(({ entity, first, last }) => `${entity.at(-1)}:${first}-${last}`);
      expect(spans.slice(0, 5)).toEqual(["0:2-3", "1:5-5", "0:8-8", "2:8-9", "1:12-12"]);
      expect(spans).toHaveLength(9);
    }),
    { numRuns: 30 },
  );
});

test.each(["conll", "conllu"] as const)(
  "the %s reader gives documents or a clear error for any rows",
  async (format) => {
    const cell = fc.constantFrom(
      "_",
      "-",
      "(1",
      "1)",
      "(2)",
      "Entity=(e1-person",
      "Entity=e1)",
      "Entity=(",
      "x",
      "1",
      "1-2",
      "1.1",
    );
    const row = fc.oneof(
      fc.constantFrom("", "# newdoc", "#begin document (a)", "#end document"),
      fc.array(cell, { maxLength: 3 }).map((cells) => ["1", "w", "0", "w", "_", "_", "0", ...cells].join("\t")),
    );
    await fc.assert(
      fc.property(fc.array(row), (rows) => {
        let outcome;
        try {
          outcome = through(corpusReader(format, "file", "utf-8"), [rows.join("\n")]).at(-1).type;
        } catch (error) {
          outcome = (error as Error).message;
        }
        expect(outcome).toMatch(/^close$|^file, line \d+: /);
      }),
    );
  },
);
