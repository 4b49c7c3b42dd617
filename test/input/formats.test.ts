import { Readable } from "node:stream";
import * as fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { createResolver } from "../../src/index.js";
import { expectContract } from "../support/contract.js";
import { MEETING_FILES, STORY_FILES, TURN_FILES } from "../support/files.js";
import { read, sourceOf, told } from "../support/reading.js";
import { cutAt } from "../support/text.js";

const STORY = [
  {
    title: "Chapter 1",
    paragraphs: [
      "Margaret O'Neill kept the lighthouse at Skerry Point for Halden & Crowe. She counted the boats every evening, and she remembered everything about them.",
      "Her brother Tomás rowed over on Sundays. “You look tired,” he said. He unloaded the paraffin himself, because the keeper's shoulder troubled her.",
      "“I am never tired,” Margaret answered. She watched him climb the staircase with the heaviest of the cans.",
    ],
  },
  {
    title: "Chapter 2",
    paragraphs: [
      "In November the inspector arrived from Aberdeen. He examined the lantern and praised it. Tomás carried his luggage down to the landing afterwards.",
    ],
  },
];

const MEETING = [
  { speaker: "Priya Nair", time: 0, text: "I talked to Jonas Berg about the R&D budget this morning." },
  { speaker: "Sam O'Dowd", time: 7, text: "What did he decide? I heard that he wants a smaller team." },
  { speaker: "Priya Nair", time: 65, text: "He wants two more people. I will send you his notes." },
  { speaker: "Sam O'Dowd", time: 71, text: "Good, I will read them before my train leaves." },
];

const coref = await createResolver({ workers: 1 });
afterAll(() => coref.close());

const eventsOf = (bytes: Buffer[]) => Readable.from(bytes).pipe(coref.stream()).toArray();

/** Each entity's name, and its mentions by their sentences and tokens. */
function entitiesOf(events) {
  const sentences = events.filter(({ type, tokens }) => type === "sentence" && tokens.length > 0);
  const into = new Map(events.filter(({ type }) => type === "merge").map((merge) => [merge.from, merge.into]));
  const final = (id) => (into.has(id) ? final(into.get(id)) : id);
  return events
    .filter(({ type, final: isFinal }) => type === "entity" && isFinal)
    .map(({ entity, name }) => [
      name,
      ...events
        .filter((event) => event.type === "mention" && final(event.entity) === entity)
        .map(
          ({ sentence, start }) =>
            `${sentence}.${sentences[sentence].tokens.findIndex((token) => token.start === start)}`,
        ),
    ]);
}

const sourceIn = (events) => events.flatMap(({ type, text }) => (type === "sentence" ? text : [])).join("");
const isItsOwnSource = (name) => !/\.(?:epub|docx|pdf|csv|json)$/.test(name);
const decoded = (bytes: Buffer) => new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);

test.each([
  ["labels", (one, other) => `${one}: I left.\nTom Bell: I stayed.\n${other}: I am back.\n`],
  [
    "messages",
    (one, other) =>
      JSON.stringify([one, "Tom Bell", other].map((name) => ({ role: "user", name, content: "I left." }))),
  ],
])("in %s, a speaker is one person however the name's accents and spaces are typed", async (_, write) => {
  for (const other of ["Zoë Müller".normalize("NFD"), "Zoë\u00a0Müller"]) {
    const names = entitiesOf(await eventsOf([Buffer.from(write("Zoë Müller", other))])).map(([name]) => name);
    expect(names).toEqual(["Zoë Müller", "Tom Bell"]);
  }
});

describe.each([
  ["a story", STORY_FILES, STORY],
  ["a meeting", MEETING_FILES, MEETING],
  ["a meeting in JSON", TURN_FILES, MEETING],
])("%s", (_, files, content) => {
  const names = Object.keys(files);
  const bytesOf = async (name) => Buffer.from(await files[name](content));

  test.each(names)("as %s, known by its opening, has the entities of the plain form", async (name) => {
    const bytes = await bytesOf(name);
    const [events, expected] = [await eventsOf([bytes]), await eventsOf([await bytesOf(names[0])])];
    expect(entitiesOf(expected).length).toBeGreaterThan(3);
    expect(entitiesOf(events)).toEqual(entitiesOf(expected));
    expectContract(events, isItsOwnSource(name) ? decoded(bytes) : sourceIn(events));
  });

  test.each(names)("as %s has the same sentences in any chunks, and their offsets slice back", async (name) => {
    const bytes = await bytesOf(name);
    const whole = await read(name, bytes);
    const source = sourceOf(whole);
    expect(told(whole)).toEqual(told(await read(names[0], await bytesOf(names[0]))));
    if (isItsOwnSource(name)) expect(source).toBe(decoded(bytes));
    for (const sentence of whole) {
      const { text, tokens } = sentence.source ?? sentence;
      expect(sentence.tokens.map(({ start, end }) => source.slice(start, end))).toEqual(
        tokens.map(({ from, to }) => text.slice(from, to)),
      );
    }
    const sizes = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: bytes.length }));
    await fc.assert(
      fc.property(sizes, async (size) => {
        const cuts = Array.from({ length: Math.floor(bytes.length / size) }, (_, i) => i * size);
        expect(await read(name, cutAt(bytes, cuts))).toEqual(whole);
      }),
      { numRuns: name.endsWith(".pdf") ? 2 : 8 },
    );
  });
});

test.each([
  "zoom.vtt",
  "teams.vtt",
  "meeting.srt",
  "time-above.txt",
  "time-before.txt",
  "time-inside.txt",
  "whisper.json",
])("mentions in %s carry their turn's time", async (name) => {
  const events = await eventsOf([Buffer.from(await { ...MEETING_FILES, ...TURN_FILES }[name](MEETING))]);
  const times = events
    .filter(({ type, text }) => type === "mention" && text === "I")
    .map(({ time }) => Math.floor(time));
  expect(times).toEqual([0, 7, 65, 71]);
});

test("byte offsets count a UTF-16 file's own bytes", async () => {
  const bytes = Buffer.from("\ufeffZoë met Tom.", "utf16le");
  const [{ tokens }] = await read("a.txt", bytes, { offsets: "byte" });
  expect(tokens.map(({ start, end }) => bytes.toString("utf16le", start, end))).toEqual(["Zoë", "met", "Tom", "."]);
});
