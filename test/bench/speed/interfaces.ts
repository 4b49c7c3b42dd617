/** Each way of calling the product, in each language, on a paragraph and on a novella. */
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LANGUAGE_CODES } from "../../../src/language/language.js";
import { asRecords, fiction, partsOf } from "../data.js";
import { percentile, report } from "../sections.js";
import { peakMBOf, serve, timeCli, timeProgram, type Cost } from "./cli.js";
import { connect, say } from "./server.js";

const WORDS = { small: 100, large: 30_000 };
const FILES = 10;
const LIBRARY_USER = `
  import { text } from "node:stream/consumers";
  import { createResolver } from "${new URL("../../../dist/index.js", import.meta.url).href}";
  const coref = await createResolver();
  await coref.resolve(await text(process.stdin));
  await coref.close();`;

type Call = (text: string) => Promise<Cost>;

/** From launch to exit. */
const PROGRAMS: Record<string, Call> = {
  CLI: (text) => timeCli([], { input: [text] }),
  library: (text) => timeProgram(process.execPath, ["--input-type=module", "--eval", LIBRARY_USER], { input: [text] }),
  JSONL: (text) => timeCli(["--input", "jsonl"], { input: asRecords(partsOf(text, WORDS.small)) }),
  async batch(text) {
    const folder = mkdtempSync(join(tmpdir(), "coref-bench-"));
    const files = partsOf(text, WORDS.large / FILES).map((part, i) => {
      writeFileSync(join(folder, `${i}.txt`), part);
      return join(folder, `${i}.txt`);
    });
    return timeCli(["batch", ...files, "--out", join(folder, "out")]).finally(() =>
      rmSync(folder, { recursive: true }),
    );
  },
};

/** From the request to its last event. */
const REQUESTS: Record<string, (url: string, text: string) => Promise<void>> = {
  async HTTP(url, text) {
    const body = await (await fetch(`${url}v1/resolve`, { method: "POST", body: text })).text();
    if (!body.includes('"type":"end"')) throw new Error(body.slice(-200));
  },
  async WebSocket(url, text) {
    const socket = await connect(url, "?input=json");
    await say(socket, text);
    socket.send(JSON.stringify({ type: "end" }));
    await once(socket, "close");
  },
};

async function measure(label: string, text: string, call: Call): Promise<void> {
  const times: number[] = [];
  for (const small of partsOf(text, WORDS.small).slice(10, 15)) times.push((await call(small)).seconds);
  const { seconds, peakMB } = await call(text);
  report(label, { "ms for 100 words": 1000 * percentile(times, 0.5), "words/s": WORDS.large / seconds, peakMB });
}

export async function interfaces(): Promise<void> {
  for (const language of LANGUAGE_CODES) {
    const text = fiction(language, WORDS.large);
    for (const [name, call] of Object.entries(PROGRAMS)) await measure(`${language}, ${name}`, text, call);
    for (const [name, send] of Object.entries(REQUESTS)) {
      const { url, child } = await serve();
      await measure(`${language}, ${name}`, text, async (part) => {
        const started = performance.now();
        await send(url, part);
        return { seconds: (performance.now() - started) / 1000, peakMB: peakMBOf(child) };
      }).finally(() => child.kill("SIGKILL"));
    }
  }
}
