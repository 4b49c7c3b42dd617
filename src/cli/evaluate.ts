import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import split2 from "split2";
import { Engine } from "../engine.js";
import { CorefError } from "../errors.js";
import { readBookGold, scoreBook, type BookResult } from "../evaluation/book.js";
import { pairResponses, readCorpus, resolveCorpus, scoreDocument } from "../evaluation/corpus.js";
import type { Rules } from "../evaluation/matching.js";
import { scoresOf, type Counts, type Scores } from "../evaluation/metrics.js";
import type { CorefEvent } from "../events.js";
import { filesIn, isFolder, readBytes } from "../input/files.js";
import { inputByExtension } from "../input/kinds.js";
import { RANGES, refuse, settingsOf, type Settings } from "../options.js";
import { Collector, type Resolution } from "../output/collector.js";
import { eventStream } from "../pipeline.js";
import { streamOptionsOf } from "../request.js";
import { readFlags, type Flags } from "./request.js";

const PARTIAL_GOLD = /\.gold\.json$/;
const TITLES = { muc: "MUC", bcub: "B³", ceafm: "CEAF-m", ceafe: "CEAF-e", lea: "LEA", conll: "CoNLL" };

interface EvalFlags extends Flags, Rules {
  readonly response?: string[];
  readonly splits?: number;
  readonly json?: boolean;
}

export async function evaluate(
  named: string[],
  { response, singletons, match, splits, json, ...flags }: EvalFlags,
): Promise<number> {
  if (splits !== undefined && !(Number.isInteger(splits) && splits > 0))
    refuse("splits", "must be a whole number from 1 up");
  const { request, pool } = await readFlags(flags);
  const settings = settingsOf(streamOptionsOf(request), splits === undefined ? {} : { window: RANGES.window[1] });
  const [keys, responses] = [expand(named), response && expand(response)];
  const engine = responses ? undefined : new Engine(pool);
  try {
    const books = keys.every((path) => PARTIAL_GOLD.test(path))
      ? await scoreBooks(keys, responses, engine, settings)
      : undefined;
    let counts: Counts[] | undefined = books?.map((book) => book.counts);
    if (!counts) {
      const documents = await readCorpus(keys, settings);
      const found = engine
        ? await resolveCorpus(engine, settings, documents, splits)
        : pairResponses(documents, await readCorpus(responses!, settings));
      counts = documents.map((document, i) => scoreDocument(document, found[i]!, { singletons, match }));
    }
    const total = (field: "quotes" | "speakersRight"): number =>
      books?.reduce((sum, book) => sum + book[field], 0) ?? 0;
    const speakers = total("quotes") > 0 ? (100 * total("speakersRight")) / total("quotes") : undefined;
    process.stdout.write(
      json
        ? `${JSON.stringify({ documents: counts.length, ...scoresOf(counts), speakers })}\n`
        : table(scoresOf(counts), speakers),
    );
  } finally {
    await engine?.close();
  }
  return 0;
}

function expand(paths: string[]): string[] {
  return paths.flatMap((path) => {
    if (!isFolder(path)) return [path];
    const files = filesIn(path).filter(
      (file) => PARTIAL_GOLD.test(file) || inputByExtension(file)?.startsWith("conll"),
    );
    if (files.length === 0) throw new CorefError("ERR_EVAL", `${path} has no .conll, .conllu or .gold.json files.`);
    return files.map((file) => join(path, file));
  });
}

async function scoreBooks(
  keys: string[],
  responses: string[] | undefined,
  engine: Engine | undefined,
  settings: Settings,
): Promise<BookResult[]> {
  if (responses && responses.length !== keys.length) refuse("response", "needs one file of events for each book");
  const results: BookResult[] = [];
  for (const [i, key] of keys.entries()) {
    const gold = await readBookGold(key);
    const path = responses?.[i] ?? key.replace(PARTIAL_GOLD, ".txt");
    const collector = new Collector();
    const resolved: Resolution[] = [];
    const notEvents = new CorefError(
      "ERR_EVAL",
      `${path} is not the whole --format events output for one book, with UTF-16 offsets.`,
    );
    const events = engine
      ? eventStream(engine, { ...settings, doc: path, input: "text", offsets: "utf16" })
      : split2((line: string): unknown => (line.trim() === "" ? undefined : JSON.parse(line)));
    await pipeline(Readable.from(readBytes(path), { objectMode: false }), events, async (source) => {
      for await (const event of source) resolved.push(...collector.push(event as CorefEvent));
    }).catch((error: unknown) => Promise.reject(engine || error instanceof CorefError ? error : notEvents));
    if (resolved.length !== 1 || resolved[0]!.offsets !== "utf16") throw notEvents;
    results.push(scoreBook(gold, resolved[0]!));
  }
  return results;
}

function table(scores: Scores, speakers: number | undefined): string {
  const line = (title: string, ...cells: string[]): string =>
    `${title.padEnd(8)}${cells.map((cell) => cell.padStart(11)).join("")}\n`;
  const rows = Object.entries(scores).map(([metric, { precision, recall, f1 }]) =>
    line(TITLES[metric as keyof Scores], ...[precision, recall, f1].map((value) => value.toFixed(2))),
  );
  return (
    line("", "Precision", "Recall", "F1") +
    rows.join("") +
    (speakers === undefined ? "" : `Speakers right: ${speakers.toFixed(2)}%\n`)
  );
}
