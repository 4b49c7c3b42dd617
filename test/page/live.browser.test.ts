import { once } from "node:events";
import { expect, test } from "vitest";
import { lines, seen, start, STORY } from "../support/cli.js";
import { downloaded, eventually, isInSight, PHONES, visit } from "./visit.js";

const SLOW_KEY_MS = 250;

async function serve(port = "0", ...args: string[]) {
  const child = start(["serve", "--port", port, "--workers", "1", ...args]);
  return { child, url: lines(await seen(child.stderr, /listening.*\n/))[0].url as string };
}

const status = (page) => () => page.locator("#status").textContent();
const cast = (page) => page.locator("#cast .name").allTextContents();

test("reads slow typing as it would the whole text, in either language, and says when it is in neither", async () => {
  const page = await visit(`${(await serve()).url}?utm_source=mail`);
  await page.keyboard.type("Sarah Johnson called Michael Thompson.", { delay: SLOW_KEY_MS });
  await eventually(status(page)).toBe("Done. Read as English: 5 words, 2 people.");
  expect((await cast(page)).toSorted()).toEqual(["Michael Thompson", "Sarah Johnson"]);

  await page.click("#clear");
  await page.keyboard.type("Anna rief ihren Bruder an.", { delay: SLOW_KEY_MS });
  await eventually(status(page)).toMatch(/^Done. Read as German: 5 words/);

  await page.fill(
    "#input",
    "Marie est arrivée à la gare avant midi, et elle a appelé son frère pour lui dire que le train était en retard.",
  );
  await eventually(status(page)).toMatch(/^This is neither English nor German(?!.*--)/);
  await page.selectOption("#language", "en");
  await eventually(status(page)).toMatch(/^Done. Read as English/);
});

test("drops no last word, keeps the reader's place over an edit, and follows what is added", async () => {
  const page = await visit((await serve()).url);
  const shown = () => page.locator("#text").textContent();
  for (const text of ["Er sagte: „Komm, Anna“", "We met (it was Tom)", "And then came Tom…", "We saw Tom"]) {
    await page.fill("#input", text);
    await eventually(shown).toBe(text);
  }
  const long = STORY.repeat(6);
  const top = () => page.evaluate("document.getElementById('text').scrollTop");
  await page.fill("#input", long);
  await eventually(shown).toBe(long);
  await page.evaluate("document.getElementById('text').scrollTop = 1500");
  await page.fill("#input", long.replace("an hour", "two hours"));
  await eventually(shown).toContain("two hours");
  expect(Math.abs((await top()) - 1500)).toBeLessThan(60);

  await page.evaluate("document.getElementById('text').scrollTop = 1e6");
  await page.keyboard.type("Zebedee left");
  await eventually(shown).toMatch(/Zebedee left$/);
  expect(await isInSight(page, "mark:has-text('Zebedee')")).toBe(true);
});

test("asks for a token, keeps text and corrections over a reload, exports, and reconnects", async () => {
  const { child, url } = await serve("0", "--token", "sesame");
  const page = await visit(url);
  await page.fill("#token", "wrong");
  await page.keyboard.press("Enter");
  await eventually(status(page)).toMatch(/not the right one/);
  await page.fill("#token", "sesame");
  await page.keyboard.press("Enter");
  await page.fill("#input", "Tom lost his keys.");
  await page.locator("mark", { hasText: "Tom" }).click();
  await page.click("#edit");
  await page.fill("#character-name", "Tom Hale");
  await page.keyboard.press("Enter");
  await page.reload();
  await eventually(() => cast(page)).toEqual(["Tom Hale"]);

  expect(await downloaded(page, "#export-text")).toBe("Tom lost Tom Hale's keys.");
  expect(await downloaded(page, "#export-cast")).toContain("Tom Hale,Tom");
  expect(JSON.parse(await downloaded(page, "#export-json")).entities[0].name).toBe("Tom Hale");

  child.kill("SIGKILL");
  await once(child, "exit");
  await page.fill("#input", "Tom lost his keys. Ann found them.");
  await eventually(status(page)).toMatch(/^No connection/);
  await serve(new URL(url).port, "--token", "sesame");
  await eventually(() => cast(page)).toEqual(["Tom Hale", "Ann"]);
});

test("shows its example on a phone either way up", async () => {
  const { url } = await serve();
  for (const phone of Object.values(PHONES)) {
    const page = await visit(url, phone);
    await page.tap("#example");
    await eventually(status(page)).toMatch(/^Done/);
    for (const selector of ["#purpose", "#input", "#status", "mark"])
      expect([selector, await isInSight(page, selector)]).toEqual([selector, true]);
  }
});
