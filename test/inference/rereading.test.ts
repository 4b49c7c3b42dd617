import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Rereader } from "../../src/inference/rereading/rereader.js";
import { german } from "../../src/language/de/lexicon.js";
import { english } from "../../src/language/en/lexicon.js";
import { ENTITY_CLASSES } from "../../src/events.js";
import { script } from "../support/script.js";

function reread(marked: string, language = english, change = (window) => window) {
  const rereader = new Rereader(language);
  return script(marked, language).windows.flatMap((window) => rereader.push(change(window)).mentions);
}

/** Each mention that is the same as another, or likely links to one, as "label → label". */
function pairs(marked: string, language = english, field: "sameAs" | "links" = "sameAs"): string[] {
  const mentions = reread(marked, language);
  return mentions.flatMap((mention) => {
    const target = field === "sameAs" ? mention.sameAs : mention.links.find(({ score }) => score > 0.5)?.position;
    return target === undefined
      ? []
      : [`${mention.label} → ${mentions.find(({ position }) => position === target)!.label}`];
  });
}

test("a play's heading is one name, with its stop", () => {
  const labelled = (window) => {
    for (const sentence of window.sentences) sentence.speaker = "DER GRAF";
    return window;
  };
  expect(reread("DER {GRAF|a}.", german, labelled)).toMatchObject([
    { label: "DER GRAF", kind: "name", first: 0, last: 2 },
  ]);
});

describe("names", () => {
  test("a given name is no mention inside its own full name, but an owner is", () => {
    const labels = (text) => reread(text).map(({ label }) => label);
    expect(labels("{{Ada|a} Pell|b} won.")).toEqual(["Ada Pell"]);
    expect(labels("{{Ada|a}'s Tom|b} won.")).toHaveLength(2);
  });

  test.each([
    ["{Retired nurse Ada Pell|a} won.", "Ada Pell"],
    ["{Prime Minister Ada Pell|a} won.", "Ada Pell"],
    ["{President Pell|a} won.", "President Pell"],
    ["{Mary Baker Pell|a} won.", "Mary Baker Pell"],
    ["{{Ada Pell|a} MP|b} won.", "Ada Pell"],
    ["{Orla Mills|a organization} Ltd. won.", "Orla Mills Ltd."],
    ["{Orla|a organization}, Inc. won.", "Orla, Inc."],
    ["{Pell|a} & {Finch|b} won.", "Pell & Finch"],
    ["{Fernlog|a other} 1.4 is out.", "Fernlog 1.4"],
    ["{The Office for Fair Rents|a organization} won.", "Office for Fair Rents"],
    ["{Orla|a organization} 2.5 million is owed.", "Orla"],
  ])("%j has the one name %j", (marked, name) =>
    expect(reread(marked).map(({ label, kind }) => [label, kind])).toEqual([[name, "name"]]),
  );

  test("authors joined by an ampersand stay two", () =>
    expect(reread("{Pell|a} & {Finch|b} (1999) agree.").map(({ label }) => label)).toEqual(["Pell", "Finch"]));

  test.each([
    ["{Orla|a} was founded in May.", "organization"],
    ["{Orla|a}'s chief executive left.", "organization"],
    ["{Orla Motors|a} grew.", "organization"],
    ["{Orla|a} grew.", "person"],
    ["{Mr. Bank|a} grew.", "person"],
  ])("%j names a %s", (marked, type) =>
    expect(reread(marked)[0]!.labels[ENTITY_CLASSES.indexOf(type as never) + 1]).toBe(1),
  );
});

describe("the wording equates", () => {
  test.each([
    [
      "{The Fair Rents Board|a organization} ({FRB|b}) met. §{The FRB|c} voted.",
      ["FRB → Fair Rents Board", "FRB → FRB"],
    ],
    ["{Gradient noise scaling|a other} (GNS) helps.", ["GNS → gradient noise scaling"]],
    ["{The Fair Rents Board|a organization} ({UK|b place}) met.", []],
    ["{Orla|a} (NYSE: ORL) rose.", ["ORL → Orla"]],
    [
      '{Orla Ltd.|a}, of {Bath|b place} (the "Seller"), sells. {The Seller|c} ships.',
      ["Seller → Orla Ltd.", "Seller → Seller"],
    ],
    ['{Orla Ltd.|a} and {Vik Oy|b} (together the "Parties") agree.', []],
    ["{Lola Vance|a} (born {Dora Wojcik|b}; 1950) sings.", ["Dora Wojcik → Lola Vance"]],
    ["{Hamlet|a} ({Ada Pell|b}) enters.", []],
    ["{The Mayor|a}, {Ada Pell|b}, spoke.", ["Ada Pell → the Mayor"]],
    ["{Ada Pell|a}, 45, {a baker|b}, spoke.", ["a baker → Ada Pell"]],
    ["{Ada Pell|a}, {the cook|b}, and {the maid|c} left.", []],
    ['"Ask {the cook|a}, {Ada|b}."', []],
    ["{The shipping firm|a organization} {Orla|b} grew.", ["Orla → The shipping firm"]],
    ["We told {the manager|a} {Ada|b} was ill.", []],
    ["We bought {a startup|a organization} called {Orla|b}.", ["Orla → a startup"]],
    ["{The man|a} called {Ada|b} to the door.", []],
  ])("%j", (marked, expected) => expect(pairs(marked)).toEqual(expected));

  test("in German", () =>
    expect(pairs("{Die Tarn GmbH|a} (nachfolgend „Käufer“) zahlt. {Der Käufer|b} prüft.", german)).toEqual([
      "Käufer → Tarn GmbH",
      "Käufer → Käufer",
    ]));

  test("nothing in a CoNLL-2012 file", () => {
    const inCorpus = (window) => ({ ...window, sentences: [{ columns: { format: "conll", lines: [] } }] });
    expect(
      reread("{The Mayor|a}, {Ada Pell|b}, spoke.", english, inCorpus).filter(({ sameAs }) => sameAs !== undefined),
    ).toEqual([]);
  });
});

