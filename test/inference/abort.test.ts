import { once } from "node:events";
import { afterAll, expect, test } from "vitest";
import { createResolver } from "../../src/index.js";
import { STORY } from "../support/cli.js";

const OPTIONS = { model: "en-fast", workers: 1 };
const ABORTED = { name: "AbortError" };
/** More than the model reads before a test times out. */
const BOOK = STORY.repeat(10_000);

const coref = await createResolver(OPTIONS);
afterAll(() => coref.close());

test("a signal cancels one call, and no other", async () => {
  const other = coref.resolve(STORY);
  await expect(coref.resolve(BOOK, { signal: AbortSignal.timeout(200) })).rejects.toMatchObject(ABORTED);
  await expect(coref.resolve(BOOK, { signal: AbortSignal.abort() })).rejects.toMatchObject(ABORTED);
  expect(await other).toEqual(await coref.resolve(STORY));
});

test("a signal ends a stream", async () => {
  const controller = new AbortController();
  const stream = coref.stream({ signal: controller.signal }).end(STORY.repeat(300));
  await once(stream, "readable");
  controller.abort();
  await expect(stream.toArray()).rejects.toMatchObject(ABORTED);
});

test("a resolver's signal stops its start, and is its calls' default", async () => {
  await expect(createResolver({ ...OPTIONS, signal: AbortSignal.abort() })).rejects.toMatchObject(ABORTED);
  const controller = new AbortController();
  const own = await createResolver({ ...OPTIONS, signal: controller.signal });
  const call = own.resolve(BOOK);
  controller.abort();
  await expect(call).rejects.toMatchObject(ABORTED);
  await own.close();
});
