import { describe, expect, test } from "vitest";
import { german } from "../../src/language/de/lexicon.js";
import { english } from "../../src/language/en/lexicon.js";
import { lines } from "../support/cli.js";
import { eventsOf, formatted, script } from "../support/script.js";

test.each([
  ["{Omar|a} lost {{his|a} key|k other}.", "Omar lost Omar's key."],
  [
    "{Ines|a} shut {her|a} door. We rang {her|a}. We gave {her|a} {soup|s other}.",
    "Ines shut Ines's door. We rang Ines. We gave Ines soup.",
  ],
  ["{Ines|a} kept {the old map|m other}, as {it|m} was {hers|a}.", "Ines kept the old map, as the old map was Ines's."],
  ["{The twins|t} woke. {Their|t} room was cold.", "The twins woke. The twins' room was cold."],
  ["{The children|t} ate {their|t} lunch.", "The children ate the children's lunch."],
  ["{Omar|a} met {{his|a} aunt|b}. {She|b} smiled.", "Omar met Omar's aunt. Omar's aunt smiled."],
  ["{Omar|a} hurt {himself|a}. It hailed.", "Omar hurt himself. It hailed."],
  [
    "{Ines|a} called. {She|a}'ll come, and {she|a}'d like tea, as {she|a}'d walked far.",
    "Ines called. Ines will come, and Ines would like tea, as Ines had walked far.",
  ],
  [
    "{Omar|a} sits. {He|a}'s bored, {he|a}'s eaten the pie, and {he|a}'s gone.",
    "Omar sits. Omar is bored, Omar has eaten the pie, and Omar's gone.",
  ],
  [
    "{Omar Diaz (aged 50), a cook|a}, lives here. {He|a} sings.",
    "Omar Diaz (aged 50), a cook, lives here. Omar Diaz sings.",
  ],
  ["{A nurse who knew us|n} came. {She|n} sat.", "A nurse who knew us came. The nurse sat."],
  ["{{Ines|a} and {Omar|b}|c} wed. {They|c} are glad.", "Ines and Omar wed. Ines and Omar are glad."],
  [
    "{The caller|c} rang. {They|c} want help. {They|c} don't wait. Are {they|c} in? {They|c}'re out.",
    "The caller rang. The caller wants help. The caller doesn't wait. Is the caller in? The caller is out.",
  ],
  ["{The caller|c} rang. {They|c} read and write.", "The caller rang. They read and write."],
  ["{The cook|c} wasn’t in, so {his|c} soup burned.", "The cook wasn’t in, so the cook’s soup burned."],
  [
    '{Omar|a} won. "{I|a} beat {him|b}, and {he|a} knows," we read.\n\n> Then {he|a} left.',
    'Omar won. "I beat him, and he knows," we read.\n\n> Then he left.',
  ],
  ["🎈  {Ines|a}   sang.\r\n\r\n{She|a}\tbowed.", "🎈  Ines   sang.\r\n\r\nInes\tbowed."],
  ["{She|a} came in. {She|a} sat.", "She came in. She sat."],
  ["{Ines|a} met us. {She|a 0.55} sat.", "Ines met us. She sat."],
  ["{Nobody|n noun} lost {his|n} way.", "Nobody lost his way."],
  [
    "{Omar|a} keeps site.test/{his|a}/page and `echo 'a' {he|a}` in {his|a} file.",
    "Omar keeps site.test/his/page and `echo 'a' he` in Omar's file.",
  ],
])("rewrites %j", async (marked, expected) => expect(formatted("text", await eventsOf(marked))).toBe(expected));

test.each([
  ["{Paul|a} rief. {Er|a} fror, und keiner half {ihm|a}.", "Paul rief. Paul fror, und keiner half Paul."],
  ["{Lena|a} fand {ihren|a} Hut. Man dankte {ihr|a}.", "Lena fand Lenas Hut. Man dankte Lena."],
  ["{Moritz|a} kam. {Sein|a} Hut fiel.", "Moritz kam. Moritz' Hut fiel."],
  ["{Herr Kolb|a} kam. Man sah {ihn|a}.", "Herr Kolb kam. Man sah Herrn Kolb."],
  [
    "{Lena|a} kam. Wir danken {Ihnen|a} und grüßen {Sie|a}. {Sie|a} ging.",
    "Lena kam. Wir danken Ihnen und grüßen Sie. Lena ging.",
  ],
  ["{Lena|a} trug {ihren|a} neuen Hut, den Hut {ihres|a} Vaters.", "Lena trug ihren neuen Hut, den Hut ihres Vaters."],
  ["{Der Wirt|w noun} kam. {Er|w} rief, und man hörte {ihn|w}.", "Der Wirt kam. Der Wirt rief, und man hörte ihn."],
])("rewrites %j", async (marked, expected) =>
  expect(formatted("text", await eventsOf(marked, { language: german }))).toBe(expected),
);

