/** The judge here accepts every candidate, so that only a hard rule can keep two mentions apart. */
import { describe, expect, test } from "vitest";
import { anchored, speakers } from "../support/anchored.js";
import { clusters, collected, script } from "../support/script.js";

const gullible = ({ candidates }) => candidates.map((_, i) => 9 - 4 * i);
const sceptical = ({ candidates }) => candidates.map(() => -9);
const apart = async (text, more = {}) => clusters(await anchored(text, { judge: gullible, ...more }));

/** A script's windows, with fields set on the mentions of some labels. */
function marked(text, fields) {
  const { windows } = script(text);
  const all = windows.flatMap(({ mentions }) => mentions);
  const at = (label) => all.find((mention) => mention.label === label)!.position;
  for (const [label, own] of Object.entries(fields(at)))
    Object.assign(
      all.findLast((m) => m.label === label)!,
      own,
    );
  return windows;
}

test("the gullible judge follows any link", async () => {
  expect(await apart("{Mr. Hale|a} sat. {The clerk|a} rose.")).toEqual(["Mr. Hale, The clerk"]);
});

describe("a mention", () => {
  test.each([
    ["has no other gender than a title shows", "{Mr. Hale|a} sat. {She|a} rose.", ["Mr. Hale", "She"]],
    ["in the third person is not the narrator", "{I|a} sat. §{He|a} rose.", ["I", "He"]],
    ["by name is not the narrator", "{I|a} sat. §Then {Tom|a} rose.", ["I", "Tom"]],
    ["is no namesake's", "{Ann Lee|a} sat. §{Bea Lee|a} rose.", ["Ann Lee", "Bea Lee"]],
    [
      "is no other version's",
      "{Tessel V 2 Pro|a other} came. §{Tessel V 3 Pro|a other} went.",
      ["Tessel V 2 Pro", "Tessel V 3 Pro"],
    ],
    ["of a firm is not a person", "{Ann|a} left. {The insurer|a organization} grew.", ["Ann", "The insurer"]],
    ["in the plural is not one thing", "{A road|a other} runs there. {They|a other} object.", ["A road", "They"]],
  ])("%s", async (_, text, expected) => {
    expect(await apart(text)).toEqual(expected);
  });

  test("is not what the wording sets it apart from, nor are the two joined later", async () => {
    const windows = marked("{The tall man|a} sat. {The short man|a} rose.", (at) => ({
      "The short man": { differsFrom: [at("The tall man")] },
    }));
    expect(await apart(windows)).toHaveLength(2);
  });

  test("is what the wording equates it with, and an acronym is no title", async () => {
    const windows = marked("{Port Office|a organization} ({PO|b organization}) shut.", (at) => ({
      PO: { sameAs: at("Port Office"), isAlias: true },
    }));
    expect(collected(await anchored(windows, { judge: sceptical })).entities).toMatchObject([
      { name: "Port Office", aliases: ["PO"] },
    ]);
  });

  test("in a list does not fuse two known people", async () => {
    const windows = marked("{Ann|a} met {Bea|b}. §Then came {Ann|a}, {Bea|b}, and others.", () => ({}));
    Object.assign(windows[1].mentions[1], { sameAs: windows[1].mentions[0].position });
    expect(clusters(await anchored(windows, { judge: sceptical }))).toEqual(["Ann, Ann", "Bea, Bea"]);
  });

  test("with a known name is never a new entity", async () => {
    expect(clusters(await anchored("{Ann|a} sat. §{Ann|b} rose.", { judge: sceptical }))).toEqual(["Ann, Ann"]);
  });

  test("does not give an established character a stranger's name before the book ends", async () => {
    const events = await anchored(`${"{Ann|a} sat. ".repeat(20)}§{Zora|a} rose. §It rained.`, { judge: gullible });
    const ids = new Set(events.filter(({ type }) => type === "mention").map(({ entity }) => entity));
    expect(ids.size).toBe(2);
    expect(events.findIndex(({ type }) => type === "merge")).toBeGreaterThan(
      events.findLastIndex(({ type }) => type === "sentence"),
    );
  });
});

