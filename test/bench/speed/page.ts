import { createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launchBrowser } from "../../support/browser.js";
import { corpus } from "../../support/corpora.js";
import { percentile, report } from "../sections.js";
import { timeCli } from "./cli.js";

/** From a key going down to the frame after it. */
function timeKey(page: Page, key: string): Promise<number> {
  return page.evaluate(async (pressed) => {
    const started = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: pressed, bubbles: true }));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - started;
  }, key);
}

/** The reading view of War and Peace, opened from a file. `EVENTS` can name its saved events, which spares the model. */
export async function readingView(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "coref-"));
  const [path, saved] = [join(folder, "book.html"), process.env["EVENTS"]];
  const file = createWriteStream(path);
  const source = saved
    ? ["--input", "events", saved]
    : ["--model", "en-fast", corpus("gutenberg", "war-and-peace.txt")];
  await timeCli(["--format", "html", ...source], { onLine: (line) => file.write(`${line}\n`) });
  await once(file.end(), "close");

  const browser = await launchBrowser();
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async (): Promise<number> =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!.value;
  const started = performance.now();
  await page.goto(`file://${path}`);
  await page.locator("#cast button").first().waitFor();
  await timeKey(page, "");
  report("opening", { MB: statSync(path).size / 2 ** 20, ms: performance.now() - started, "CPU ms": await busy() });

  const press = async (label: string, key: string, count: number): Promise<void> => {
    const [before, times] = [await busy(), [] as number[]];
    while (times.length < count) times.push(await timeKey(page, key));
    report(label, {
      "p50 ms": percentile(times, 0.5),
      "p95 ms": percentile(times, 0.95),
      "CPU ms each": ((await busy()) - before) / count,
    });
  };
  await page.locator("#cast .name").first().click();
  await press("next mention of the main character", "n", 100);
  await page.locator("#cast .name").nth(60).click();
  await press("next mention of a rare one", "n", 40);
  await press("next mention of anyone", "ArrowRight", 40);
  await timeKey(page, "Escape");
  await timeKey(page, "d");
  await press("next doubtful one", "n", 40);
  await press("a correction", "y", 10);
  await browser.close();
  rmSync(folder, { recursive: true });
}
