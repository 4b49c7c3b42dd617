import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { BIN, folderWith, GERMAN_STORY, lines, run, STORY } from "../support/cli.js";
import { downloaded, eventually, isInSight, PHONES, visit } from "./visit.js";

const VERSE = "The tide is out,\n  the lamp is low,\nand who can tell";
const MARKUP = "</script><script>document.title = 'run'</script><img src=x onerror=\"document.title = 'run'\">";
const FILLER =
  "The rain fell on the roofs of the town all night, and the gutters ran until the\nmorning came up grey over the water.\n\n";
const TEXT = `${STORY}\n${VERSE}\n\n${FILLER.repeat(60)}CHAPTER III. The Hill\n\nNora Quill slept late. ${MARKUP}\n\n${FILLER.repeat(60)}`;

const folder = mkdtempSync(join(tmpdir(), "coref-"));
afterAll(() => rmSync(folder, { recursive: true }));
mkdirSync(join(folder, "private"));
const [ferry, mill] = [join(folder, "private/ferry.txt"), join(folder, "private/mill.txt")];
writeFileSync(ferry, TEXT);
writeFileSync(mill, GERMAN_STORY);
const html = execFileSync(process.execPath, [BIN, "--format", "html", "--workers", "1", ferry, mill], {
  encoding: "utf8",
});
writeFileSync(join(folder, "book.html"), html);
const PAGE = `file://${join(folder, "book.html")}`;

const textOf = (page, selector) => page.locator(selector).first().textContent();
const cast = (page) => page.locator("#cast .name").allTextContents();

test("shows each file by its name with its own cast, its text as text, and its verse in lines", async () => {
  const page = await visit(PAGE, { colorScheme: "dark" });
  expect(await textOf(page, "#text")).toBe(TEXT);
  expect(await page.locator(".verse").first().innerText()).toBe(VERSE);
  expect(await page.locator("#text p").first().innerText()).not.toContain("\n");
  expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe("rgb(25, 26, 29)");
  expect([await page.title(), html.includes("private")]).toEqual(["ferry.txt", false]);
  expect((await cast(page)).join()).not.toContain("Marta");
  await page.selectOption("#files", "mill.txt");
  expect([await page.title(), await textOf(page, "#text")]).toEqual(["mill.txt", GERMAN_STORY]);
  expect((await cast(page)).join()).toMatch(/^(?!.*Wren).*Marta/);
});

test("keeps the chapter and the character over reload, Back and a shared link", async () => {
  const page = await visit(PAGE);
  const place = async (some = page) => [await textOf(some, "#chapter"), await textOf(some, "#trail")];
  expect(await page.locator("#cast .ticks").first().getAttribute("d")).toMatch(/^(?:M[\d.]+ 0V12){2}$/);
  await page.locator("#cast .name", { hasText: "Nora" }).click();
  const first = await place();
  await page.click("#chapters-tab");
  await page.locator("#chapters button", { hasText: "The Hill" }).click();
  const there = ["CHAPTER III. The Hill", "Nora Quill"];
  await eventually(place).toEqual(there);
  expect(await isInSight(page, "#text h2:has-text('The Hill')")).toBe(true);
  expect(await place(await visit(page.url(), PHONES.upright))).toEqual(there);
  await page.reload();
  expect(await place()).toEqual(there);
  await page.goBack();
  await eventually(place).toEqual(first);
});

test("can be read and corrected by keyboard alone, and the corrections hold when it is resolved again", async () => {
  const page = await visit(PAGE);
  await page.keyboard.press("PageDown");
  await eventually(() => page.evaluate("document.getElementById('text').scrollTop")).toBeGreaterThan(200);
  await page.keyboard.press("Home");
  await eventually(() => page.evaluate("document.getElementById('text').scrollTop")).toBe(0);
  await page.keyboard.type("/mr wren\n");
  await page.keyboard.press("n");
  expect(await textOf(page, "#position")).toMatch(/^2 of \d+$/);
  expect(await textOf(page, "#about")).toMatch(/is .*Wren \d+% sure$/);

  while (!(await textOf(page, "#about"))!.startsWith("Said by")) await page.keyboard.press("ArrowRight");
  const quote = await textOf(page, "q.current");
  await page.keyboard.type("gnora\n");
  expect(await textOf(page, "#about")).toMatch(/^Said by Nora Quill.* your choice$/);
  await page.keyboard.press("e");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("Miss Quill\n");
  // The URL follows a step only once the keys have rested. The page's own timers run in order.
  await page.evaluate("new Promise((resolve) => setTimeout(resolve, 1000))");
  await page.reload();
  expect(await page.locator("q.current").getAttribute("data-who")).toBe("Miss Quill");

  await page.click("#corrections-tab");
  const table = await downloaded(page, "#save");
  const args = ["--cast", "mended.csv", "--format", "json", "--workers", "1", ferry, mill];
  const { stdout, stderr } = await run(args, "", folderWith({ "mended.csv": table }));
  const [{ entities, quotes }] = lines(stdout);
  const { speaker } = quotes.find(({ start }) => start === TEXT.indexOf(quote!));
  expect(entities.find(({ id }) => id === speaker).name).toBe("Miss Quill");
  expect(stderr).toMatch(/^coref-stream: mill.txt: every row of the cast is for another file[^\n]*\n$/);
});

test("joins and dismisses characters, steps through what is doubtful, and undoes", async () => {
  const page = await visit(PAGE);
  const before = await cast(page);
  await page.locator("#cast .name", { hasText: "Nora" }).click();
  await page.click("#edit");
  await page.click("#character-join");
  await page.locator("#picker-list button", { hasText: "Varga" }).click();
  await page.locator("#cast .name", { hasText: "Wren" }).click();
  await page.click("#edit");
  await page.click("#character-dismiss");
  expect((await cast(page)).join()).toMatch(/^(?!.*(?:Nora|Wren)).*Varga/);
  await page.keyboard.type("uu");
  expect(await cast(page)).toEqual(before);

  await page.click("#release");
  await page.click("#doubtful");
  const left = async () => Number(/\d+$/.exec((await textOf(page, "#position"))!)?.[0] ?? 0);
  const doubtful = await left();
  expect(await page.locator(".current.doubtful").count()).toBe(1);
  await page.keyboard.type("gwren\n");
  expect(await left()).toBe(doubtful - 1);
});

test.each(Object.entries(PHONES))("works on a phone that is %s", async (_, phone) => {
  const page = await visit(PAGE, phone);
  await page.tap("#cast-tab");
  expect(await isInSight(page, "#cast li:nth-child(3)")).toBe(true);
  await page.tap("#network-tab");
  expect(await isInSight(page, "#network circle")).toBe(true);
  await page.locator("#ties button").first().tap();
  expect(await textOf(page, "#trail")).toMatch(/(?=.*Wren).*Varga.* talk$/);
  for (const selector of ["q.current", "#about", "#give", "#next", "#release"])
    expect([selector, await isInSight(page, selector)]).toEqual([selector, true]);
  await page.tap("#release");
  expect(await page.locator(".chosen").count()).toBe(0);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(phone.viewport.width);
});
