import { describe, expect, test } from "vitest";
import { german } from "../../src/language/de/lexicon.js";
import { english } from "../../src/language/en/lexicon.js";
import { kinship, Kinship } from "../../src/merge/anchored/names/compare.js";
import { parseName } from "../../src/merge/anchored/names/parse.js";
import { anchored, speakers } from "../support/anchored.js";
import { clusters, collected, formatted, script } from "../support/script.js";

test.each([
  ["Cal Reed", "Callum Reed", "given"],
  ["Mr. Hale", "Mrs. Hale", "conflict"],
  ["Miss Hale", "Mrs. Hale", "doubtful"],
  ["Margaret Hale", "Miss Hale", "family"],
  ["Margaret Hale", "Peggy", "given"],
  ["Margaret Hale", "Maria Hale", "conflict"],
  ["Mr Hale", "Mister Hale", "same"],
  ["J. Thornton", "John Thornton", "full"],
  ["Colonel Ashby", "Ashby Thornton", "conflict"],
  ["Natásha", "NATASHA", "same"],
  ["Margaret", "Miss Hale", "unrelated"],
  ["Ron", "Ronan Vale", "indirect"],
  ["Mary", "Marmion", "unrelated"],
  ["Tessel 2.0", "Tessel 3.0", "conflict"],
])("%s and %s are %s", (a, b, expected) => {
  expect(kinship(parseName(a, english), parseName(b, english), english)).toBe(Kinship[expected]);
});

test.each([
  ["Ottilie", "Ottilien", "full"],
  ["Lydiens", "Lydia", "full"],
  ["Julia", "Julie", "unrelated"],
  ["Thomas", "Thoma", "unrelated"],
  ["Paul", "Paula", "unrelated"],
  ["Herrn von Aschau", "Aschau", "given"],
  ["Frau von Aschau", "Aschau", "doubtful"],
])("in German, %s and %s are %s", (a, b, expected) => {
  expect(kinship(parseName(a, german), parseName(b, german), german)).toBe(Kinship[expected]);
});

test("a German name loses its -s only where a genitive can stand", () => {
  expect(kinship(parseName("Aschaus", german, true), parseName("Aschau", german), german)).toBe(Kinship.full);
});

describe("names", () => {
  test("keep one family apart", async () => {
    const text =
      "{Mr. Hale|a} sat. {Mrs. Hale|b} sewed. {Miss Hale|c} read. §{Miss Hale|d} rose. {Mr. Hale|e} slept. {Mrs. Hale|f} sighed.";
    expect(clusters(await anchored(text))).toEqual([
      "Mr. Hale, Mr. Hale",
      "Mrs. Hale, Mrs. Hale",
      "Miss Hale, Miss Hale",
    ]);
  });

  test("are not lent to the holder's wife, however sure the link", async () => {
    const text =
      "{Aschau|a} kam. {Er|a} saß. {Er|a} las. §{Baronin Aschau|b} kam. {Sie|b} saß. {Sie|b} las. §{Aschau|b} ging.";
    expect(clusters(await anchored(text, { language: german }))).toEqual([
      "Aschau, Er, Er, Aschau",
      "Baronin Aschau, Sie, Sie",
    ]);
  });

  test("keep their gender against a noun of the other", async () => {
    expect(clusters(await anchored("{Mr. Hale|a} sat. {The widow|a} rose. {She|a} left."))).toEqual([
      "Mr. Hale",
      "The widow, She",
    ]);
  });

  test("cut a cluster at its weakest link", async () => {
    expect(clusters(await anchored("{Ann Lee|a} sat. {She|a} read. {She|a 0.6} came in. {Bea Cox|a} waved."))).toEqual([
      "Ann Lee, She",
      "She, Bea Cox",
    ]);
  });

  test("outlast a long absence in a small memory, and the fullest is chosen", async () => {
    const filler = Array.from({ length: 60 }, (_, i) => `§Then {a thing|t${i} other} fell.`).join(" ");
    const events = await anchored(`{Margaret|a} sat. {Margaret Hale|a} read. ${filler} §{Margaret|b} rose.`, {
      maxEntities: 16,
    });
    expect(collected(events).entities[0]).toMatchObject({
      name: "Margaret Hale",
      aliases: ["Margaret"],
      mentions: { length: 3 },
    });
    expect(events.findIndex((event) => event.type === "entity" && event.final)).toBeLessThan(events.length / 2);
  });

  test("keep a title that a rare fuller form would drop", async () => {
    const text = `${"{Princess Vera|a} sat. ".repeat(12)}{Vera Orlova|a} rose.`;
    expect(collected(await anchored(text)).entities).toMatchObject([
      { name: "Princess Vera", aliases: ["Vera Orlova"] },
    ]);
  });

  test("take in a stranger who turns out to be known", async () => {
    const events = await anchored("{Tom|a} left. §{A man|b} knocked. {He|b} waited. §It was {Tom|b}.");
    expect(clusters(events)).toEqual(["Tom, A man, He, Tom"]);
    expect(events.filter(({ type }) => type === "merge")).toHaveLength(1);
  });
});

