import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { createFormat } from "../../src/output/formats.js";
import { lines } from "../support/cli.js";
import { eventsOf, formatted, script } from "../support/script.js";

const MARKED = `# One

{Ann|a} read the “news” aloud. {She|a} frowned.

“Stop it.§ Now,” said {Tom|b says}, “or I go.” {He|b} rose.

# Two

“Then go,

“and stay away,” said {Ann|a says}.`;
const { text } = script(MARKED);
const [ANN, TOM, LATE] = [0, 1, 2];

/** The first two spoken quotes go to an entity that is merged into Tom only at the end. */
const events = (await eventsOf(MARKED)).flatMap((event) => {
  const { doc } = event;
  if (event.type === "document")
    return [event, { type: "entity", doc, entity: LATE, name: "the boy", class: "person", kind: "noun", final: false }];
  if (event.type === "entity" && event.final && event.entity === ANN)
    return [{ type: "merge", doc, from: LATE, into: TOM }, event];
  if (event.type === "sentence" && /One|Two/.test(event.text))
    return [
      {
        type: "section",
        doc,
        section: event.sentence === 0 ? 1 : 2,
        title: /One|Two/.exec(event.text)![0],
        start: event.tokens[0].start,
      },
      event,
    ];
  if (event.type === "section") return [];
  if (event.type !== "quote") return [event];
  const [speaker, addressee] =
    event.start < text.indexOf("“Stop") ? [null, null] : event.start < text.indexOf("Two") ? [LATE, ANN] : [ANN, LATE];
  return [{ ...event, speaker, addressee, score: speaker === null ? 0 : 0.8 }];
});

test("quotes has each quote's text, and its people by their final names", () => {
  const rows = parse(formatted("quotes", events), { columns: true }) as Record<string, string>[];
  expect(
    rows.map((row) => [row.text, row.speaker, row.addressee, row.pronouns, row.score, row.section_title].join("|")),
  ).toEqual([
    "“news”||||0|One",
    "“Stop it. Now,”|Tom|Ann|he|0.8|One",
    "“or I go.”|Tom|Ann|he|0.8|One",
    "“Then go,|Ann|Tom|she|0.8|Two",
    "“and stay away,”|Ann|Tom|she|0.8|Two",
  ]);
  expect(rows.map(({ start, end }) => text.slice(+start!, +end!))).toEqual(rows.map((row) => row.text));
});

test("script has the whole text in order, each line with its voice, and then who the voices turned out to be", () => {
  const all = lines(formatted("script", events));
  const spoken = all.filter(({ type }) => type !== "voice");
  expect(spoken.map((line) => `${line.section} ${line.voice}: ${line.text.replace("# ", "")}`)).toEqual([
    "1 Narrator: One",
    "1 Narrator: Ann read the “news” aloud. She frowned.",
    "1 the boy: “Stop it. Now,”",
    "1 Narrator: said Tom,",
    "1 the boy: “or I go.”",
    "1 Narrator: He rose.",
    "2 Narrator: Two",
    "2 Ann: “Then go,",
    "2 Ann: “and stay away,”",
    "2 Narrator: said Ann.",
  ]);
  expect(spoken.map(({ start, end }) => text.slice(start, end))).toEqual(spoken.map((line) => line.text));
  expect(all.slice(spoken.length)).toMatchObject([
    { entity: LATE, voice: "Tom", pronouns: "he" },
    { entity: ANN, voice: "Ann", pronouns: "she" },
  ]);
});

test("script holds no more than a paragraph", () => {
  const format = createFormat("script");
  const beforeEnd = events.slice(0, -1).flatMap((event) => [...format.push(event)]);
  expect(beforeEnd).toHaveLength(9);
});

test("directed edges count who speaks to whom in each section", () => {
  expect(
    parse(formatted("edges", events, { directed: true, minMentions: 1 })).map((row) => row.slice(0, 6).join()),
  ).toEqual([
    "Source,Target,Type,Weight,section,section_title",
    "Tom,Ann,Directed,2,1,One",
    "Ann,Tom,Directed,2,2,Two",
  ]);
});

test("in a script, a turn is its speaker's, and its label the narrator's", async () => {
  const turn = (await eventsOf("{Dana|d}: {I|d} sent it.")).map((event) =>
    event.type === "sentence" ? { ...event, speaker: "Dana" } : event,
  );
  expect(lines(formatted("script", turn))).toMatchObject([
    { type: "narration", text: "Dana:" },
    { type: "speech", voice: "Dana", text: "I sent it." },
  ]);
});
