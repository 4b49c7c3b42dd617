import { once } from "node:events";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { folderWith, lines, run, seen, start, STORY } from "../support/cli.js";
import { expectContract } from "../support/contract.js";
import { epub } from "../support/files.js";

test("pipes a text to events, and says nothing else", async () => {
  const { stdout, stderr, code } = await run([], STORY);
  expect([stderr, code]).toEqual(["", 0]);
  expectContract(lines(stdout), STORY);
});

test("has help with examples, and a version", async () => {
  expect((await run(["--help"])).stdout).toContain("Examples:");
  expect((await run(["--version"])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.each([
  [[], Buffer.from("caf\xe9 au lait", "latin1"), 1, /--encoding latin1.*ERR_ENCODING/],
  [[], Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1]), 1, /binary.*ERR_BINARY/],
  [[], gzipSync(STORY).subarray(0, 40), 1, /damaged gzip/],
  [[], "Старый смотритель поднялся на маяк до наступления ночи и долго смотрел на лодки.", 1, /--lang/],
  [["missing.txt"], "", 1, /Cannot read missing.txt: no such file/],
  [["samples"], "", 1, /it is a folder/],
  [["--model", "samples"], "Hi", 1, /ERR_MODEL/],
  [["--input", "conll"], "Just some prose.\n", 1, /line 1/],
  [["--format", "pdf"], "", 2, /--format must be one of/],
  [["--workers", "many"], "", 2, /--workers must be a whole number/],
  [["--sections", "("], "", 2, /--sections/],
  [["--colour"], "", 2, /unknown option/],
])("%j gives one clear line for bad input or usage (%#)", async (args, input, expected, message) => {
  const { stdout, stderr, code } = await run(args, input);
  expect(stderr).toMatch(/^coref-stream: .*\n$/);
  expect(stderr).toMatch(message);
  expect([code, stdout.includes('"end"')]).toEqual([expected, false]);
});

test.each([
  ["a closed pipe", (child) => child.stdout.destroy(), [0, null]],
  ["Ctrl-C", (child) => child.kill("SIGINT"), [null, "SIGINT"]],
])("%s ends it quietly while the workers are busy", async (_, stop, exit) => {
  const child = start([]);
  child.stdin.write(STORY.repeat(400));
  const stderr = text(child.stderr);
  await seen(child.stdout, /mention/);
  stop(child);
  expect(await once(child, "exit")).toEqual(exit);
  expect(await stderr).toBe("");
});

test("each file is a document, gzipped or not, under one header", async () => {
  const folder = folderWith({ "a.txt": "Ann sat down.", "b.txt.gz": gzipSync("Tom stood up.") });
  const { stdout } = await run(["--format", "cast", "a.txt", "b.txt.gz"], "", folder);
  expect(stdout.split("\n").map((row) => row.split(",", 2).join())).toEqual([
    "doc,name",
    "a.txt,Ann",
    "b.txt.gz,Tom",
    "",
  ]);
});

test("records come back in order, and a bad one is marked and counted", async () => {
  const records = [
    '{"n": 12345678901234567890, "text": "Tom lost his keys."}',
    "{broken",
    '{"text": "Старый смотритель поднялся на маяк до наступления ночи и долго смотрел на лодки."}',
    '{"text":""}',
  ];
  const { stdout, stderr, code } = await run(["--input", "jsonl", "--format", "text"], records.join("\n"));
  expect(stdout.startsWith(`${records[0]!.slice(0, -1)},"coref":{"resolved":"Tom lost Tom's keys."`)).toBe(true);
  expect(lines(stdout).slice(1)).toMatchObject([
    { record: 2, source: "{broken", coref: { error: { code: "ERR_SYNTAX" } } },
    { coref: { error: { code: "ERR_LANGUAGE" } } },
    { coref: { resolved: "" } },
  ]);
  expect(stderr).toMatch(/line 2.*\n.*line 3.*\n.*2 records failed/);
  expect(code).toBe(1);
});

test("a JSON array comes back as an array", async () => {
  const { stdout } = await run(["--input", "json", "--field", "body"], '[{"body":"Ann sat."},{"body":"Tom ran."}]');
  expect(JSON.parse(stdout).map(({ coref }) => coref.entities[0].name)).toEqual(["Ann", "Tom"]);
  expect(JSON.parse((await run(["--input", "json"], "[]")).stdout)).toEqual([]);
});

test("eval scores a response file, and the pipeline on a key's tokens", async () => {
  const key = (await run(["--format", "conllu"], STORY)).stdout;
  const folder = folderWith({
    "key.conllu": key,
    "bare.conllu": key.replace(/Entity=\S+/g, "_"),
    "short.conllu": key.slice(0, key.indexOf("\n\n")),
  });
  const f1 = async (...args) =>
    JSON.parse((await run(["eval", "key.conllu", "--json", ...args], "", folder)).stdout).conll.f1;
  expect([await f1("--response", "key.conllu"), await f1("--response", "bare.conllu")]).toEqual([100, 0]);
  expect(await f1()).toBeGreaterThan(90);
  expect((await run(["eval", "key.conllu", "--response", "short.conllu"], "", folder)).stderr).toContain("ERR_EVAL");
});

test("records on standard input are known for what they are", async () => {
  expect(lines((await run([], '{"text":"Ann sat."}\n')).stdout)).toMatchObject([
    { coref: { entities: [{ name: "Ann" }] } },
  ]);
  const { stdout } = await run(
    ["--field", "body", "--format", "text"],
    'n;body\r\n007;"Tom lost his keys."\r\n8;=1\r\n',
  );
  expect(parse(stdout, { delimiter: ";" }).map((row) => row.slice(0, 3))).toEqual([
    ["n", "body", "resolved"],
    ["007", "Tom lost his keys.", "Tom lost Tom's keys."],
    ["8", "=1", "'=1"],
  ]);
});

test("an array with a comma after its last record comes back as a valid one, with the fault marked", async () => {
  const { stdout, stderr, code } = await run([], '[\n{"text":"Ann sat."},\n{"text":"Tom ran."},\n]');
  expect(JSON.parse(stdout).map(({ coref }) => coref.error?.code ?? coref.entities[0].name)).toEqual([
    "Ann",
    "Tom",
    "ERR_SYNTAX",
  ]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/line 4.*after record 2/)]);
});

test("--format source prints the text that a container's offsets count into", async () => {
  const book = await epub([{ title: "Fog", paragraphs: ["Tom lost his keys."] }]);
  const source = (await run(["--format", "source"], book)).stdout;
  expect(source).toBe("Fog\n\nTom lost his keys.\n");
  expectContract(lines((await run([], book)).stdout), source);
});

test("a file in the encoding that it declares comes back declaring UTF-8", async () => {
  const file = Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><p>Zoë lost her keys.</p>', "latin1");
  expect((await run(["--format", "text"], file)).stdout).toMatch(
    /^<\?xml version="1.0" encoding="utf-8" +\?><p>Zoë lost Zoë's keys.<\/p>$/,
  );
});
