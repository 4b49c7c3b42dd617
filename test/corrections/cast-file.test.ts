import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkCast, narratorsOf, sectionList } from "../../src/cast.js";
import { parseCast, readCastFile } from "../../src/input/cast-file.js";
import { tableOf } from "../../src/page/model/corrections-file.js";
import { folderWith } from "../support/cli.js";

const read = (content) => readCastFile(join(folderWith({ "cast.csv": content }), "cast.csv"));

test("a table as the first release wrote it opens, and its narrator counts", async () => {
  const table = `doc,name,aliases,pronouns,mentions,quotes,first,last,narrator
old/a.txt,Hale,Mr. Hale; Tom Hale,he,812,40,0,9000,yes
old/a.txt,Ann,,she,12,1,30,800,no
`;
  expect(await read(table)).toEqual([
    { name: "Hale", aliases: ["Mr. Hale", "Tom Hale"], pronouns: "he", narrator: true },
    { name: "Ann", aliases: [], pronouns: "she" },
  ]);
});

test("rows of single corrections join their character's row, by its name or an alias", async () => {
  const table = `name,aliases,class,narrator,is,says
annie,,,,then [she] left,
Ann,Annie,,"sections 2-3",,
Ann,,,,,[Go home]
Phosphorus,,not a person,,,
Tom,,,,saw [him],
`;
  expect(await read(table)).toEqual([
    { name: "Ann", aliases: ["Annie"], narrator: "sections 2-3", is: ["then [she] left"], says: ["[Go home]"] },
    { name: "Phosphorus", aliases: [], class: "other" },
    { name: "Tom", aliases: [], is: ["saw [him]"] },
  ]);
});

test.each([
  ["UTF-16 with tabs", Buffer.from("\ufeffname\taliases\r\nJörg\tJo\r\n", "utf16le")],
  ["a title above the header", "The cast, by name\n\nName;Aliases\nJörg;Jo\n"],
  ["a separator line", "sep=;\nname;aliases;;\nJörg;Jo;;\n"],
])("reads a table with %s", async (_, content) => {
  expect(await read(content)).toEqual([{ name: "Jörg", aliases: ["Jo"] }]);
});

test("a comma outside quotes is refused, and does not cut an excerpt short", async () => {
  await expect(read("name,is\nAnn,well, [she] said\n")).rejects.toThrow(/Ann has more cells/);
});

test("what the page writes is read back as it was", async () => {
  const words = fc
    .stringMatching(/^[a-zé=+@"',[\]-]{1,8}( [A-Z"',]{1,5}){0,2}$/)
    .filter((text) => !text.startsWith("'"));
  const some = fc.array(words, { minLength: 1, maxLength: 3 });
  const character = fc.record({
    name: words,
    aliases: some,
    narrator: fc.constantFrom(true, "sections 1-4, 7"),
    is: some,
    says: some,
  });
  await fc.assert(
    fc.property(
      fc.uniqueArray(character, { selector: ({ name }) => name.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "") }),
      (cast) => {
        expect(checkCast(parseCast(tableOf(cast).slice(1)), "cast")).toEqual(cast);
      },
    ),
  );
});

test("a section's narrator is whoever lists it, by number or by title, else whoever narrates the rest", () => {
  const cast = [
    { name: "Walton", narrator: true },
    { name: "Victor", narrator: `${sectionList([5, 2, 3])}; 9-` },
    { name: "Elizabeth", narrator: "chapter vi." },
  ];
  const titles = ["", "Letter 1", "I", "II", "III", "IV", "V", "CHAPTER VI", "CHAPTER VII", "End", "Notes"];
  expect(titles.map((title, section) => narratorsOf(cast, { section, title })[0]!.name[0]).join("")).toBe(
    "WWVVWVWEWVV",
  );
});