test("edits map the resolved text back to the source", async () => {
  const marked = "{Ines|a} 🎈 ran. {She|a}'ll rest {her|a} feet.";
  const events = await eventsOf(marked);
  const [edits, resolved] = [lines(formatted("edits", events)), formatted("text", events)];
  expect(edits.map(({ text }) => text)).toEqual(["She", "'ll", "her"]);
  for (const { start, end, text, replacement, resolvedStart } of edits) {
    expect(script(marked).text.slice(start, end)).toBe(text);
    expect(resolved.slice(resolvedStart, resolvedStart + replacement.length)).toBe(replacement);
  }
});

test("a sure link is replaced whatever else its entity is called, and a plural one never by a single thing", async () => {
  const resolved = async (marked) => formatted("text", await eventsOf(marked));
  expect(await resolved("{Orla Mills|a organization} (NYSE: {ORL|a organization}) grew. {It|a} hired.")).toMatch(
    /Orla Mills hired/,
  );
  expect(await resolved("{A road|a other} was built. {They|a other} are wide.")).toMatch(/They are wide/);
  expect(await resolved("{The caller|c} rang. Did {they|c} wait?")).toMatch(/Did the caller wait/);
});

describe("--replace all", () => {
  const all = async (marked, language = english) =>
    formatted("text", await eventsOf(marked, { language }), { replace: "all" });
  const BOARD = "{The Fair Rents Board|a organization} ({FRB|a organization}) met.";

  test.each([
    ["{Orla Inc.|a organization} grew. We like {the firm|a}.", "We like Orla Inc."],
    [
      "{Ada Pell|a} came. {Dr. Pell|a} sat, and {the chemist|a}'s dog too.",
      "Dr. Ada Pell sat, and Ada Pell's dog too.",
    ],
    [`${BOARD} {The FRB|a organization} voted.`, "(FRB) met. The Fair Rents Board voted."],
    [`${BOARD} {An {FRB|a organization} clerk|b} left.`, "met. A Fair Rents Board clerk left."],
    [
      "{Ada Pell|a}, {the mayor|a}, spoke. {She|a} is {the mayor|a}.",
      "Ada Pell, the mayor, spoke. Ada Pell is the mayor.",
    ],
    ['{Ada Pell|a} came. "Ask {Pell|a}," we said.', '"Ask Pell," we said.'],
    ["{Coron Island|a place} is near. {Coron|a place} is small.", "Coron is small."],
    ["{The baker|a} came. {The man|a} sat.", "The man sat."],
    ["{Ada|a} came. {I|a} sat.", "I sat."],
    ["{Ada|a}: {I|a} am {Ada|a}.", "Ada: I am Ada."],
    [
      "{Ada|a}: {I|a} think {I|a}'ve lost {my|a} key. {I|a} don't mind. Am {I|a} late?",
      "Ada: Ada thinks Ada has lost Ada's key. Ada doesn't mind. Is Ada late?",
    ],
    [
      "{Ada|a}: Hello.\n\n{Tom|b}: Do {you|a} see {me|b}? {You|a} try hard, so this is for {you|a}. Thank {you|a}.",
      "Tom: Does Ada see Tom? Ada tries hard, so this is for Ada. Thank you.",
    ],
    ["{Ada|a}: Tom and {I|a} are here. {I|a} did it {myself|a}.", "Ada: Tom and Ada are here. Ada did it themselves."],
  ])("%j", async (marked, ending) => expect((await all(marked)).slice(-ending.length)).toBe(ending));

  test.each([
    [
      "{Greta Holm|a} kam. {Die Chefin|a noun} sprach, und {Holm|a} ging.",
      "Greta Holm kam. Greta Holm sprach, und Greta Holm ging.",
    ],
    ["{Jonas|a}: {Ich|a} freue {mich|a}, weil {ich|a} Zeit habe.", "Jonas: Jonas freut sich, weil Jonas Zeit hat."],
    ["{Jonas|a}: {Ich|a} grabe.", "Jonas: Ich grabe."],
  ])("%j", async (marked, expected) => expect(await all(marked, german)).toBe(expected));

  test("is not the default, and an edit says where its words are from", async () => {
    const events = await eventsOf("{Ada Pell|a} came. {The chemist|a} sat.");
    expect(formatted("edits", events)).toBe("");
    expect(lines(formatted("edits", events, { replace: "all" }))).toMatchObject([
      { text: "The chemist", replacement: "Ada Pell", source: { start: 0, end: 8 } },
    ]);
  });
});
