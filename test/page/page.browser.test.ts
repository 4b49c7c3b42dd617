import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { folderWith, lines, run, seen, start, STORY } from "../support/cli.js";

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
afterAll(() => browser.close());

async function open(url, options = {}) {
  const page = await browser.newPage(options);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "console",
    (message) =>
      message.type() === "error" && !message.location().url.endsWith("favicon.ico") && problems.push(message.text()),
  );
  await page.goto(url);
  return { page, problems };
}

test("the reading view shows the text, searches the cast, and steps by keyboard", async () => {
  const attack = "</script><script>document.title = 'run'</script><img src=x onerror=\"document.title = 'run'\">";
  const html = (await run(["--format", "html"], `${STORY}\n${attack}\n`)).stdout;
  const { page, problems } = await open(`file://${join(folderWith({ "book.html": html }), "book.html")}`, {
    colorScheme: "dark",
  });
  await page.locator("mark").first().waitFor();
  expect(await page.locator("#text").textContent()).toBe(`${STORY}\n${attack}\n`);
  expect(await page.locator("#network circle").count()).toBeGreaterThan(1);
  expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe("rgb(25, 26, 29)");

  await page.keyboard.type("/WREN");
  expect(await page.locator("#cast .name").allTextContents()).toEqual(["Mr. Tobias Wren"]);
  await page.locator("#cast button").press("Enter");
  await page.keyboard.press("n");
  expect(await page.locator("#position").textContent()).toMatch(/^Mr. Tobias Wren: 2 of \d+$/);
  expect(await page.locator("mark.current").getAttribute("title")).toBe("Mr. Tobias Wren");
  expect([await page.title(), problems]).toEqual(["stdin", []]);
});

test("the live page colours what is typed, and starts again after an edit", async () => {
  const server = start(["serve", "--port", "0", "--workers", "1"]);
  const { page, problems } = await open(lines(await seen(server.stderr, /listening.*\n/))[0].url);
  await page.locator("#input").pressSequentially("Margaret came home. She was tired.");
  await page.locator('mark[title="Margaret"]', { hasText: "She" }).waitFor();
  await page.locator("#input").fill("Tom lost his keys.");
  await page.locator('mark[title="Tom"]', { hasText: "his" }).waitFor();
  expect([await page.locator("#cast .name").allTextContents(), problems]).toEqual([["Tom"], []]);
});
