import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { german } from "../../src/language/de/lexicon.js";
import { measureFor } from "../../src/text/offsets.js";
import { MAX_SENTENCE_TOKENS } from "../../src/text/sentences.js";
import { inQuote } from "../../src/text/types.js";
import { WindowPacker } from "../../src/text/windows.js";
import { cutAt, forms, segment, through } from "../support/text.js";

test.each([
  ["Mr. Hale met Dr. J. R. Bell. They sat.", ["Mr. Hale met Dr. J. R. Bell .", "They sat ."]],
  ["She was\r\nnot there. He\nwas.", ["She was not there .", "He was ."]],
  ["A Title\n\nIt began", ["A Title", "It began"]],
  ["“Stop!” Mrs. Hale cried. “Now.” He did.", ['" Stop ! " Mrs. Hale cried .', '" Now . "', "He did ."]],
  ["She didn’t see Ann’s dog—it ran.", ["She did n't see Ann 's dog — it ran ."]],
  ["It cost 3.50 in the U.S. They paid.", ["It cost 3.50 in the U.S.", "They paid ."]],
  ["I saw _her_ at [the inn](http://inn.test/a).", ["I saw her at the inn ."]],
  ["# News\n- one thing\n- another\n\nDone.", ["News", "one thing", "another", "Done ."]],
  ["Zoe\u0308 won 🎉.", ["Zoë won 🎉 ."]],
])("cuts %j", (text, expected) => expect(forms(text)).toEqual(expected));

test("cuts German", () => {
  expect(forms("Am 3. Mai kam z.B. Hr. v. Aschau. »Geht's?« fragte er.", german)).toEqual([
    "Am 3. Mai kam z.B. Hr. v. Aschau .",
    '" Geht \'s ? " fragte er .',
  ]);
});

test("bounds a sentence with no punctuation", () => {
  const sentences = segment("and then she went on ".repeat(400));
  expect(Math.max(...sentences.map(({ tokens }) => tokens.length))).toBe(MAX_SENTENCE_TOKENS);
  expect(sentences.flatMap(({ tokens }) => tokens)).toHaveLength(2000);
});

test("bounds a line with no spaces", () => {
  expect(Math.max(...segment("x".repeat(200_000)).map(({ text }) => text.length))).toBeLessThan(10_000);
});

test("passes over Project Gutenberg's header and licence", () => {
  const book =
    "The Project Gutenberg eBook of Tides\n\nYou may copy it.\n\n*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\nProduced by Some Volunteers\n\nAnn swam.\n\n*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\nProject Gutenberg thanks you.\n";
  expect(forms(book)).toEqual(["Ann swam ."]);
  expect(segment(book).flatMap(({ tokens }) => tokens)[0]!.start).toBe(book.indexOf("Ann"));
});

describe("quotes", () => {
  const quoted = (text, language?) =>
    segment(text, language)
      .flatMap(({ tokens }) => tokens)
      .filter(({ turn, form }) => inQuote(turn) && /\w/.test(form))
      .map(({ form }) => form)
      .join(" ");
  test.each([
    "»Ja«, sagte er, »gut.« Aus.",
    "«Ja», sagte er, «gut.» Aus.",
    "„Ja“, sagte er, „gut.“ Aus.",
    '"Ja", sagte er, „gut." Aus.',
  ])("reads %s", (text) => expect(quoted(text, german)).toBe("Ja gut"));
  test("tells apostrophes from single quotes", () =>
    expect(quoted("'Take the boys' boat,' said Ann's aunt.")).toBe("Take the boys boat"));
  test.each([
    ["— Where have you been? said Anna.\n\n— I waited.\n\nShe left.", "Where have you been I waited"],
    ["—Come, the old miller said, we are late. Hurry!", "Come we are late Hurry"],
    ["— Yes, he said, turning away. He sat down.", "Yes"],
    ["— Is it far? Ann asked.\n— No — said Tom — not very.", "Is it far No not very"],
    ["— Well, he said that it was.", "Well he said that it was"],
    ["- Is it far? asked Ann.\n- Not very.", "Is it far Not very"],
    ["Plans:\n\n– Ann sells her boat.\n\n- Does it float?\n\n— Ann Hale", ""],
    ['She sat. " Who is it ? " she asked . " Tom . " He came in .', "Who is it Tom"],
    ['She has a 24"x36" print. He likes it.', ""],
    ['"The 27" screen is mine," she said. "I am 27" was all he said.', "The 27 inch screen is mine I am 27"],
  ])("finds the speech in %j", (text, speech) => expect(quoted(text)).toBe(speech));
  test("finds German speech after a dash", () =>
    expect(quoted("– Kommst du? fragte Marta.\n\n– Gleich.", german)).toBe("Kommst du Gleich"));
  test("recovers from a missing mark", () => expect(quoted("“Wait here\n\nShe left. “Good.”")).toBe("Wait here Good"));
});