test("a relative is known by whose relative they are", async () => {
  const text = "{Mrs. Lee|m} came. {Ann|a} kissed {{her|a} mother|m}. §“{{My|x} mamma|y} is ill,” said {Ann|a says}.";
  expect(clusters(await anchored(text))).toContain("Mrs. Lee, her mother, My mamma");
});

test("a given name and a bare surname are one person, if the book's full name has both", async () => {
  const judge = ({ decision, candidates }) => candidates.map((_, i) => (decision === "name" && i === 0 ? 9 : -9));
  const text = (family) => `{Per|a} sat. §{${family}|b} rose. §{Per|c} read. {Per Lund|c} left.`;
  const people = async (family) => clusters(await anchored(text(family), { judge }));
  expect(await people("Lund")).toEqual(["Per, Lund, Per, Per Lund"]);
  expect(await people("Mr. Lund")).toEqual(["Per, Per, Per Lund", "Mr. Lund"]);
});

test.each([
  ["St. Hale", "Hale"],
  ["Hale III", "Hale"],
  ["Gallant Hale", "Hale"],
  ["Hale Brandt", "Hale Brandt"],
])("one %s among many Hales is called %s", async (rare, name) => {
  const events = await anchored(`${"{Hale|a} sat. ".repeat(20)}So {${rare}|a} rose.`, {
    judge: ({ candidates }) => candidates.map(() => 9),
  });
  expect(collected(events).entities.map((entity) => entity.name)).toEqual([name]);
});

