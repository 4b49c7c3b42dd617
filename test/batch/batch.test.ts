import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runJob } from "../../src/batch/job.js";
import { Engine } from "../../src/engine.js";
import { contents } from "../support/batch.js";
import { BIN, folderWith, lines, start, STORY } from "../support/cli.js";
import { batchIn, QUICK, unfinishedIn } from "./support.js";

const USUAL = "in --out out --format cast,text";
const ANN = "Ann lost her hat.";

function project(files) {
  const folder = folderWith(files);
  return {
    folder,
    batch: batchIn(folder),
    at: (path: string) => join(folder, path),
    results: (out = "out") => contents(folder, out),
  };
}

const ending = (code: number, pattern: RegExp) => ({ code, stderr: expect.stringMatching(pattern) });

test("a bad file does not stop the rest, its list can be fed back, and a rerun leaves that retry's results", async () => {
  const { batch, results } = project({
    "in/a.txt": ANN,
    "in/old/b.txt": Buffer.from("René lost his hat.", "latin1"),
    "in/c.jsonl": '{"text":"Tom sat."}',
    "in/d.jsonl": Buffer.from('{"text":"Tom sat."}\n{"text":"Zoë sat."}', "latin1"),
    "in/cover.png": "",
  });
  expect(await batch(USUAL)).toMatchObject(
    ending(1, /Passing over 1 [^]*ERR_ENCODING[^]*2 resolved, 0 already done, 2 failed/),
  );
  expect(Object.keys(results()).filter((name) => !name.startsWith("d."))).toEqual([
    "a.txt.cast.csv",
    "a.txt.resolved.txt",
    "c.jsonl.cast.csv",
    "c.jsonl.resolved.jsonl",
    "failed.txt",
  ]);

  expect((await batch("--list out/failed.txt --out out --format cast,text --encoding latin1")).code).toBe(0);
  const retried = results();
  expect(retried).toMatchObject({
    "old/b.txt.resolved.txt": "René lost René's hat.",
    "d.jsonl.resolved.jsonl": expect.stringContaining('"resolved":"Zoë sat."'),
    "failed.txt": "",
  });
  expect(await batch(USUAL)).toMatchObject(ending(1, /earlier results are still there/));
  expect({ ...results(), "failed.txt": "" }).toEqual(retried);
});

test("finds every kind of input in a folder, and reads a pipe as what it holds", async () => {
  const { batch, results } = project({
    "in/a.html": "<p>Ann lost her hat.</p>",
    "in/b.srt": "1\n00:00:01,000 --> 00:00:02,000\nTom sat.\n",
    "in/c.csv.gz": gzipSync("id,text\n1,Eve ran.\n"),
    "in/~$d.docx": "\0",
    "in/cast.csv": "name\nAnn\n",
  });
  expect(await batch("in - --out out --format cast --cast in/cast.csv", '{"text":"Max hid."}\n')).toMatchObject(
    ending(0, /4 resolved/),
  );
  const people = Object.values(results()).flatMap((table) => /\n([^,]*,[^,]*)/.exec(table)?.[1] ?? []);
  expect(people).toEqual(["a.html,Ann", "b.srt,Tom", "1,Eve", "stdin:1,Max"]);
});

test("a rerun makes only what is missing or stale", async () => {
  const { batch, at, results } = project({
    "in/a.txt": ANN,
    "in/b.txt": "Tom sat.",
    "in/c.txt": "Eve ran.",
    "in/d.txt": "Max hid.",
  });
  await batch(USUAL);
  const written = () => ["a.txt.cast.csv", "b.txt.resolved.txt"].map((name) => statSync(at(`out/${name}`)).mtimeMs);
  const before = written();
  rmSync(at("out/b.txt.cast.csv"));
  writeFileSync(at("in/c.txt"), "Ida ran.");
  writeFileSync(at("in/d.txt"), "\0");
  expect((await batch(USUAL)).stderr).toContain("2 resolved, 1 already done, 1 failed");
  expect(written()).toEqual(before);
  expect(results()).toMatchObject({ "c.txt.resolved.txt": "Ida ran.", "d.txt.resolved.txt": "Max hid." });
  expect((await batch("in --out out --format cast --merge none")).stderr).toContain("3 resolved, 0 already done");
  expect(results()).toHaveProperty(["a.txt.resolved.txt"]);
});

