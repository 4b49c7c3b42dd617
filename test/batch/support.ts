import { readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "../support/cli.js";

export const QUICK = ["--model", "en-fast", "--workers", "1"];

/** Runs `batch` in a folder, with the words of a command line. */
export function batchIn(folder: string) {
  return (words: string, input = "") => run(["batch", ...QUICK, ...words.split(" ")], input, folder);
}

export function unfinishedIn(...out: string[]): string[] {
  return readdirSync(join(...out, ".coref-stream/parts"));
}