describe("links", () => {
  test.each([
    ["{The red box|a other} is full. It rains. {The blue box|a other} is not.", []],
    ["{The mail server|a other} is up. {The test server|a other} is not.", []],
    ["{The red box|a other} fell. {The damaged box|a other} is here.", ["The damaged box → The red box"]],
    ["{Fernlog|a other} 1.4 is old. {Fernlog|a other} 1.5 is new.", []],
    ["{Clerk|a noun} types. {Driver|a noun} waits.", []],
    ["{Robin Ash|a} waves. {She|a} ignores {Robin|b}.", []],
    ["{Robin Ash|a} waves. {She|a} is {Robin|b}.", ["She → Robin Ash"]],
    ["{Orla Ltd.|a} grew. {She|a} smiled.", []],
    ["{The farmers|a} fear that {a road|b other} will ruin {their|b} land.", ["their → The farmers"]],
    ["{The tenant|a} rang. {They|a} left.", ["They → The tenant"]],
    ["{Ada|a} and {Tom|b} met {the twins|c}. §{They|c} left.", ["They → Ada and Tom"]],
    ["{Ada|a} and {Tom|b} knew {the twins|c} and met {them|c}.", ["them → the twins"]],
    ["{Emil|a} is the son of {King Otto|b} and {{his|a} wife|c}.", ["his → King Otto"]],
    ["{The nurse|a} came. {She|a} sat. {The cook|b} came. {She|a} ate.", ["She → The nurse", "She → The cook"]],
    [
      "{Orla|a organization}, {a charity|b organization}, met {Vik|c organization}. {The charity|c organization} grew.",
      ["a charity → Orla", "The charity → Orla"],
    ],
    ["{Orla Foods|a organization} grew. {The retailer|b} is glad.", ["The retailer → Orla Foods"]],
  ])("%j", (marked, expected) => expect(pairs(marked, english, "links")).toEqual(expected));

  test("a contrast is passed on to the merge", () => {
    const [red, blue] = reread("{The red box|a other} is full. {The blue box|a other} is not.");
    expect(blue!.differsFrom).toEqual([red!.position]);
  });
});

test("whatever the words, mentions stay nested and in order, and link back to ones that exist", async () => {
  const piece = fc.constantFrom(
    ..."{Orla|a};{Ada Pell|b};{the Seller|c organization};{a firm|d organization};{they|b};{she|a};{AP|e};{the mayor|f}".split(
      ";",
    ),
    ...'( ) " , & and Ltd. 2.0 MP called the born NYSE : Seller'.split(" "),
    ". It rains. §Then",
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      const mentions = reread(`Then ${pieces.join(" ")} ended.`);
      const positions = mentions.map(({ position }) => position);
      expect(positions).toEqual([...new Set(positions)].sort((a, b) => a - b));
      for (const [i, { first, last, head, links, sameAs, sentence }] of mentions.entries()) {
        expect(first <= head && head <= last).toBe(true);
        for (const target of [...links.map(({ position }) => position), ...(sameAs === undefined ? [] : [sameAs])])
          expect(positions.slice(0, i)).toContain(target);
        for (const other of mentions.slice(0, i).filter((earlier) => earlier.sentence === sentence)) {
          const [isInside, isAround] = [
            first <= other.first && other.last <= last,
            other.first <= first && last <= other.last,
          ];
          expect(other.last < first || last < other.first || isInside !== isAround).toBe(true);
        }
      }
    }),
    { seed: 1, numRuns: Number(process.env["RUNS"] ?? 300) },
  );
});
