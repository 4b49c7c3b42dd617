import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inputStage } from "../../src/input/readers.js";
import { MAX_RECORD_LENGTH } from "../../src/input/records.js";
import { settingsOf } from "../../src/options.js";
import { compose } from "../../src/streams.js";
import { cutAt } from "../support/text.js";

function read(input, chunks, keep = true, options = {}) {
  return Readable.from([chunks].flat().map((chunk) => Buffer.from(chunk)))
    .pipe(compose(inputStage(settingsOf({ input, doc: "in", ...options }), keep)))
    .toArray();
}

const ofType = (items, wanted) => items.filter(({ type }) => type === wanted);

describe.each(["jsonl", "json"])("%s", (input) => {
  const file = (records: string[]) => (input === "json" ? `[${records.join(",\n")}]` : records.join("\r\n\r\n"));

  test("gives every record and its text, in any chunks", async () => {
    const records = fc.array(fc.record({ other: fc.jsonValue(), text: fc.string({ unit: "binary" }) }), {
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(records, fc.array(fc.nat()), async (some, cuts) => {
        const sources = some.map((record) => JSON.stringify(record));
        const items = await read(input, cutAt(Buffer.from(`\ufeff${file(sources)}`), cuts));
        expect(ofType(items, "record").map(({ source }) => JSON.parse(source))).toEqual(
          sources.map((source) => JSON.parse(source)),
        );
        expect(
          ofType(items, "text")
            .map(({ text }) => text)
            .join(""),
        ).toBe(some.map(({ text }) => text).join(""));
      }),
    );
  });

  test("keeps large numbers as they are written", async () => {
    const source = '{"id":12345678901234567891,"x":1.50,"text":"Hi"}';
    const items = await read(input, file([source]));
    expect([`${ofType(items, "record")[0].source}`, ofType(items, "open")[0].doc]).toEqual([
      source,
      "12345678901234567891",
    ]);
  });

  test("marks bad records and goes on", async () => {
    const large = `{"text":"a","other":"${"x".repeat(MAX_RECORD_LENGTH + 200_000)}"}`;
    const bytes = Buffer.from(file(["{}", '{"text":3}', "7", '{"text":"a","coref":1}', large, '{"text":"Fine"}']));
    const items = await read(
      input,
      cutAt(
        bytes,
        Array.from({ length: 16 }, (_, i) => (i + 1) << 20),
      ),
    );
    const problems = [
      /(line|record) 1, has no field "text"/,
      /needs a string/,
      /not a JSON object/,
      /already has/,
      /over the limit/,
    ];
    expect(ofType(items, "error").map(({ message }) => message)).toEqual(
      problems.map((problem) => expect.stringMatching(problem)),
    );
    expect(ofType(items, "text")).toEqual([{ type: "text", text: "Fine" }]);
  });

  test("takes turns in place of a text", async () => {
    const items = await read(input, file(['{"turns":[{"speaker":"Dana","text":"Hi"},{"speaker":2,"text":"Yes"}]}']));
    expect(ofType(items, "text").map(({ text, turn }) => [text, turn.speaker])).toEqual([
      ["Hi\n", "Dana"],
      ["Yes", "2"],
    ]);
  });
});

test("a broken line or a bad byte costs one JSONL record", async () => {
  const items = await read("jsonl", Buffer.from('{"text":\n{"text":"caf\xe9"}\n{"text":"ok"}', "latin1"));
  expect(ofType(items, "error").map(({ code }) => code)).toEqual(["ERR_SYNTAX", "ERR_ENCODING"]);
  expect(ofType(items, "open")).toMatchObject([{ doc: "in:3" }]);
});

test.each(["utf-16le", "latin1"] as const)("JSONL may be %s", async (encoding) => {
  expect(
    ofType(await read("jsonl", [Buffer.from('{"text":"café"}\n', encoding)], true, { encoding }), "text")[0].text,
  ).toBe("café");
});

test.each([
  ["\n]", /record 61, is not valid JSON in line 62: a comma stands before the "\]"/],
  ['{"text" "b"}]', /record 61, is not valid JSON in line 61: expected ':'/],
  ['{"text":"cut', /record 61, .*cut off/],
  ['{"text":"caf\xe9"}]', /record 61, is not valid UTF-8/],
])("an array that goes wrong with %j gives the records before, and the place", async (end, message) => {
  const items = await read("json", Buffer.from(`[${'{"text":"a"},\n'.repeat(60)}${end}`, "latin1"));
  expect(ofType(items, "close")).toHaveLength(60);
  expect(ofType(items, "error")).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test("a JSON text of any size is streamed when records are not returned", async () => {
  const parts = Array.from({ length: 18 }, () => "word ".repeat(200_000));
  const items = await read("json", ['[{"id":"big","text":"', ...parts, '"}]'], false);
  expect([items[0].doc, items.at(-1).type]).toEqual(["big", "close"]);
  expect(ofType(items, "text").reduce((sum, { text }) => sum + text.length, 0)).toBe(18_000_000);
});
