import { expect, test } from "vitest";
import { anchored } from "../support/anchored.js";
import { collected, formatted } from "../support/script.js";

/** The name of each narrator, with how many mentions it has. */
async function narrators(text, more = {}) {
  const { entities } = collected(await anchored(text, more));
  return entities.filter(({ narrator }) => narrator).map(({ name, mentions }) => `${name} ${mentions.length}`);
}

const called = (name, id) => `“Come in, {${name}|${id}},” said {Bob|b says}.\n\n“Yes,” {I|i says} said.\n\n`;

test("one narrator tells every chapter, and has the name that she is called by", async () => {
  const text = `Chapter 1\n\n{I|i} woke.\n\n${called("Ines", "n")}Chapter 2\n\n{I|j} slept.\n`;
  expect(await narrators(text)).toEqual(["Ines 4"]);
});

test("the narrator is nobody whom the narration names", async () => {
  expect(await narrators(`{I|i} saw {Ines|n} there.\n\n${called("Ines", "n")}`)).toEqual(["I 2"]);
});

test("headings name the narrators of alternating chapters, and the cast says who tells which", async () => {
  const chapter = (number, name, other) =>
    `Chapter ${number}: {${name}|${name}}\n\n{I|i} missed {${other}|${other}} today.\n\n`;
  const text = chapter(1, "Ines", "Olaf") + chapter(2, "Olaf", "Ines") + chapter(3, "Ines", "Olaf");
  expect(await narrators(text)).toEqual(["Ines 5", "Olaf 4"]);
  expect(formatted("cast", await anchored(text))).toMatch(/Ines.*sections 1, 3.*\n.*Olaf.*sections 2/);
});

test("letters have their signer as narrator, and the chapters after them another", async () => {
  const text =
    "Letter 1\n\n{I|i} have sailed.\n\n{Karl Brandt|k}\n\nChapter 1\n\n{I|i} was born poor.\n\nChapter 2\n\n{I|i} grew.\n";
  expect(await narrators(text)).toEqual(["Karl Brandt 2", "I 2"]);
});

test("the user's cast can say who narrates, and a row called I takes no speaker's I", async () => {
  const text = "{I|i} woke.\n\n“{I|b} am cold,” said {Bob|b says}.\n";
  expect(await narrators(text, { cast: [{ name: "Ines", narrator: true }] })).toEqual(["Ines 1"]);
  expect(await narrators(text, { cast: [{ name: "I", narrator: true }] })).toEqual(["I 1"]);
});

test("a heading that says who goes on with the story changes the narrator", async () => {
  const part = (verb, name) => `The Story ${verb} by {${name}|${name}}: A Storm\n\n{I|i} slept badly.\n\n`;
  expect(await narrators(part("Begun", "Ines") + part("Continued", "Olaf"))).toEqual(["Ines 2", "Olaf 2"]);
});

test("a name that is only part of a chapter's title does not narrate", async () => {
  const text = `Chapter 1\n\n{I|i} woke.\n\n${called("Ines", "n")}Chapter 2. The Return of {Olaf|o}\n\n{I|j} slept.\n`;
  expect(await narrators(text)).toEqual(["Ines 4"]);
});

test("a diary is its owner's, however much has been told of her", async () => {
  const told = "{Ines|n} walked on.\n\n".repeat(30);
  expect(await narrators(`${told}{Ines|n}’s Diary\n\n{I|i} slept badly.\n`)).toEqual(["Ines 32"]);
});

test("a long book's stray “I” has no row in its cast", async () => {
  const rows = async (count) =>
    formatted("cast", await anchored(`{I|i} begin.\n\n${"{Ines|n} walked on. ".repeat(count)}`));
  expect(await rows(20)).toContain(",I,");
  expect(await rows(500)).not.toContain(",I,");
});

test("a diary's heading within a chapter changes the narrator", async () => {
  const diary = (name) => `{${name}|${name}}’s Diary\n\n{I|i} slept badly.\n\n`;
  expect(await narrators(diary("Ines") + diary("Olaf") + diary("Ines"))).toEqual(["Ines 4", "Olaf 2"]);
});