describe("the user's cast", () => {
  test("has two rows for two people", async () => {
    expect(
      await apart("{Ann|a} sat. §{Ann Lee|a} rose.", { cast: [{ name: "Ann" }, { name: "Ann Lee" }] }),
    ).toHaveLength(2);
  });

  test("can say that a name is no person, who then neither speaks nor takes a pronoun", async () => {
    const events = await anchored("{Fate|a} struck. {She|a} laughed.\n\n“Ha,” said {Fate|a says}.", {
      judge: ({ candidates, decision }) => candidates.map(() => (decision.endsWith("Join") ? -9 : 9)),
      cast: [{ name: "Fate", class: "other" }],
    });
    expect(clusters(events)).toEqual(["Fate, Fate", "She"]);
    expect(speakers(events)).not.toEqual(["Fate"]);
  });

  test("can be given a mention, whose name is then no alias, and a quote", async () => {
    const windows = marked("{Tom|t} sat. {Jack|j} rose.\n\n“{I|i} go,” said {Tom|t says}.", () => ({
      Jack: { given: "Bea" },
    }));
    Object.assign(windows[0].passages[0], { given: "Bea" });
    const events = await anchored(windows, { judge: sceptical, cast: [{ name: "Bea" }] });
    expect(collected(events).entities.find(({ name }) => name === "Bea")).toMatchObject({
      aliases: [],
      mentions: { length: 2 },
    });
    expect(events.find(({ type }) => type === "quote").score).toBe(1);
    expect(speakers(events)).toEqual(["Bea"]);
  });
});

describe("two entities are not joined", () => {
  test("if both are labelled speakers", async () => {
    expect(await apart("{Dana Reyes|a}: {I|a} object.\n{Dana|a}: {I|a} agree.")).toEqual(["Dana Reyes, I", "Dana, I"]);
  });

  test("if their titles show two genders", async () => {
    expect(await apart("{Mr. Hale|a} sat. §{Mrs. Hale|a} rose.")).toHaveLength(2);
  });
});

test("a tag with a name decides who speaks", async () => {
  expect(speakers(await anchored("{Ann|a says} sat.\n\n“No,” said {Bob|b}.", { judge: sceptical }))).toEqual(["Bob"]);
});

test("two forms of one name end as one person", async () => {
  const text = "{Dr. Lund|a} sat. §{Dr. Per Lund|b} rose. §{Mrs. Per Lund|c} left.";
  expect(clusters(await anchored(text, { judge: sceptical }))).toEqual(["Dr. Lund, Dr. Per Lund", "Mrs. Per Lund"]);
});

test("a given name ends with the one full name that has it", async () => {
  const people = async (text) => clusters(await anchored(text, { judge: sceptical }));
  expect(await people("{Per Lund|a} sat. §{Per|b} rose.")).toEqual(["Per Lund, Per"]);
  expect(await people("{Per Lund|a} sat. §{Per Berg|c} came. §{Per|b} rose.")).toHaveLength(3);
});

test("a bare surname is not the daughter's", async () => {
  const judge = ({ decision, candidates }) =>
    candidates.map((entity) => (decision === "namedJoin" && entity.names.earliest !== "Mr. Hale" ? 9 : -9));
  const people = async (text) => clusters(await anchored(`${text} §{Hale|b} rose. §{Miss Hale|c} left.`, { judge }));
  expect(await people("")).toEqual(["Hale, Miss Hale"]);
  expect(await people("{Mr. Hale|a} sat.")).toContain("Miss Hale");
});

test("a description follows its links to the same words, however they are spread", async () => {
  const { windows } = script("{The youth|a} sat. {The youth|b} rose. {The youth|c} ran. §{The youth|d} fell.");
  windows[1].mentions[0].links = windows[0].mentions.map(({ position }, i) => ({
    position,
    score: i === 1 ? 0.35 : 0.3,
  }));
  expect(clusters(await anchored(windows, { judge: sceptical }))).toEqual([
    "The youth",
    "The youth, The youth",
    "The youth",
  ]);
});

test("two roles are two people", async () => {
  expect(await apart("{The miller|a} sat. {The baker|a} rose.")).toHaveLength(2);
});

test("two full names that differ are not joined by a surname that they share", async () => {
  expect(await apart("{Ann Lee|a} sat. {Lee|a} read. §{Bea Lee|a} rose.")).toHaveLength(2);
});