test("a mistake in the options is found before the folder is touched", async () => {
  const { batch, at, results } = project({ "in/a.txt": ANN });
  await batch(USUAL);
  const before = results();
  expect(await batch(`${USUAL} --model en-fsat`)).toMatchObject(ending(1, /^[^\n]*ERR_MODEL\)\n$/));
  expect(results()).toEqual(before);
  for (const mistake of [
    "--model en-fsat",
    "--lang de",
    "--device dml",
    "--merge embedding --vectors none.vec",
    "--format records",
    "--cast none.csv",
    "--queue localhost",
  ]) {
    const { code } = await batch(`in --out new ${mistake}`);
    expect([mistake, code > 0, existsSync(at("new"))]).toEqual([mistake, true, false]);
  }
});

describe("a file that the user changed", () => {
  const EDITED = "name,aliases\nAnn Lee,Ann\n";

  test("survives a rerun, a run that reads it as the cast, and a new input", async () => {
    const { batch, at, results } = project({ "in/a.txt": ANN });
    await batch(USUAL);
    writeFileSync(at("out/a.txt.cast.csv"), EDITED);
    expect(await batch(USUAL)).toMatchObject(ending(0, /a.txt.cast.csv has been changed[^]*1 already done/));
    expect(await batch(`${USUAL} --cast out/a.txt.cast.csv`)).toMatchObject(
      ending(0, /cast of this run[^]*1 resolved/),
    );
    expect(results()).toMatchObject({ "a.txt.cast.csv": EDITED, "a.txt.resolved.txt": "Ann lost Ann Lee's hat." });

    writeFileSync(at("in/a.txt"), "Eve ran.");
    expect(await batch(USUAL)).toMatchObject(ending(1, /out of date.*move it away.*ERR_CONFLICT/));
    expect(results()).toMatchObject({ "a.txt.cast.csv": EDITED, "a.txt.resolved.txt": "Eve ran." });
    rmSync(at("out/a.txt.cast.csv"));
    expect((await batch(USUAL)).code).toBe(0);
  });

  test("is known by its bytes, whatever its size and time", async () => {
    const { batch, at, results } = project({ "in/a.txt": "Eve ran." });
    await batch(USUAL);
    const { atime, mtime } = statSync(at("out/a.txt.resolved.txt"));
    writeFileSync(at("out/a.txt.resolved.txt"), "Eva ran.");
    utimesSync(at("out/a.txt.resolved.txt"), atime, mtime);
    await batch(`${USUAL} --window 64`);
    expect(results()["a.txt.resolved.txt"]).toBe("Eva ran.");
  });

  test("survives though the edit comes while the model runs", async () => {
    const { folder, batch, at, results } = project({ "in/a.txt": ANN });
    await batch(USUAL);
    writeFileSync(at("in/a.txt"), STORY.repeat(10));
    const exited = once(start(["batch", ...QUICK, ...USUAL.split(" ")], folder), "exit");
    await vi.waitUntil(() => unfinishedIn(folder, "out").length > 0, { timeout: 60_000, interval: 5 });
    writeFileSync(at("out/a.txt.cast.csv"), EDITED);
    expect([(await exited)[0], results()["a.txt.cast.csv"]]).toEqual([1, EDITED]);
  });

  test("is also one that no batch wrote, unless it is the very result", async () => {
    const mine = { "a.txt.cast.csv": EDITED, "a.txt.resolved.txt": "Eve ran.", "failed.txt": "my notes\n" };
    const { batch, at, results } = project({ "in/a.txt": "Eve ran." });
    cpSync(folderWith(mine), at("out"), { recursive: true });
    const { stderr } = await batch(USUAL);
    expect(stderr).toMatch(/^[^\n]*cast.csv was not made by a batch[^\n]*\n[^\n]*--list out.failed-2.txt\n$/);
    expect(results()).toEqual({ ...mine, "failed-2.txt": expect.stringContaining("a.txt") });
  });
});

