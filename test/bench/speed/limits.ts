/** Ratios within one run: to the peer, to the bare encoder, and between numbers of workers. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { Engine } from "../../../src/engine.js";
import { PieceCutter } from "../../../src/inference/pieces.js";
import { linesOf } from "../../../src/text/lines.js";
import { Locator } from "../../../src/text/locator.js";
import { utf16Length } from "../../../src/text/offsets.js";
import { SentenceSegmenter } from "../../../src/text/sentences.js";
import { asRecords, partsOf, warAndPeace } from "../data.js";
import { report } from "../sections.js";
import { BIN, timeCli, timeProgram, type Cost } from "./cli.js";

const BOOK_WORDS = 150_000;
const WORDS_BY_MODEL = { "en-accurate": 40_000, en: BOOK_WORDS, "en-fast": BOOK_WORDS };
const PEER_WORDS = 12_000;
/** The peer's memory and time grow with the square of a text's length, so it gets short ones. */
const PEER_TEXT_WORDS = [100, 300];

function book(words: number): string {
  return partsOf(readFileSync(warAndPeace(), "utf8"), words)[1]!;
}

/** The encoder graph alone, warm, on pieces that are already cut: the limit for everything else. */
async function bareEncoderSeconds(model: string, text: string): Promise<number> {
  const engine = new Engine({});
  const loaded = await engine.model(model);
  const { folder, language } = loaded;
  const [segmenter, locator] = [new SentenceSegmenter(language), new Locator(language, utf16Length)];
  const sentences = [...linesOf(text).flatMap((line) => segmenter.push(line)), ...segmenter.flush()].flatMap(
    (sentence) => locator.push(sentence),
  );
  const cutter = new PieceCutter(loaded);
  const pieces = cutter.cut(sentences);
  const encode = (some: typeof pieces): Promise<unknown> =>
    Promise.all(some.map((piece) => engine.pool.run({ type: "encode", folder, piece }, pieces, false).then(() => {})));
  await encode(pieces.slice(0, 40));
  const started = performance.now();
  await encode(pieces);
  const seconds = (performance.now() - started) / 1000;
  await engine.close();
  return seconds;
}

/** `PEER_PYTHON` has peer/requirements.txt installed. The peer's time leaves out its start-up, and ours does not. */
export async function againstPeer(): Promise<void> {
  const rates: number[] = [];
  for (const size of PEER_TEXT_WORDS) {
    let result = { seconds: NaN, weights: "" };
    const { peakMB } = await timeProgram(
      process.env["PEER_PYTHON"] ?? "python",
      [join(import.meta.dirname, "../peer/fcoref.py")],
      {
        input: [JSON.stringify(partsOf(book(PEER_WORDS), size))],
        onLine: (line) => (result = JSON.parse(line) as typeof result),
      },
    );
    rates.push(PEER_WORDS / result.seconds);
    report(`F-coref, ${result.weights} weights, ${size}-word texts`, { "words/s": rates.at(-1)!, peakMB });
  }
  for (const [model, words] of Object.entries(WORDS_BY_MODEL)) {
    const text = book(words);
    const bare = words / (await bareEncoderSeconds(model, text));
    report(`${model}, bare encoder`, { "words/s": bare });
    const inputs = { text: [text], jsonl: asRecords(partsOf(text, PEER_TEXT_WORDS[1]!)) };
    for (const [kind, input] of Object.entries(inputs)) {
      const { seconds, peakMB } = await timeCli(["--model", model, "--input", kind], { input });
      const rate = words / seconds;
      report(`${model}, ${kind}`, {
        "words/s": rate,
        peakMB,
        "times the peer's best": rate / Math.max(...rates),
        "% of the bare encoder": (100 * rate) / bare,
      });
    }
  }
}

export async function workers(): Promise<void> {
  const input = [book(BOOK_WORDS)];
  for (const count of ["1", "2", "4", "8"]) {
    const { seconds, peakMB } = await timeCli(["--workers", count], { input });
    report(`--workers ${count}`, { "words/s": BOOK_WORDS / seconds, peakMB });
  }
}

/** What no GPU and no number of cores can pass: the command line, with a model that costs nothing. */
export async function ceiling(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "coref-tape-"));
  const outfile = join(folder, "tape.cjs");
  buildSync({ entryPoints: [join(import.meta.dirname, "tape.ts")], format: "cjs", outfile });
  const env = { NODE_OPTIONS: `--require ${outfile}`, TAPE: folder, PRODUCT: BIN };
  const text = book(BOOK_WORDS);
  for (const [kind, input] of Object.entries({ text: [text], jsonl: asRecords(partsOf(text, PEER_TEXT_WORDS[1]!)) })) {
    const time = (): Promise<Cost> => timeCli(["--model", "en-fast", "--input", kind], { input, env });
    await time();
    report(kind, { "words/s": BOOK_WORDS / (await time()).seconds });
  }
  rmSync(folder, { recursive: true });
}
