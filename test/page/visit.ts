import { readFileSync } from "node:fs";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../support/browser.js";

export const PHONES = {
  upright: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
  sideways: { viewport: { width: 740, height: 360 }, hasTouch: true, isMobile: true },
  "small and sideways": { viewport: { width: 640, height: 340 }, hasTouch: true, isMobile: true },
};

const browser = await launchBrowser();
afterAll(() => browser.close());

/** A page in a browser profile of its own. The test fails if a script throws, or the page's policy blocks anything. */
export async function visit(url: string, options = {}) {
  const page = await browser.newPage(options);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && problems.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export function eventually(read) {
  return expect.poll(() => read(), { timeout: 30_000 });
}

export async function downloaded(page, selector: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path(), "utf8");
}

/** Whether an element lies wholly on the screen, with nothing over its middle. */
export function isInSight(page, selector: string): Promise<boolean> {
  return page
    .locator(selector)
    .first()
    .evaluate((node) => {
      const { left, right, top, bottom } = node.getClientRects()[0] ?? { left: -1 };
      const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && bottom - top > 10;
      return isInside && node.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    });
}
