import { once } from "node:events";
import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { contents } from "../support/batch.js";
import { folderWith, run, start, STORY } from "../support/cli.js";

const BATCH = ["batch", "in", "--out", "out", "--format", "cast,text"];

test("a bad file does not stop the rest, and its list can be fed back", async () => {
  const folder = folderWith({
    "in/a.txt": "Ann lost her hat.",
    "in/old/b.txt": Buffer.from("René lost his hat.", "latin1"),
    "in/c.jsonl": '{"text":"Tom sat."}',
    "in/cover.png": "",
  });
  const first = await run(BATCH, "", folder);
  expect([first.code, first.stderr]).toEqual([
    1,
    expect.stringMatching(/Passing over 1 [^]*ERR_ENCODING[^]*2 resolved, 0 already done, 1 failed/),
  ]);
  expect(Object.keys(contents(folder, "out"))).toEqual([
    "a.txt.cast.csv",
    "a.txt.resolved.txt",
    "c.jsonl.cast.csv",
    "c.jsonl.resolved.jsonl",
    "failed.txt",
  ]);

  expect(
    (await run(["batch", "--list", "out/failed.txt", ...BATCH.slice(2), "--encoding", "latin1"], "", folder)).code,
  ).toBe(0);
  expect(contents(folder, "out")).toMatchObject({
    "old/b.txt.resolved.txt": "René lost René's hat.",
    "failed.txt": "",
  });
});

test("a rerun makes only what is missing or stale", async () => {
  const folder = folderWith({
    "in/a.txt": "Ann lost her hat.",
    "in/b.txt": "Tom sat.",
    "in/c.txt": "Eve ran.",
    "in/d.txt": "Max hid.",
  });
  await run(BATCH, "", folder);
  const written = (name) => statSync(join(folder, "out", name)).mtimeMs;
  const before = [written("a.txt.cast.csv"), written("b.txt.resolved.txt")];
  rmSync(join(folder, "out/b.txt.cast.csv"));
  writeFileSync(join(folder, "in/c.txt"), "Ida ran.");
  writeFileSync(join(folder, "in/d.txt"), "\0");
  expect((await run(BATCH, "", folder)).stderr).toContain("2 resolved, 1 already done, 1 failed");
  expect([written("a.txt.cast.csv"), written("b.txt.resolved.txt")]).toEqual(before);
  expect(contents(folder, "out")["c.txt.resolved.txt"]).toBe("Ida ran.");
  expect(existsSync(join(folder, "out/d.txt.cast.csv"))).toBe(false);
  expect((await run([...BATCH, "--merge", "none"], "", folder)).stderr).toContain("3 resolved, 0 already done");
});

test("after kill -9, no result is partial and a rerun completes the rest", async () => {
  const folder = folderWith({ "in/a.txt": "Ann sat.", "in/b.txt": STORY.repeat(30) });
  const child = start(BATCH, folder);
  await vi.waitUntil(() => existsSync(join(folder, "out/a.txt.resolved.txt")), { timeout: 60_000, interval: 10 });
  child.kill("SIGKILL");
  await once(child, "exit");
  const early = contents(folder, "out");
  await run(BATCH, "", folder);
  await run(["batch", "in", "--out", "plain", "--format", "cast,text"], "", folder);
  expect(contents(folder, "out")).toEqual(contents(folder, "plain"));
  expect(contents(folder, "plain")).toMatchObject(early);
});

test("refuses inputs whose results would collide", async () => {
  const folder = folderWith({ "x/a.txt": "", "y/a.txt": "" });
  expect(await run(["batch", "x", "y", "--out", "out"], "", folder)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("same results"),
  });
});
