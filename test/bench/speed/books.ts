import { createReadStream, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CorefEvent } from "../../../src/events.js";
import { createResolver } from "../../../src/index.js";
import { AnchoredMerge } from "../../../src/merge/anchored/anchored.js";
import { createFormat, FORMATS, type FormatName } from "../../../src/output/formats.js";
import { fiction, pathsIn, warAndPeace } from "../data.js";
import { reportNames } from "../scores/names.js";
import { resolutionsOf } from "../scores/resolve.js";
import { heap, percentile, report } from "../sections.js";
import { timeCli } from "./cli.js";

export async function startUp(): Promise<void> {
  const times: number[] = [];
  for (let i = 0; i < 5; i++) times.push((await timeCli([], { input: ["Ann lost her hat."] })).seconds);
  report("one sentence, launch to exit", { seconds: percentile(times, 0.5) });
}

function reportBook(source: string, events: readonly CorefEvent[], cost: { seconds: number }): void {
  const [resolved] = resolutionsOf(events);
  const { words, entities } = resolved!;
  const mentions = entities.flatMap((entity) => entity.mentions);
  const wrong = mentions.filter(({ start, end, text }) => source.slice(start, end) !== text).length;
  report("book", { words, ...cost, "words/s": words / cost.seconds, mentions: mentions.length, "wrong slices": wrong });
  reportNames(resolved!);
}

export async function effiBriest(): Promise<void> {
  const path = pathsIn("gutenberg").find((file) => /effi/.test(file))!;
  const events: CorefEvent[] = [];
  const onLine = (line: string): void => void events.push(JSON.parse(line) as CorefEvent);
  const cost = await timeCli(["--encoding", "latin1", path], { onLine });
  reportBook(new TextDecoder("latin1").decode(readFileSync(path), { stream: true }), events, cost);
}

export async function memory(): Promise<void> {
  const [small, large] = [
    await timeCli([], { input: [fiction("en", 100_000)] }),
    await timeCli([], { input: [fiction("en", 1_000_000)] }),
  ];
  report("100,000 words", { ...small });
  report("1,000,000 words", { ...large });
  report("ratio", { time: large.seconds / small.seconds, memory: large.peakMB / small.peakMB });
}

export async function longLine(): Promise<void> {
  const megabyte = "abcdefgh".repeat(1 << 17);
  report("100 MB with no space", { ...(await timeCli([], { input: Array.from({ length: 100 }, () => megabyte) })) });
}

/** War and Peace through the library: its heap with `text` attached, then what `anchored` and each format cost. */
export async function longBook(): Promise<void> {
  const coref = await createResolver();
  const spent = new Map<string, number>();
  const timed = <T>(name: string, work: () => T): T => {
    const started = performance.now();
    const result = work();
    spent.set(name, (spent.get(name) ?? 0) + performance.now() - started);
    return result;
  };
  const { place } = Object.getOwnPropertyDescriptors(AnchoredMerge.prototype);
  AnchoredMerge.prototype.place = function (placement) {
    timed("anchored", () => place.value!.call(this, placement));
  };

  const text = createFormat("text");
  const folder = mkdtempSync(join(tmpdir(), "coref-bench-"));
  const stored = join(folder, "events");
  const heaps: Record<string, number> = {};
  let [pending, count] = ["", 0];
  const started = performance.now();
  for await (const event of createReadStream(warAndPeace()).pipe(coref.stream()) as AsyncIterable<CorefEvent>) {
    Array.from(text.push(event));
    pending += `${JSON.stringify(event)}\n`;
    if (pending.length > 1 << 16 || event.type === "end") pending = await appendFile(stored, pending).then(() => "");
    if (event.type === "sentence" && ++count % 5000 === 0) heaps[`sentence ${count}`] = heap();
  }
  const total = performance.now() - started;
  await coref.close();
  report("heap in MB", heaps);
  report("anchored", { "% of the run's time": (100 * spent.get("anchored")!) / total });

  const events = readFileSync(stored, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as CorefEvent);
  rmSync(folder, { recursive: true });
  reportBook(new TextDecoder().decode(readFileSync(warAndPeace())), events, { seconds: total / 1000 });
  for (const name of Object.keys(FORMATS) as FormatName[]) {
    const format = createFormat(name);
    timed(name, () => {
      for (const event of events) for (const part of format.push(event)) Buffer.from(part);
      Array.from(format.flush?.() ?? []);
    });
    // As if none of the format's time overlapped with the model's.
    report(name, {
      seconds: spent.get(name)! / 1000,
      "% of the speed of events": (100 * (total + spent.get("events")!)) / (total + spent.get(name)!),
    });
  }
}
