import { expect, test } from "vitest";
import { Book } from "../../src/page/model/book.js";
import { correctionsOf } from "../../src/page/model/corrections-file.js";
import { Palette } from "../../src/page/model/palette.js";
import { search } from "../../src/page/model/search.js";
import { StepMaker } from "../../src/page/model/steps.js";
import { Story } from "../../src/page/model/story.js";
import { verseTest } from "../../src/page/model/verse.js";
import { eventsOf } from "../support/script.js";
import { through } from "../support/text.js";

const steps = through(
  new StepMaker(),
  await eventsOf(`{Mr. Tom Hale|t} met {Ann|a} and {Phosphorus|p}. {He|t} bowed to {Annie|n}, and {she|n} laughed.

{A man|m} came. “Good day,” said {he|m says} to {Hale|t}. {I|i} saw it all.`),
);

/** Edits are written with the words of their spans. */
function edited(write = (_span, _id) => [], corrections = []) {
  const book = new Book([...steps, ["corrections", corrections]]);
  const span = (text) => book.spans.find((each) => book.textOf(each) === text)!;
  const story = new Story(
    book,
    write(
      (text) => span(text).index,
      (text) => span(text).entity,
    ),
  );
  const rows = correctionsOf(story, false);
  return { story, rows, owner: (text) => story.ownerOf(span(text))?.name, cast: story.cast.map(({ name }) => name) };
}

test("with no edits, only the whole cast has rows", () => {
  const { story, rows, cast } = edited();
  expect([rows, correctionsOf(story, true).map(({ name }) => name)]).toEqual([[], cast]);
  expect(cast.toSorted()).toEqual(["Ann", "Annie", "Mr. Tom Hale", "Phosphorus"]);
});

test("a mention and a quote are given to someone else, or to someone new", () => {
  const { rows, owner } = edited((span, id) => [
    { type: "give", span: span("she"), to: id("Ann") },
    { type: "describe", figure: 99, as: { name: "Rosa" } },
    { type: "give", span: span("“Good day,”"), to: 99 },
  ]);
  expect([owner("she"), owner("“Good day,”")]).toEqual(["Ann", "Rosa"]);
  expect(rows).toMatchObject([
    { name: "Ann", is: ["bowed to Annie, and [she] laughed"] },
    { name: "Rosa", says: ["laughed. A man came. “[Good day],” said he to Hale"] },
  ]);
});

test("joining, renaming and dismissing keep every name", () => {
  const { rows, cast, owner } = edited((_, id) => [
    { type: "join", from: id("Annie"), into: id("Ann") },
    { type: "describe", figure: id("Annie"), as: { name: "Ann Lee" } },
    { type: "describe", figure: id("Phosphorus"), as: { class: "other" } },
  ]);
  expect([cast.toSorted(), owner("she")]).toEqual([["Ann Lee", "Mr. Tom Hale"], "Ann Lee"]);
  expect(rows).toMatchObject([
    { name: "Ann Lee", aliases: ["Ann", "Annie"], class: "person" },
    { name: "Phosphorus", class: "other" },
  ]);
});

test("someone with no name is joined by their mentions, since their description could be anyone's", () => {
  const { rows } = edited((_, id) => [{ type: "join", from: id("A man"), into: id("Hale") }]);
  expect(rows).toMatchObject([
    { aliases: ["Hale"], is: [expect.stringContaining("[A man]"), expect.stringContaining("[he]")] },
  ]);
});

test("a name that is given to someone leaves its old owner", () => {
  const { rows, owner } = edited((span, id) => [{ type: "alias", span: span("Hale"), to: id("Ann") }]);
  expect([owner("Hale"), owner("He")]).toEqual(["Ann", "Mr. Tom Hale"]);
  expect(rows.map(({ name, aliases }) => [name, ...aliases!].join())).toEqual(["Mr. Tom Hale", "Ann,Hale"]);
});

test("an alias is taken from its owner whatever its full stops", () => {
  const { cast } = edited((_, id) => [{ type: "describe", figure: id("Ann"), as: { aliases: ["mr tom hale"] } }]);
  expect(cast).not.toContain("Mr. Tom Hale");
});

test("earlier corrections are handed on, unless a new one replaces them", () => {
  const earlier = [
    { name: "Annie", is: ["and [she] laughed", "[I] saw"] },
    { name: "Not in this book", class: "other" },
  ];
  const { rows } = edited((span, id) => [{ type: "give", span: span("she"), to: id("Ann") }], earlier);
  expect(Object.fromEntries(rows.map(({ name, is }) => [name, is?.length]))).toEqual({
    Ann: 1,
    Annie: 1,
    "Not in this book": undefined,
  });
});

test("search ignores case, full stops and order, and knows aliases", () => {
  const { story } = edited((_, id) => [{ type: "describe", figure: id("Ann"), as: { aliases: ["Mrs. Lée"] } }]);
  const found = (query) => search(story, query).map(({ figure, alias }) => alias ?? figure.name);
  expect([found("mr tom"), found("HALE, T."), found("mrs lee"), found("nobody")]).toEqual([
    ["Mr. Tom Hale"],
    ["Mr. Tom Hale"],
    ["Mrs. Lée"],
    [],
  ]);
});

test("twelve main characters differ in colour, and keep theirs when their order changes", () => {
  const cast = Array.from({ length: 12 }, (_, id) => ({ id: id * 21, name: `${id}` }));
  const palette = new Palette();
  palette.assign(cast);
  const hues = cast.map((figure) => palette.colourOf(figure).hue);
  const sorted = hues.toSorted((a, b) => a - b);
  expect(Math.min(...sorted.slice(1).map((hue, i) => hue - sorted[i]!))).toBeGreaterThanOrEqual(25);
  palette.assign(cast.toReversed());
  expect(cast.map((figure) => palette.colourOf(figure).hue)).toEqual(hues);
});

test("verse is told from wrapped prose", () => {
  const prose =
    "The ferry came in an hour late, and all who had waited on the quay\nsince dawn went down the steps to meet it, as they did on every other\nday of the year.\n\n";
  const verse = "The tide is out,\n  the lamp is low,\nand who can tell\n\n";
  const book = new Book([prose, prose, verse].map((text) => ["sentence", text, 1, []]));
  expect([prose, verse].map(verseTest(book))).toEqual([false, true]);
});