describe("another input of the same name", () => {
  test("is refused in one run", async () => {
    const { batch } = project({ "x/a.txt": "", "y/a.txt": "" });
    expect(await batch("x y --out out")).toMatchObject(ending(2, /same results/));
  });

  test("does not take the first one's place in a later run, in any format", async () => {
    const { batch, results } = project({ "x/book.txt": ANN, "y/book.txt": "Tom sat.", "y/more.txt": "Eve ran." });
    await batch("x --out out --format text");
    for (const format of ["text", "cast"])
      expect(await batch(`y --out out --format ${format}`)).toMatchObject(
        ending(1, /x.book.txt.*another --out[^]*1 resolved/),
      );
    expect(results()["book.txt.resolved.txt"]).toBe("Ann lost Ann's hat.");
    expect(Object.keys(results()).filter((name) => name.startsWith("book"))).toHaveLength(1);
  });

  test("is the same input if it has been moved", async () => {
    const { batch, at, results } = project({ "p/in/a.txt": ANN });
    await batch("p/in --out p/out --format text");
    renameSync(at("p"), at("q"));
    writeFileSync(at("q/in/a.txt"), "Eve ran.");
    expect((await batch("q/in --out q/out --format text")).code).toBe(0);
    renameSync(at("q/in"), at("moved"));
    expect(await batch("moved --out q/out --format text")).toMatchObject(ending(0, /1 already done/));
    writeFileSync(at("moved/a.txt"), "Ida ran.");
    await batch("moved --out q/out --format text");
    expect(results("q/out")["a.txt.resolved.txt"]).toBe("Ida ran.");
  });
});

describe("a pipe", () => {
  const RECORDS = '{"text":"Ann sat."}\n{"text":"Tom ran."}\n';

  test.each([
    ["63", "$BATCH <(zcat a.gz)"],
    ["stdin", "zcat a.gz | $BATCH /dev/stdin"],
    ["stdin", "$BATCH - < a.gz"],
    ["fifo", "mkfifo fifo; cat a.gz > fifo & $BATCH fifo"],
  ])("is resolved whole, as %s: %s", (name, script) => {
    const { folder, at, results } = project({ "a.gz": gzipSync(RECORDS) });
    const BATCH = [process.execPath, BIN, "batch", ...QUICK, "--out out --input jsonl"].join(" ");
    expect(spawnSync("bash", ["-c", script], { cwd: folder, env: { ...process.env, BATCH } }).status).toBe(0);
    expect(lines(results()[`${name}.coref.jsonl`]!).map(({ coref }) => coref.entities[0].name)).toEqual(["Ann", "Tom"]);
    expect(readdirSync(at("out/.coref-stream/piped"))).toEqual([]);
  });

  test("that fails is kept for another try, and a later one does not replace its results", async () => {
    const { batch, results } = project({});
    expect((await batch("- --out out --input jsonl --field txet", RECORDS)).code).toBe(1);
    expect((await batch("--list out/failed.txt --out out --input jsonl")).code).toBe(0);
    expect(await batch("- --out out --input jsonl", RECORDS)).toMatchObject(ending(0, /1 already done/));
    expect(await batch("- --out out --input jsonl", '{"text":"Eve hid."}')).toMatchObject(ending(1, /ERR_CONFLICT/));
    expect(results()["stdin.coref.jsonl"]).toContain('"name":"Tom"');
  });
});

test("after kill -9, no result is partial, and a rerun completes the rest and clears up", async () => {
  const { folder, batch, at, results } = project({ "in/a.txt": "Ann sat.", "in/b.txt": STORY.repeat(15) });
  const child = start(["batch", ...QUICK, ...USUAL.split(" ")], folder);
  await vi.waitUntil(() => existsSync(at("out/a.txt.resolved.txt")), { timeout: 60_000, interval: 10 });
  child.kill("SIGKILL");
  await once(child, "exit");
  const early = results();
  expect(unfinishedIn(folder, "out")).not.toEqual([]);
  await Promise.all([batch(USUAL), batch("in --out plain --format cast,text")]);
  expect([results(), unfinishedIn(folder, "out")]).toEqual([results("plain"), []]);
  expect(results("plain")).toMatchObject(early);
});

test("runs into one folder at the same time all succeed", async () => {
  const { folder, batch, results } = project({ "in/a.txt": STORY.repeat(8), "in/b.txt": STORY });
  const first = batch(USUAL);
  await vi.waitUntil(() => existsSync(join(folder, "out/.coref-stream/parts")), { timeout: 60_000, interval: 10 });
  const runs = await Promise.all([first, batch(USUAL), batch("in --out out --format edges")]);
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0]);
  await batch("in --out plain --format cast,text,edges");
  expect(results()).toEqual(results("plain"));
  expect((await batch(USUAL)).stderr).toBe("coref-stream: 0 resolved, 2 already done, 0 failed.\n");
});

