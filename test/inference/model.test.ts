import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createResolver } from "../../src/index.js";
import { Model } from "../../src/inference/model.js";
import { PieceCutter } from "../../src/inference/pieces.js";
import { folderWith, GERMAN_STORY } from "../support/cli.js";
import { segment } from "../support/text.js";

const manifest = JSON.parse(readFileSync("models/en-accurate/manifest.json", "utf8"));

test("--model accurate follows each document's language", async () => {
  const coref = await createResolver({ model: "accurate", workers: 1 });
  onTestFinished(() => coref.close());
  const english = await coref.resolve("Rita gave Paul the lamp because he had asked her for it.");
  expect(english.model).toBe("en-accurate");
  expect(english.entities.map(({ mentions }) => mentions.map(({ text }) => text))).toEqual([
    ["Rita", "her"],
    ["Paul", "he"],
    ["the lamp", "it"],
  ]);
  expect((await coref.resolve(GERMAN_STORY)).model).toBe("de-accurate");
});

test.each(["de", "de-accurate"])("%s gives places, organisations and things their classes", async (model) => {
  const coref = await createResolver({ model, workers: 1 });
  onTestFinished(() => coref.close());
  const { entities } = await coref.resolve(
    "Lissabon wächst. Die Europäische Union zahlt. Selma Roth hat den Vertrag gelesen.",
  );
  expect(entities.map((entity) => [entity.name, entity.class])).toEqual([
    ["Lissabon", "place"],
    [expect.stringContaining("Union"), "organization"],
    ["Selma Roth", "person"],
    ["den Vertrag", "other"],
  ]);
});

test("only a model whose manifest says so is shown where paragraphs open", async () => {
  const marked = async (name: string) => {
    const [piece] = new PieceCutter(await Model.load(name)).cut(segment("So it was. So it is.\n\nSo it will be."));
    return piece!.marks.filter((mark) => mark >= 8).length;
  };
  const old = folderWith();
  cpSync("models/en-fast", old, { recursive: true });
  const { language, sha256 } = JSON.parse(readFileSync(join(old, "manifest.json"), "utf8"));
  writeFileSync(join(old, "manifest.json"), JSON.stringify({ format: 2, language, sha256 }));
  expect([await marked("en-fast"), await marked(old)]).toEqual([2, 0]);
});

test.each([
  [{ marks: [...manifest.marks, "italics"] }, /expects other marks/],
  [{ marks: ["quote", "case"] }, /expects other marks/],
  [{ tables: { ...manifest.tables, words: manifest.tables.words.toReversed() } }, /expects other words/],
  [{ tables: { ...manifest.tables, genres: ["news"] } }, /expects other genres/],
  [{ format: manifest.format + 1 }, /Upgrade coref-stream/],
  [{ language: "fr" }, /is not a model's manifest/],
])("refuses a model whose manifest has %j", async (change, message) => {
  const folder = folderWith({ "manifest.json": JSON.stringify({ ...manifest, ...change }) });
  await expect(Model.load(folder)).rejects.toMatchObject({
    code: "ERR_MODEL",
    message: expect.stringMatching(message),
  });
});
