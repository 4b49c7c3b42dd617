/**
 * A receipt says what a result with certain bytes was made from. It is written before its result appears and never
 * changed, so no crash and no second run can leave a result unaccounted for.
 */
import { existsSync, type Stats } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import * as v from "valibot";
import { CorefError } from "../errors.js";
import { digest, hidden, ifMissing, writeWhole } from "./folder.js";

const FORMAT_VERSION = 2;
/** Copying a folder gives its files new times, a moment apart and in any order. */
const COPYING_MS = 2000;

const Source = v.object({
  path: v.string(),
  /** From the output folder, for when both are moved together. */
  relative: v.string(),
  sha256: v.string(),
});
export type Source = v.InferOutput<typeof Source>;

const Receipt = v.object({
  format: v.literal(FORMAT_VERSION),
  time: v.number(),
  extension: v.string(),
  sha256: v.string(),
  source: Source,
  /** Of the input's bytes, the options, the model and the version. */
  fingerprint: v.string(),
  failedRecords: v.number(),
});
export type Receipt = v.InferOutput<typeof Receipt>;

/** Format 1 has one receipt for all of an input's results. It knows their sizes, or -1, and not the input's path. */
const Format1 = v.object({ format: v.literal(1), outputs: v.record(v.string(), v.object({ size: v.number() })) });

export interface Receipts {
  /** The newest first. */
  readonly all: readonly Receipt[];
  readonly format1: ReadonlyMap<string, Format1Output>;
}

interface Format1Output {
  readonly size: number;
  readonly savedMs: number;
}

function folderOf(out: string, name: string): string {
  return hidden(out, digest(name).slice(0, 24));
}

/** A damaged receipt counts as none, which makes its result a stranger's file. */
export async function readReceipts(out: string, name: string): Promise<Receipts> {
  const folder = folderOf(out, name);
  const [all, format1] = [[] as Receipt[], new Map<string, Format1Output>()];
  for (const file of (await readdir(folder).catch(ifMissing)) ?? []) {
    if (!file.endsWith(".json")) continue;
    const path = join(folder, file);
    const { output: json } = v.safeParse(v.pipe(v.string(), v.parseJson()), await readFile(path, "utf8"));
    if (v.is(Receipt, json)) all.push(json);
    else if (v.is(Format1, json)) {
      const savedMs = (await stat(path)).mtimeMs;
      for (const [extension, { size }] of Object.entries(json.outputs)) format1.set(extension, { size, savedMs });
    } else if (v.is(v.object({ format: v.number() }), json) && json.format > FORMAT_VERSION)
      throw new CorefError("ERR_FILE", `${out} was written by a later coref-stream. Upgrade, or use another --out.`);
  }
  return { all: all.sort((a, b) => b.time - a.time), format1 };
}

export function addReceipt(out: string, name: string, facts: Omit<Receipt, "format" | "time">): Promise<void> {
  const receipt: Receipt = { ...facts, format: FORMAT_VERSION, time: Date.now() };
  return writeWhole(out, join(folderOf(out, name), `${digest(receipt).slice(0, 24)}.json`), JSON.stringify(receipt));
}

/** Whether a result of format 1 shows no sign of an edit. */
export function looksUntouched(file: Stats, { size, savedMs }: Format1Output): boolean {
  const mayBeCopy = file.birthtimeMs >= savedMs;
  return (size < 0 || size === file.size) && file.mtimeMs <= savedMs + (mayBeCopy ? COPYING_MS : 0);
}

export function isSameInput(earlier: Source, now: Source): boolean {
  const movedWithResults = earlier.relative === now.relative && !existsSync(earlier.path);
  return earlier.sha256 === now.sha256 || earlier.path === now.path || movedWithResults;
}

/** The output folder that a file lies in, and its path there, for each that it does. */
export function outputFoldersOf(path: string): { out: string; inner: string }[] {
  const found = [];
  for (let [below, out] = [path, dirname(path)]; below !== out; [below, out] = [out, dirname(out)])
    if (existsSync(hidden(out))) found.push({ out, inner: relative(out, path) });
  return found;
}

/** Whether a file in an output folder is named as a result of one of its inputs. */
export function isResult(out: string, inner: string): boolean {
  const parts = basename(inner).split(".");
  const stems = parts.slice(1).map((_, at) => join(dirname(inner), parts.slice(0, at + 1).join(".")));
  return stems.some((name) => existsSync(folderOf(out, name)));
}
