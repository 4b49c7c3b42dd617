import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inputStage } from "../../src/input/readers.js";
import { MAX_RECORD_LENGTH } from "../../src/input/records.js";
import { settingsOf } from "../../src/options.js";
import { RecordWriter } from "../../src/output/records.js";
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
      fc.property(records, fc.array(fc.nat()), async (some, cuts) => {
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

describe.each(["jsonl", "json"])("a %s record over the limit", (input) => {
  test("comes back whole", async () => {
    const large = JSON.stringify({ text: 'é "\n'.repeat(MAX_RECORD_LENGTH / 4) });
    const items = await read(input, input === "json" ? `[${large}]` : `${large}\n`);
    const writer = new RecordWriter(false, {});
    const [returned] = [JSON.parse([...items.flatMap((item) => writer.push(item)), ...writer.flush()].join(""))].flat();
    expect([returned.source === large, returned.coref.error.code]).toEqual([true, "ERR_LIMIT"]);
  });
});

const textsOf = (items) => ofType(items, "text").map(({ text }) => text);

test("JSONL may have CR line ends, and a mark for UTF-16", async () => {
  const items = await read("auto", Buffer.from('\ufeff{"text":"é"}\r{"text":"b"}\r\n{}', "utf16le"));
  expect(textsOf(items)).toEqual(["é", "b"]);
  expect(ofType(items, "error")[0].message).toMatch(/line 3/);
});

test("a dotted field reaches into a record, unless the record has that very name", async () => {
  const records = '{"a":[{"b":"One"}],"m":{"id":7}}\n{"a.0.b":"Two"}';
  const items = await read("jsonl", records, true, { field: "a.0.b", idField: "m.id" });
  expect([textsOf(items), ofType(items, "open")[0].doc]).toEqual([["One", "Two"], "7"]);
});

describe("a table", () => {
  test("gives every row's text, in any chunks", async () => {
    const texts = fc.array(
      fc.string({ unit: fc.constantFrom("a", "é", "🎉", ",", ";", "\t", '"', "\n", "\r"), minLength: 1 }),
    );
    await fc.assert(
      fc.property(texts, fc.constantFrom(",", ";", "\t"), fc.array(fc.nat()), async (some, delimiter, cuts) => {
        const table = stringify([["id", "text"], ...some.map((text, i) => [i, text])], {
          delimiter,
          quoted_match: /[\r\n]/,
        });
        expect(textsOf(await read("csv", cutAt(Buffer.from(table), cuts)))).toEqual(some);
      }),
    );
  });

  test.each([
    "Notes of March\n\nid; Text \n1;Ann sat, then left.\n;\n",
    'sep=,\r\nid,text,more\r\n1,"Ann sat, then left."\r\n',
    "text\nAnn sat, then left.\n",
  ])("is read from %j", async (table) => expect(textsOf(await read("csv", table))).toEqual(["Ann sat, then left."]));

  test("marks a row that does not fit, and one that never ends", async () => {
    const items = await read("csv", 'id,text\n1,Ann sat, then left.\n2,Fine\n3,"Open\n4,Lost');
    expect(textsOf(items)).toEqual(["Fine"]);
    expect(ofType(items, "error").map(({ message }) => message)).toEqual([
      expect.stringMatching(/record 1, has 3 cells for 2 columns/),
      expect.stringMatching(/record 3, has a quote mark that is never closed/),
    ]);
  });

  test("without the column says which option names it", () =>
    expect(read("auto", "id,body\n1,Ann sat.\n2,Tom ran.\n")).rejects.toThrow(/no column "text".*--field.*id,body/));
});
