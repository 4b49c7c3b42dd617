import { existsSync } from "node:fs";
import { join } from "node:path";

/** A path among the unpacked corpora. docs/training.md says how to get them there. */
export function corpus(...path: string[]): string {
  const full = join(import.meta.dirname, "../../.data", ...path);
  if (!existsSync(full)) throw new Error(`${full} is missing. Unpack the corpora into .data first.`);
  return full;
}