describe("dialogue", () => {
  test("a quote that runs on keeps its speaker, whoever the model points to", async () => {
    const text = "{Bob|b} sat. {Ann|a says} said: “It was dark.\n\n§“{I|1} saw {Bob|b says} fall.”";
    expect(speakers(await anchored(text))).toEqual(["Ann", "Ann"]);
  });

  test("alternates untagged lines, across windows, and settles I and you", async () => {
    const events = await anchored(
      "“{I|1} am cold,” said {Ann|a says}.\n\n“Take {my|2} coat,” said {Bob|b says}.\n\n§“{You|3} are kind.”\n\n“{I|4} know {you|5}.”",
    );
    expect(speakers(events)).toEqual(["Ann", "Bob", "Ann", "Bob"]);
    expect(clusters(events)).toEqual(["I, Ann, you", "my, Bob, You, I"]);
  });

  test("gives a pronoun with a faint link to a name whose gender is not yet known", async () => {
    expect(clusters(await anchored("{Captain Ro|a} came. {She|a 0.05} sat."))).toEqual(["Captain Ro, She"]);
    expect(clusters(await anchored("{Captain Ro|a} came. {She|a 0.05} sat.\n\n“Good.”"))).toEqual(["Captain Ro, She"]);
  });

  test("gives a quoted phrase no speaker", async () => {
    expect(speakers(await anchored("{Ann|a says} called it a “fine day” and left."))).toEqual([null]);
  });

  test("keeps one narrator for the whole text", async () => {
    const events = await anchored("{I|a} woke. §{Bob|b} came. §{I|c} rose. “{I|d} am up,” {I|c says} said.");
    expect(
      collected(events)
        .entities.filter(({ narrator }) => narrator)
        .map(({ mentions }) => mentions.length),
    ).toEqual([4]);
  });

  test.each([
    [english, "{I|1} am cold, said {Ann|a}.\n\nTake {my|1} coat, {Bob|b} said. {I|1} am warm.\n\n{I|1} thank {you|2}."],
    [
      german,
      "{Ich|1} friere, sagte {Ann|a}.\n\nNimm {meinen|1} Rock! rief {Bob|b}. {Mir|1} ist warm.\n\n{Ich|1} danke {dir|2}.",
    ],
  ])("follows speech that has no quote marks %#", async (language, text) => {
    const { entities } = collected(await anchored(text, { language }));
    expect(entities.map(({ name, mentions, narrator }) => [name, mentions.length, narrator])).toEqual([
      ["Ann", 3, false],
      ["Bob", 4, false],
    ]);
  });

  test("keeps a narrator who now and then reports what others said", async () => {
    const text = `${"{I|a} walked on. ".repeat(8)}{I|a} was too late, {Bob|b} said.`;
    expect(clusters(await anchored(text))).toEqual([Array.from({ length: 9 }, () => "I").join(", "), "Bob"]);
  });

  test("knows a labelled speaker by the label as a noun, and keeps like labels apart", async () => {
    const text =
      "{Dana Reyes|a}: {I|b} object.\n{Judge|c noun}: {I|d} see.\n{Dana|e}: {I|f} thank {the judge|g}, not {a judge|h}.";
    expect(clusters(await anchored(text))).toEqual(["Dana Reyes, I", "Judge, I, the judge", "Dana, I", "a judge"]);
  });

  test("lets speaker labels override the links", async () => {
    expect(clusters(await anchored("{Dana|d}: {I|a} sent it.\n{Lee|l}: {I|a} thank {you|y}."))).toEqual([
      "Dana, I, you",
      "Lee, I",
    ]);
  });
});

test("a cast mends a split and a fusion, whatever the case and accents", async () => {
  const cast = [{ name: "Zoë Marsh", aliases: ["the captain", "PIP"] }, { name: "Zoe Hart" }];
  const events = await anchored("{Zoe Marsh|a} sat. {The captain|b} rose. {Pip|c} left. {Zoe Hart|c} stayed.", {
    cast,
  });
  expect(clusters(events)).toEqual(["Zoe Marsh, The captain, Pip", "Zoe Hart"]);
  expect(collected(events).entities[0].name).toBe("Zoë Marsh");
});

test("only the wanted classes are told", async () => {
  expect(clusters(await anchored("{Ann|a} saw {Rome|r place} and {a hat|h other}.", { classes: ["place"] }))).toEqual([
    "Rome",
  ]);
});

describe("labelled speakers", () => {
  test("with no name take the one that they answer to, or give", async () => {
    const text = "{A|a}: Is it shut, {Vera|v}?\n{B|b}: {I|i} shut it.\n{A|a}: {My|m} name is {Piet|p}.";
    expect(
      collected(await anchored(text))
        .entities.map(({ name }) => name)
        .sort(),
    ).toEqual(["Piet", "Vera"]);
  });

  test("of a play are one speaker with or without the surname", async () => {
    const { windows } = script("{VERA|a}: {I|a} go.\n{PIET|b}: Stay.\n{VERA LUND|c}: {I|c} will not.");
    expect(clusters(await anchored(windows, { judge: ({ candidates }) => candidates.map(() => -9) }))).toEqual([
      "VERA, I, VERA LUND, I",
      "PIET",
    ]);
  });
});

test("a quote has an addressee, and a score that is lower with no tag", async () => {
  const events = await anchored("“Sit,” said {Ann|a says}.\n\n“Why, {Ann|a}?” said {Bob|b says}.\n\n“Because.”");
  const [first, second, third] = events.filter(({ type }) => type === "quote");
  expect([second.addressee, second.score, third.speaker]).toEqual([first.speaker, 1, first.speaker]);
  expect(third.score).toBeLessThan(1);
});

test("a cry is no character", async () => {
  expect(formatted("cast", await anchored("“{Hurrah|h}!” cried {Ann|a says}."))).not.toContain("Hurrah");
});