describe("sections", () => {
  const titles = (text, language?, pattern?) =>
    segment(text, language, undefined, pattern).flatMap(({ section }) => section ?? []);
  const body = "\n\nThe tide came in and went out again.\n\n";
  test("come from chapter, numeral and Markdown headings", () => {
    expect(
      titles(
        `BOOK ONE\n\nCHAPTER I. Fog${body}Chapter Twenty-One${body}IV${body}## Notes ##${body}Chapter one was dull, she said.${body}`,
      ),
    ).toEqual(["BOOK ONE, CHAPTER I. Fog", "Chapter Twenty-One", "IV", "Notes"]);
    expect(titles(`Erstes Kapitel${body}2. Kapitel${body}`, german)).toEqual(["Erstes Kapitel", "2. Kapitel"]);
  });
  test("do not come from a table of contents", () => {
    const contents = ["I", "II", "III", "IV"].map((n) => `CHAPTER ${n}. Title\n`).join("");
    expect(titles(`Contents\n\n${contents}\n\nCHAPTER I.${body.repeat(9)}CHAPTER II.${body}`)).toEqual([
      "CHAPTER I.",
      "CHAPTER II.",
    ]);
  });
  test("can be overridden", () => expect(titles(`Chapter 1${body}Day 2${body}`, undefined, /^Day/)).toEqual(["Day 2"]));
});

test("in a play, a heading may follow a speech that breaks off", () => {
  const play = "LENE. Ja. KNUT. Nein. LENE. Doch, ich – KNUT. Still! Die NATO – UNO. LENE. Gut.";
  expect(forms(play, german).slice(4)).toEqual([
    "LENE .",
    "Doch , ich —",
    "KNUT .",
    "Still !",
    "Die NATO — UNO .",
    "LENE .",
    "Gut .",
  ]);
});

test("speaker headings label transcripts and plays, but not prose", () => {
  const speakers = (text, language?) =>
    segment(text, language)
      .filter(({ tokens }) => tokens.length > 0)
      .map(({ speaker }) => speaker);
  expect(speakers("Dana: i sent it\nLee Ito: Thanks. I have it.\n\nThey left.")).toEqual([
    "Dana",
    "Lee Ito",
    "Lee Ito",
    undefined,
  ]);
  expect(speakers("MARTA. Komm. JONAS. Nein. MARTA. Doch. JONAS leise. Gut.", german).slice(4)).toEqual([
    "MARTA",
    "MARTA",
    "JONAS",
    "JONAS",
  ]);
  expect(speakers("THE STORM.\n\nI woke. NASA had called.\n\nNote: I slept.").filter(Boolean)).toEqual([]);
});

describe("any text", () => {
  const piece = fc.oneof(
    fc.constantFrom(
      "Mr. ",
      "Ann",
      " she ",
      ". ",
      "!",
      "“",
      "”",
      '"',
      "'",
      "\n",
      "\r\n",
      "\r",
      "\n\n",
      "```\n",
      "# ",
      "Chapter 1\n",
      "Bo: ",
      "🎉",
      "e\u0301",
      "\u00a0",
      "x".repeat(3000),
    ),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const texts = fc.array(piece, { maxLength: 60 }).map((pieces) => pieces.join(""));

  test("is partitioned by its sentences, whatever the chunks", async () => {
    await fc.assert(
      fc.property(texts, fc.array(fc.nat()), (text, cuts) => {
        const sentences = segment(text);
        expect(sentences.map((sentence) => sentence.text).join("")).toBe(text);
        expect(sentences.reduce((sum, { words }) => sum + words, 0)).toBe(text.split(/\s+/).filter(Boolean).length);
        expect(segment(cutAt(text, cuts))).toEqual(sentences);
      }),
    );
  });

  test("has tokens that slice back in every unit", async () => {
    const slicers = {
      utf16: (text, from, to) => text.slice(from, to),
      codepoint: (text, from, to) => Array.from(text).slice(from, to).join(""),
      byte: (text, from, to) => Buffer.from(text).toString("utf8", from, to),
    };
    await fc.assert(
      fc.property(texts, fc.constantFrom("utf16", "codepoint", "byte"), (text, unit) => {
        for (const sentence of segment(text, undefined, measureFor(unit, "utf-8"))) {
          for (const { from, to, start, end } of sentence.tokens)
            expect(slicers[unit](text, start, end)).toBe(sentence.text.slice(from, to));
        }
      }),
    );
  });
});

test("windows hold whole sentences, and repeat the overlap", () => {
  const windows = through(
    new WindowPacker(6, ({ tokens }) => tokens.length, 1),
    segment("Ann ran. Bob sat. Cy hid. Di won. Ed fell."),
  );
  expect(windows.map(({ sentences, repeated }) => [sentences.map(({ index }) => index), repeated])).toEqual([
    [[0, 1], 0],
    [[1, 2, 3], 1],
    [[3, 4], 1],
  ]);
});
