import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { createResolver, toNdjson } from "../src/index.js";
import { CHOICES } from "../src/options.js";
import { folderWith, GERMAN_STORY, STORY } from "./support/cli.js";
import { expectContract } from "./support/contract.js";
import { clusters } from "./support/script.js";
import { cutAt } from "./support/text.js";

const coref = await createResolver({ workers: 2 });
afterAll(() => coref.close());

const eventsOf = (chunks, options = {}) => Readable.from([chunks].flat()).pipe(coref.stream(options)).toArray();
const texts = (entity) => entity.mentions.map((mention) => mention.text);

test("resolves people and things", async () => {
  const { entities } = await coref.resolve("Ann lost her hat. Tom found it, and he gave it back to her.");
  expect(entities.map(texts)).toEqual([
    ["Ann", "her", "her"],
    ["her hat", "it", "it"],
    ["Tom", "he"],
  ]);
});

test("a possessive that stands alone is its owner's, though the novels' corpus leaves it unmarked", async () => {
  const { entities } = await coref.resolve(
    'Anne smiled at Tom. "That sharp eye of yours sees everything," said Tom. "It is no fault of mine," said Anne. "The mine is shut."',
  );
  expect(texts(entities[0])).toEqual(["Anne", "yours", "mine", "Anne"]);
});

test("chooses German by itself", async () => {
  const { lang, entities } = await coref.resolve(GERMAN_STORY);
  expect(lang).toBe("de");
  expect(texts(entities.find(({ name }) => name === "Marta Lindner"))).toEqual(
    expect.arrayContaining(["Sie", "ihre", "Marta", "Martas", "Ich"]),
  );
});

test("a German town is a place", async () => {
  const { entities } = await coref.resolve(
    "Marta wohnte in Berlin. Sie fuhr oft nach Berlin zurück, denn Berlin war groß.",
  );
  expect(entities.filter(({ kind }) => kind === "name").map((entity) => [entity.name, entity.class])).toEqual([
    ["Marta", "person"],
    ["Berlin", "place"],
  ]);
});

test("empty input is an empty document", async () => {
  expect(await eventsOf([])).toMatchObject([{ type: "document" }, { type: "end", words: 0 }]);
});

test.each(
  CHOICES.merge.flatMap((merge) => [
    [merge, "en", STORY],
    [merge, "de", GERMAN_STORY],
  ]),
)("--merge %s keeps the contract in %s, in a tiny memory", async (merge, _, story) => {
  const events = await eventsOf(story, { merge, window: 48, maxEntities: 16 });
  expectContract(events, story);
  expect(
    events
      .filter(({ type }) => type === "sentence")
      .map((sentence) => sentence.text)
      .join(""),
  ).toBe(story);
  expect(clusters(events).length).toBeGreaterThan(3);
});

test("gives the same bytes for any chunks and any number of workers", async () => {
  const bytes = Buffer.from(`\ufeff${STORY.slice(0, 520).replaceAll("\n", "\r\n")} Zoë 🎉 waved.`);
  const resolvers = [await createResolver({ workers: 1 }), await createResolver({ workers: 3 }), coref];
  const output = (resolver, chunks) =>
    text(
      Readable.from(chunks)
        .pipe(resolver.stream({ window: 40 }))
        .pipe(toNdjson({ withText: true })),
    );
  const expected = await output(coref, [bytes]);
  expect(
    await output(
      coref,
      Array.from(bytes, (byte) => Buffer.of(byte)),
    ),
  ).toBe(expected);
  await fc.assert(
    fc.property(fc.nat(2), fc.array(fc.nat(), { maxLength: 80 }), async (which, cuts) => {
      expect(await output(resolvers[which], cutAt(bytes, cuts))).toBe(expected);
    }),
    { numRuns: 12 },
  );
  await Promise.all(resolvers.slice(0, 2).map((resolver) => resolver.close()));
});

test("a file as users save it gives the links of the clean one", async () => {
  const links = async (source) =>
    clusters(await eventsOf(source)).map((cluster) => cluster.normalize().replace(/\s+/g, " "));
  const clean = STORY.replaceAll("Nora", "Zoë");
  const expected = await links(clean);
  for (const saved of [
    clean.replaceAll("\n", "\r\n"),
    `\ufeff${clean}`,
    clean.replace(/[“”]/g, '"'),
    clean.normalize("NFD"),
    clean.replace(/(?<=\S)\n(?=\S)/g, " "),
  ]) {
    expect(await links(saved)).toEqual(expected);
  }
});

