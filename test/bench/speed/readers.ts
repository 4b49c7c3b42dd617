import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MEETING_FILES, STORY_FILES, TURN_FILES, type Chapter, type Spoken } from "../../support/files.js";
import { warAndPeace } from "../data.js";
import { report } from "../sections.js";
import { timeCli, timeProgram, type Cost } from "./cli.js";

const PARAGRAPHS_A_CHAPTER = 40;
/** A long novel. `WORDS` makes a quicker run. */
const BOOK_WORDS = Number(process.env["WORDS"] ?? 200_000);
const WITHOUT_MODEL = join(import.meta.dirname, "read-only.ts");

/** As the command sets them. */
const V8_FLAGS = ["--max-semi-space-size=4", "--initial-old-space-size=64", "--heap-growing-percent=30"];

interface Book {
  readonly chapters: readonly Chapter[];
  readonly turns: readonly Spoken[];
}

type Writer = (book: Book) => string | Buffer | Promise<Buffer>;

const story = (name: string): [string, Writer] => [name, ({ chapters }) => STORY_FILES[name]!(chapters)];
const meeting = (name: string): [string, Writer] => [
  name,
  ({ turns }) => (MEETING_FILES[name] ?? TURN_FILES[name]!)(turns),
];
const table =
  (write: (text: string) => string, header = ""): Writer =>
  ({ chapters }) =>
    header + chapters.map(({ paragraphs }) => `${write(paragraphs.join("\n\n"))}\n`).join("");

/** Each group starts with the form that the others are compared with. */
const GROUPS: readonly (readonly [string, Writer][])[] = [
  ["story.txt", "story.md", "story.html", "story.xml", "story.epub", "story.docx", "story.pdf", "story.eml"].map(story),
  ["meeting.txt", "time-above.txt", "teams.vtt", "meeting.srt", "messages.json"].map(meeting),
  [
    ["chapters.jsonl", table((text) => JSON.stringify({ text }))],
    ["chapters.csv", table((text) => `"${text.replace(/"/g, '""')}"`, "text\n")],
  ],
];

/** War and Peace, cut short or repeated, as chapters and as a meeting of two. */
function bookOf(words: number): Book {
  const all = readFileSync(warAndPeace(), "utf8")
    .split(/\r?\n\s*\n/)
    .map((text) => text.replace(/\s+/g, " ").trim())
    .filter((text) => text.length > 30 && !/gutenberg|\*/i.test(text));
  const paragraphs: string[] = [];
  for (let count = 0; count < words; count += paragraphs.at(-1)!.split(" ").length)
    paragraphs.push(all[paragraphs.length % all.length]!);
  return {
    chapters: Array.from({ length: Math.ceil(paragraphs.length / PARAGRAPHS_A_CHAPTER) }, (_, i) => ({
      title: `Chapter ${(i % 900) + 1}`,
      paragraphs: paragraphs.slice(i * PARAGRAPHS_A_CHAPTER, (i + 1) * PARAGRAPHS_A_CHAPTER),
    })),
    turns: paragraphs.map((text, i) => ({ speaker: i % 2 ? "Ann Hale" : "Tom Bell", time: i % 600, text })),
  };
}

async function costOf(name: string, content: string | Buffer, run: (path: string) => Promise<Cost>): Promise<Cost> {
  const folder = mkdtempSync(join(tmpdir(), "coref-bench-"));
  try {
    writeFileSync(join(folder, name), content);
    return await run(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The whole command on each kind of file, against the same words in plain text. */
export async function readerSpeed(): Promise<void> {
  const book = bookOf(BOOK_WORDS);
  for (const group of GROUPS) {
    let plain: number | undefined;
    for (const [name, write] of group) {
      const cost = await costOf(name, await write(book), (path) => timeCli(["--format", "events", path]));
      report(name, { ...cost, "share of plain speed": (plain ??= cost.seconds) / cost.seconds });
    }
  }
}

/** From bytes to sentences, with no model, for a long book and for ten times that. */
export async function readerMemory(): Promise<void> {
  const books = [bookOf(BOOK_WORDS), bookOf(10 * BOOK_WORDS)];
  for (const [name, write] of GROUPS.flat()) {
    const runs: (Cost & { cpu: number })[] = [];
    for (const book of books) {
      let cpu = 0;
      const read = (path: string): Promise<Cost> =>
        timeProgram(process.execPath, [...V8_FLAGS, "--import", "tsx", WITHOUT_MODEL, path], {
          onLine: (line) => void (cpu = Number(line)),
        });
      runs.push({ ...(await costOf(name, await write(book), read)), cpu });
    }
    const [once, tenfold] = [runs[0]!, runs[1]!];
    report(name, {
      "CPU seconds": once.cpu,
      "ten times": tenfold.cpu,
      peakMB: once.peakMB,
      "ten times MB": tenfold.peakMB,
    });
  }
}
