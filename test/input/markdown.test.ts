import { Readable } from "node:stream";
import { text as textOf } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { tests as examples } from "commonmark-spec";
import { micromark } from "micromark";
import { afterAll, expect, test, vi } from "vitest";
import { createResolver, toFormat } from "../../src/index.js";
import { escapeAt } from "../../src/text/markup.js";
import { read, sourceOf, told } from "../support/reading.js";

const coref = await createResolver({ workers: 1, lang: "en" });
afterAll(() => coref.close());

const rewritten = (text: string, input) =>
  textOf(
    Readable.from([text])
      .pipe(coref.stream({ input }))
      .pipe(toFormat("text", { minScore: 0 })),
  );

test.each([
  ["# News\n- one thing\n- another\n\n```\nshe = 1\n```\nDone.", ["{News} News", "one thing", "another", "Done ."]],
  ["---\nTitle: He\ntags:\n  - a\n---\nAnn won.", ["Ann won ."]],
  [
    "Tides\n=====\n\n1. ```\n   he\n   ````\n2. Ann won.\n\n    \n\nx\n\n    she = 1",
    ["{Tides} Tides", "Ann won .", "x"],
  ],
  ["See [her notes](a.md 'Bob') and ![Cy](c.png) [more][Di].\n\n[Di]: /di 'Ed'", ["See her notes and more ."]],
  ["The `Planner` calls `it` and `a.b('c')`.", ["The Planner calls `it` and `a.b('c')` ."]],
  ["O&#39;Neill \\& Zo&euml; <b>sat</b><!-- Bob -->.", ["O'Neill & Zoë sat ."]],
  ["| Who | What |\n| --- | --- |\n| Ann | her hat |", ["Who", "What", "Ann", "her hat"]],
  ["<div title='Bob'>Ann <i>sat</i>.</div>\n\n<script>\n\nhe\n</script>", ["Ann sat ."]],
  ["```\nhe = 1\n\nAnn found a hat in the hall.\n", ["Ann found a hat in the hall ."]],
  ["<!-- Bob\n\nAnn found a hat in the hall.\n", ["Ann found a hat in the hall ."]],
  ["---\nAnn sat down.\n\nTom stood.\n\n---\nThey left.", ["Ann sat down .", "Tom stood .", "They left ."]],
])("reads %j", async (text, expected) => expect(told(await read("a.md", text))).toEqual(expected));

test.each([
  ["Ann wrote:\n\n    I am well and I hope you are.\n", ["Ann wrote :", "I am well and I hope you are ."]],
  ["# Letters\n\n    I am well and I hope you are.\n", ["{Letters} Letters", "I am well and I hope you are ."]],
  ["```\nAnn sat down in the hall.\n```\n", ["Ann sat down in the hall ."]],
  ['---\n\n    "Go," he said.\n\n    She went.\n', ['" Go , " he said .', "She went ."]],
  ["# Use\n\n    Ann.run(her);\n", ["{Use} Use"]],
  ["Run this.\n\n```\nhe = 1\n```\nDone.", ["Run this .", "Done ."]],
  ["---\nAnn: Hello.\nTom: Yes.\n---\n", ["[Ann] Ann : Hello .", "[Tom] Tom : Yes ."]],
])("reads the text file %j as Markdown only as far as it looks it", async (text, expected) =>
  expect(told(await read("a.txt", text))).toEqual(expected),
);

test("a long file reads as its parts do, wherever the parser's parts end", async () => {
  const part =
    "## Log\n\n- Ann sat.\n\n  Tom *stood*.\n\n      he = 1\n\n> She left.\n\n```\nThe code is long and it says so.\n\nThe code goes on for a while.\n```\n\n";
  const once = told(await read("a.md", part));
  expect(told(await read("a.md", part.repeat(400)))).toEqual(Array(400).fill(once).flat());
  expect(told(await read("a.md", `\`\`\`\n${"he = 1\n".repeat(30_000)}\`\`\`\nDone.`))).toEqual(["Done ."]);
});

test("a very long paragraph is read whole, and stays one", async () => {
  const sentences = await read("a.md", "Ann *sat* down there.\n".repeat(2000));
  expect(told(sentences)).toEqual(Array(2000).fill("Ann sat down there ."));
  expect(sentences.at(-1)!.paragraph).toBe(0);
});

test("a live feed's code is unseen, and its sentences are answered before their paragraph ends", async () => {
  const stream = coref.stream({ live: true });
  const mentions: string[] = [];
  stream.on("data", ({ type, text }) => type === "mention" && mentions.push(text));
  for (const part of ["# No", "tes\n\n``", "`\nBob said ", "he left.\n", "```\n\nMar", "ta **sat** down. "]) {
    stream.write(part);
    await setTimeout(20);
  }
  await vi.waitFor(() => expect(mentions).toContain("Marta"), 10_000);
  expect(mentions).not.toContain("Bob");
  stream.destroy();
});

test("--sections sees a heading's marks", async () => {
  const sentences = await read("a.md", "# Book\n\n## One\n\nAnn sat.", { sections: /^## / });
  expect(sentences.flatMap(({ section }) => section ?? [])).toEqual(["## One"]);
});

test("a replacement takes no markup along, and is escaped for its place", async () => {
  expect(await rewritten("[Tom Hale](a.md) lost *his* keys.", "markdown")).toBe(
    "[Tom Hale](a.md) lost *Tom Hale's* keys.",
  );
  expect(
    await rewritten("<p><b>Halden &amp; Crowe</b> raised fees last year. <i>It</i> has 40 partners.</p>", "html"),
  ).toContain("<i>Halden &amp; Crowe</i>");
  const at = { text: "", tokens: [], reading: { text: "", tokens: [{ from: 0, to: 0, markup: "markdown" as const }] } };
  for (const name of ["C*Star [v2]", "_x_ <b>", "1. FC Köln", "# AT&amp;T", "a`b` \\"])
    expect(micromark(escapeAt(at, 0, name))).toBe(
      `<p>${name.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;")}</p>`,
    );
});

const SPEC = examples.map(({ markdown, html, number }) => ({ markdown: markdown.replace(/→/g, "\t"), html, number }));

test("every example of the CommonMark specification is partitioned by its sentences", async () => {
  for (const { markdown } of SPEC) expect(sourceOf(await read("a.md", markdown))).toBe(markdown);
});

test(
  "every example of the specification that has code keeps it under --format text",
  { timeout: 120_000 },
  async () => {
    const codeIn = (text) => micromark(text, { allowDangerousHtml: true }).match(/<code[^>]*>[^]*?<\/code>/g);
    const withCode = SPEC.filter(({ html }) => html.includes("<code"));
    let changed = 0;
    for (const { markdown, number } of withCode) {
      // The examples have no pronouns, so their words are made into some, after a name that they could stand for.
      const text = `Tom Hale lost his keys.\n\n***\n\n${markdown.replace(/\b(?:foo|bar|baz|aaa|bbb|code|hi|one|two|a|b)\b(?![=>])/g, "he left")}`;
      const result = await rewritten(text, "markdown");
      expect([number, codeIn(result)]).toEqual([number, codeIn(text)]);
      changed += Number(result.split("he left").length < text.split("he left").length);
    }
    expect(withCode.length).toBeGreaterThan(100);
    expect(changed).toBeGreaterThan(20);
  },
);
