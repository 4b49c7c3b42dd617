/** Needs `udvalidate` and `udapy`, from PyPI's udtools and udapi. */
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { folderWith, GERMAN_STORY, run, STORY } from "../support/cli.js";

const AWKWARD = {
  "odd  name .txt":
    "Zoe\u0308 drove her van. \x1c\x85 It\x07 stalled at 5\u00a0km _ #1 | (\u0301) =\u0338 a\u200bb.Then she left…\n\n—",
  "page.html":
    "<h1>Ann</h1><p>A<b>nn</b> met&nbsp;her <i>friend</i>.<br>She&#8217;s here.</p><p></p><ul><li>He</li><li>ran</li></ul>",
  "cues.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Dana Lee>I lost\n\n00:02.000 --> 00:03.000\nmy hat.\n",
  "empty.txt": "",
  "notes.md": "# Ann\n\n**Ann** met _her_ friend's [dog](x.html) &amp; fed it.\n\n```\ncode\n```\n",
  "talk.jsonl":
    '{"turns":[{"speaker":"Zoe\u0308\\tB ","text":"I came."},{"speaker":"Lee","text":"You did"}]}\n{"text":""}',
};

test.each([
  ["English", "en", { "story.txt": STORY }],
  ["German", "de", { "story.txt": GERMAN_STORY }],
  ["awkward", "en", AWKWARD],
])("the official validator and udapi accept the CoNLL-U of %s text", async (_, lang, files) => {
  const args = ["--format", "conllu", "--lang", lang, "--workers", "1", ...Object.keys(files)];
  const { stdout: conllu, code } = await run(args, "", folderWith(files));
  expect([code, conllu]).toEqual([0, expect.stringContaining("Entity=(")]);

  const cwd = folderWith({ "out.conllu": conllu });
  const tool = (command: string) => spawnSync("sh", ["-c", command], { cwd, encoding: "utf8" });
  const validated = tool(`udvalidate --lang ${lang} --level 2 --coref out.conllu`);
  expect([(validated.stdout + validated.stderr).trim(), validated.status]).toEqual(["*** PASSED ***", 0]);
  const read = tool("udapy -q read.Conllu files=out.conllu util.Eval 'coref_mention=print(mention.entity.eid)'");
  expect([read.stderr, read.stdout.trim().split("\n").length]).toEqual(["", conllu.match(/\(d\d+e\d+-/g)!.length]);
});