test("byte offsets count the input's own bytes", async () => {
  for (const [encoding, bytes] of [
    ["utf8", Buffer.from("\ufeffÉmile saw Zoë. He waved.")],
    ["latin1", Buffer.from("Émile saw Zoë. He waved.", "latin1")],
  ] as const) {
    const mentions = (await eventsOf(bytes, { encoding, offsets: "byte", lang: "en" })).filter(
      ({ type }) => type === "mention",
    );
    expect(mentions.map(({ start, end }) => bytes.toString(encoding, start, end))).toEqual(["Émile", "Zoë", "He"]);
  }
});

test("a stalled consumer stops the reading", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 200, max: 1000 }), async (size) => {
      let read = 0;
      const endless = Readable.from(
        (function* () {
          for (;;) yield STORY.slice(0, ((read += size), size));
        })(),
        { objectMode: false },
      );
      const stream = endless.pipe(coref.stream({ window: 32 }));
      await once(stream, "readable");
      for (let before = -1; before < read && read < 1_000_000; await sleep(700)) before = read;
      expect(read).toBeLessThan(300_000);
      expect(stream.readableLength).toBeGreaterThan(0);
      stream.destroy();
    }),
    { numRuns: 2 },
  );
});

test("live mode answers a sentence while the input is open, and never splits a word", async () => {
  const stream = coref.stream({ live: true, lang: "en" });
  const events = stream[Symbol.asyncIterator]();
  const nextSentence = async () => {
    for (;;) {
      const { value } = await events.next();
      if (value.type === "sentence") return value.text.trim();
    }
  };
  stream.write("Ann came in. ");
  expect(await nextSentence()).toBe("Ann came in.");
  stream.write("then she met Marga");
  expect(await nextSentence()).toBe("then she met");
  stream.end("ret there.");
  expect(await nextSentence()).toBe("Margaret there.");
  stream.destroy();
});

test.each([
  [{ window: 0 }, /--window must be a whole number/],
  [{ merge: "best" }, /--merge must be one of/],
  [{ clases: [] }, /--clases is not an option/],
  [{ encoding: "klingon" }, /--encoding/],
  [{ offsets: "byte", encoding: "shift_jis" }, /--offsets/],
  [{ cast: [{ aliases: [] }] }, /character 1 needs a name/],
])("refuses the options %j", (options, message) => expect(() => coref.stream(options as never)).toThrow(message));

test("refuses a damaged model", async () => {
  const model = folderWith();
  cpSync("models/en", model, { recursive: true });
  const weights = readFileSync(join(model, "encoder.weights"));
  weights[1000]! ^= 1;
  writeFileSync(join(model, "encoder.weights"), weights);
  await expect(createResolver({ model })).rejects.toMatchObject({
    code: "ERR_MODEL",
    message: expect.stringContaining("encoder.weights"),
  });
});

test("opens models of format 2, and of format 1, whose GPU graph takes one piece as the CPU's does", async () => {
  const [first, second] = await Promise.all(
    [1, 2].map(async (format) => {
      const model = folderWith();
      cpSync("models/en-fast", model, { recursive: true });
      const { sha256, language, encoder } = JSON.parse(readFileSync(join(model, "manifest.json"), "utf8"));
      if (format === 1) {
        cpSync(join(model, "encoder.onnx"), join(model, "encoder-gpu.onnx"));
        sha256["encoder-gpu.onnx"] = sha256["encoder.onnx"];
      }
      writeFileSync(join(model, "manifest.json"), JSON.stringify({ format, language, encoder, sha256 }));
      const short = (await coref.resolve("Ann lost her hat. She was cold.", { model })).entities.map(texts);
      return { short, story: { ...(await coref.resolve(STORY, { model })), model: "" } };
    }),
  );
  expect(first.short).toContainEqual(["Ann", "her", "She"]);
  expect(second).toEqual(first);
});

test("a closed resolver says so", async () => {
  const closed = await createResolver({ workers: 1 });
  await closed.close();
  await expect(closed.resolve("Ann left.")).rejects.toMatchObject({ code: "ERR_CLOSED" });
});
