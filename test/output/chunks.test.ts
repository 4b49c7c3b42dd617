import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { createResolver, toFormat } from "../../src/index.js";
import { lines } from "../support/cli.js";
import { eventsOf, formatted, script } from "../support/script.js";

const resolver = await createResolver({ workers: 1, lang: "en" });
afterAll(() => resolver.close());

const chunksOf = async (marked, chunkSize) => lines(formatted("chunks", await eventsOf(marked), { chunkSize }));
const textsOf = async (marked, chunkSize = 10) => (await chunksOf(marked, chunkSize)).map(({ text }) => text);
const OPENING = "{Ada Pell|a} runs {Orla Mills|o organization} from a barn in town.\n\n";

test.each([
  ["{She|a} likes {the firm|o}, and {it|o} likes {her|a}.", "Ada Pell likes Orla Mills, and it likes her."],
  ["{Pell|a} sat, and {Pell|a} ate.", "Ada Pell sat, and Pell ate."],
  ['"{He|t} loves {her|a}," we said.', '"He loves her [Ada Pell]," we said.'],
  ["{She|a 0.55} sat down again.", "She sat down again."],
])("only an entity's first mention in a chunk gets its name: %j", async (marked, expected) =>
  expect((await textsOf(OPENING + marked))[1]).toBe(expected),
);

test("a chunk lists its named entities with their keys", async () => {
  const [, chunk] = await chunksOf(`${OPENING}{She|a} sold {a loom|l other} on {Monday|m other}.`, 10);
  expect(chunk.entities).toEqual([{ entity: 0, key: "ada-pell", name: "Ada Pell", class: "person" }]);
});

test("chunks end at paragraphs, else at sentences, else at a comma", async () => {
  expect(await textsOf("We came at noon.\n\nWe ate well. We left quite soon after.")).toEqual([
    "We came at noon.",
    "We ate well. We left quite soon after.",
  ]);
  expect(await textsOf("We came. We ate well. We left, and we ran, and we sang all the long way back home.")).toEqual([
    "We came. We ate well.",
    "We left, and we ran, and we sang all the",
    "long way back home.",
  ]);
  expect((await textsOf("We left the old inn at noon, and we sang all the way home."))[0]).toBe(
    "We left the old inn at noon,",
  );
});

test("a chunk that starts inside a turn says who speaks", async () =>
  expect(await textsOf("{Ada|a}: {I|a} have read the whole long report twice. {I|a} like it.")).toEqual([
    "Ada: I have read the whole long report twice.",
    "Ada: I like it.",
  ]));

test("whatever the size, chunks keep to it, lose nothing, and are the source with their edits", async () => {
  const piece = fc.constantFrom(
    ..."{She|a} sat.;{It|o} grew and grew, as {the firm|o} had hoped that {it|o} would do in the end.;🎈 Fine.;{Pell|a} left.".split(
      ";",
    ),
    "\n\n",
    "\r\n",
    "word ".repeat(30),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 15 }), fc.integer({ min: 10, max: 40 }), async (pieces, size) => {
      const marked = OPENING + pieces.join(" ");
      const { text: source } = script(marked);
      let reached = 0;
      for (const { start, end, text, edits } of await chunksOf(marked, size)) {
        expect(text.split(/\s+/).length).toBeLessThanOrEqual(size);
        expect(start).toBeGreaterThanOrEqual(reached);
        expect(source.slice(reached, start).trim()).toBe("");
        const restored = edits.reduceRight(
          (rest, edit) =>
            rest.slice(0, edit.resolvedStart) + edit.text + rest.slice(edit.resolvedStart + edit.replacement.length),
          text,
        );
        expect(restored).toBe(source.slice(start, end));
        reached = end;
      }
      expect(source.slice(reached).trim()).toBe("");
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a Markdown file is cut at its headings, and keeps its code", async () => {
  const source =
    "# Guide\n\n## Install\n\nRun **this**:\n\n```sh\nnpm install fernlog\n```\n\n## Use\n\nOpen a [file](https://example.org).\n";
  const { chunks } = await resolver.resolve(source, { input: "markdown", include: ["chunks"] });
  expect(chunks.map(({ headings }) => headings)).toEqual([
    ["Guide", "Install"],
    ["Guide", "Use"],
  ]);
  expect(chunks[0]!.text).toMatch(/Run this:\s+```sh\nnpm install fernlog\n```$/);
  expect(source.slice(chunks[0]!.start, chunks[0]!.end)).toMatch(/^Guide[^]*```$/);
  expect(chunks[1]!.text).toBe("Use\n\nOpen a file.");
});

test("a web page's chunks read as text, and its resolved text stays valid", async () => {
  const source =
    "<html><body><p><b>Barlow &amp; Finch</b> raised fees last year.</p><script>it()</script><p>It has 40 partners in all.</p></body></html>";
  const { chunks, text } = await resolver.resolve(source, {
    include: ["chunks", "text"],
    chunkSize: 10,
    minScore: 0.5,
  });
  expect(chunks.map((chunk) => chunk.text)).toEqual([
    "Barlow & Finch raised fees last year.",
    "Barlow & Finch has 40 partners in all.",
  ]);
  expect(text).toBe(source.replace("It has", "Barlow &amp; Finch has"));
});

test("resolve gives only what is asked for, and refuses what it cannot give", async () => {
  const source = "Ada Pell lost her hat.";
  expect(await resolver.resolve(source)).not.toHaveProperty("text");
  const { text, edits, entities } = await resolver.resolve(source, {
    include: ["text", "edits"],
    cast: [{ name: "Lady Ada", aliases: ["Ada Pell"] }],
  });
  expect(text).toBe("Ada Pell lost Lady Ada's hat.");
  expect(entities.find(({ id }) => id === edits[0]!.entity)).toMatchObject({ key: "lady-ada" });
  for (const options of [{ include: ["words"] }, { include: "text" }, { chunkSize: 2 }, { replace: "some" }])
    await expect(resolver.resolve(source, options as never)).rejects.toMatchObject({ code: "ERR_OPTION" });
});

test("organisations and places are nodes only if the classes are chosen", async () => {
  const edges = async (options) => {
    const events = resolver.stream(options).end("Ada Pell joined Orla Mills Ltd. in Leeds.");
    return (await events.pipe(toFormat("edges", { minMentions: 1 })).toArray()).join("");
  };
  expect(await edges({})).not.toContain("Orla");
  expect(await edges({ classes: ["person", "organization"] })).toMatch(
    /\nAda Pell,Orla Mills Ltd\.,.*,ada-pell,orla-mills-ltd\n$/,
  );
});
