import { readFileSync } from "node:fs";
import { fittedJudge, type Judge, type Weights } from "./decisions.js";

/** One set of weights serves every model and language. */
export const WEIGHTS_FILE = new URL("../../../models/anchored.json", import.meta.url);

let shipped: Judge | undefined;

export function judgeIn(file: string | URL): Judge {
  return fittedJudge(JSON.parse(readFileSync(file, "utf8")) as Weights);
}

export function shippedJudge(): Judge {
  return (shipped ??= judgeIn(WEIGHTS_FILE));
}
