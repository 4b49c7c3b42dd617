import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CorefError } from "../../src/errors.js";
import { savedEventStages, SavedEvents } from "../../src/input/events.js";
import { settingsOf } from "../../src/options.js";
import { FORMATS } from "../../src/output/formats.js";
import { compose } from "../../src/streams.js";
import { folderWith, run, STORY } from "../support/cli.js";
import { eventsOf, formatted } from "../support/script.js";
import { through } from "../support/text.js";

const events = await eventsOf("{Zoë|a} met {Tom|b}.\n\n“{I|a} know,” {she|a says} said.");
const saved = formatted("events", events, { withText: true });
const rows = saved.trimEnd().split("\n");

test("saved events give every format as the events themselves do, in chunks of any size", async () => {
  const bytes = Buffer.from(`\ufeff${saved.replaceAll("\n", "\r\n")}`);
  for (const size of [1, 7, bytes.length]) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    const read = await Readable.from(chunks)
      .pipe(compose(...savedEventStages(settingsOf())))
      .toArray();
    for (const name of Object.keys(FORMATS)) expect(formatted(name, read)).toBe(formatted(name, events));
  }
});

test.each([
  [["Ann came home."], /line 1, is not valid JSON/],
  [['{"id":1,"text":"Ann"}'], /line 1, is not an event/],
  [rows.slice(0, -1), /cut off/],
  [rows.filter((row) => !row.includes('"final":false')), /which no event has announced/],
  [rows.map((row) => row.replace('"score":', '"was":')), /needs a valid "score" in its mention event/],
])("damaged events are refused: %#", (damaged, message) => {
  expect(() => through(new SavedEvents("a.ndjson"), damaged)).toThrow(message);
});

test("events with any lines missing give a result or a clear error", async () => {
  await fc.assert(
    fc.property(
      fc.subarray([...rows.keys()], { maxLength: 3 }),
      fc.constantFrom(...Object.keys(FORMATS)),
      (dropped, name) => {
        try {
          formatted(
            name,
            through(
              new SavedEvents("a.ndjson"),
              rows.filter((_, i) => !dropped.includes(i)),
            ),
          );
        } catch (error) {
          if (!(error instanceof CorefError)) throw error;
        }
      },
    ),
  );
});

test("the command line needs no model for them, and says when a format lacks the text", async () => {
  const folder = folderWith({ "full.ndjson": saved, "bare.ndjson": formatted("events", events), "a.txt": STORY });
  const made = (...args) => run(["--model", "no-such-folder", ...args], "", folder);
  expect(await made("--input", "events", "--format", "quotes", "full.ndjson")).toMatchObject({
    code: 0,
    stdout: formatted("quotes", events),
  });
  expect(await made("--format", "cast", "bare.ndjson")).toMatchObject({ code: 0, stdout: formatted("cast", events) });
  expect(await made("--format", "text", "bare.ndjson")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--with-text"),
  });
});
