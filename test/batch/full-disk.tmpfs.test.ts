/** Mounts a small tmpfs in a namespace of its own, so it needs Linux and `unshare -Urm`. */
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { contents } from "../support/batch.js";
import { BIN, folderWith, STORY } from "../support/cli.js";
import { batchIn, QUICK, unfinishedIn } from "./support.js";

const FORMATS = "--format events,cast --with-text";

test.each([
  ["fills up during the run", 24],
  ["is full from the start", 0],
])("a disk that %s loses nothing, and a rerun with room completes", async (_, freeKB) => {
  const folder = folderWith({ "in/a.txt": "Ann sat.", "in/b.txt": "Tom ran.", "longer.txt": STORY.repeat(3) });
  const script = `
    set -e
    mkdir disk; mount -t tmpfs -o size=2m tmpfs disk
    batch() { "${process.execPath}" "${BIN}" batch in --out disk/out ${QUICK.join(" ")} ${FORMATS}; }
    batch 2>/dev/null; cp -r disk/out before
    cp longer.txt in/b.txt
    cat /dev/zero > disk/filler 2>/dev/null || truncate -s -${freeKB}K disk/filler
    batch || echo "exit $?"; cp -r disk/out full
    rm disk/filler
    batch; cp -r disk/out after`;
  const { stdout, stderr, status } = spawnSync("unshare", ["-Urm", "bash", "-c", script], {
    cwd: folder,
    encoding: "utf8",
  });
  expect(stderr).toMatch(
    /b.txt: no space left on device[^]*1 already done, 1 failed[^]*1 resolved, 1 already done, 0 failed/,
  );
  expect([stdout, status]).toEqual(["exit 1\n", 0]);
  expect({ ...contents(folder, "full"), "failed.txt": "" }).toEqual(contents(folder, "before"));
  expect(unfinishedIn(folder, "full")).toEqual([]);
  await batchIn(folder)(`in --out plain ${FORMATS}`);
  expect(contents(folder, "after")).toEqual(contents(folder, "plain"));
});