test("no batch's results are read as input, though they lie among the inputs", async () => {
  const { batch, at, results } = project({ "in/a.txt": ANN, "in/sub/b.txt": "Tom sat." });
  symlinkSync(at("in"), at("link"));
  await batch("in --out in/first --format text,events");
  await batch("in/sub/b.txt --out in/sub --format text,json");
  for (const summary of [/2 resolved, 0 already/, /0 resolved, 2 already/])
    expect(await batch("link --out in/second --format text")).toMatchObject(ending(0, summary));
  expect(Object.keys(results("in/second"))).toEqual(["a.txt.resolved.txt", "failed.txt", "sub/b.txt.resolved.txt"]);
});

test("a model folder that changes under a running engine is not taken for the new one", async () => {
  const { at } = project({ "a.txt": ANN });
  cpSync("models/en-fast", at("model"), { recursive: true });
  const engine = new Engine({ workers: 1 });
  onTestFinished(() => engine.close());
  const request = { stream: { model: at("model") }, output: {} };
  const job = { path: at("a.txt"), name: "a.txt", out: at("out"), formats: undefined, request, castPath: undefined };
  expect(await runJob(engine, job)).toMatchObject({ status: "resolved" });
  cpSync("models/en/manifest.json", at("model/manifest.json"));
  expect(await runJob(engine, job)).toMatchObject({ problems: [{ code: "ERR_MODEL" }] });
});

test("the list of failures keeps those of other runs, and any name", async () => {
  const { batch, at, results } = project({ "x/odd\tname\n.txt": Buffer.from("René sat.", "latin1"), "y/b.txt": ANN });
  await batch("x --out out --format text");
  await batch("y --out out --format text");
  writeFileSync(at("list.txt"), `\ufeff${results()["failed.txt"]!.replace(/\n$/, "\r\n\r\n")}`);
  await batch("--list list.txt --out out --format text --encoding latin1");
  expect(results()).toMatchObject({ "odd\tname\n.txt.resolved.txt": "René sat.", "failed.txt": "" });
});

describe("a folder of format 1, as the first release wrote it,", () => {
  function opened() {
    const made = project({});
    cpSync(join(import.meta.dirname, "fixtures/format-1"), made.folder, { recursive: true });
    return made;
  }

  test("is brought up to date, and what it held is kept", async () => {
    const { batch, at, results } = opened();
    const before = results();
    writeFileSync(at("in/a.txt"), "Eve ran.");
    expect(await batch(USUAL)).toMatchObject(ending(0, /old ones are in[^]*3 resolved/));
    await batch("in --out plain --format cast,text");
    expect(results()).toEqual(results("plain"));
    expect({ ...results(), ...results("out/.coref-stream/earlier") }).toEqual(before);
    expect(await batch(USUAL)).toMatchObject(ending(0, /3 already done/));
  });

  test("keeps an edit, whether its size or its time shows it", async () => {
    const { batch, at, results } = opened();
    const edits = { "a.txt.cast.csv": "name\nAnn Lee\n", "a.txt.resolved.txt": "Ann lost Ann's cap.\n" };
    for (const [name, text] of Object.entries(edits)) writeFileSync(at(`out/${name}`), text);
    utimesSync(at("out/a.txt.resolved.txt"), new Date(), new Date(Date.now() + 60_000));
    expect(await batch(USUAL)).toMatchObject(ending(1, /ERR_CONFLICT[^]*2 resolved/));
    expect(results()).toMatchObject(edits);
  });

  test("is left alone once a later format has been written to it", async () => {
    const { batch, at, results } = opened();
    const before = results();
    for (const name of readdirSync(at("out/.coref-stream"))) {
      const receipt = at(`out/.coref-stream/${name}/receipt.json`);
      writeFileSync(receipt, readFileSync(receipt, "utf8").replace('"format":1', '"format":3'));
    }
    expect(await batch(USUAL)).toMatchObject(ending(1, /later coref-stream/));
    expect({ ...results(), "failed.txt": "" }).toEqual(before);
  });
});
