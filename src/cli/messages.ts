import type { ErrorCode } from "../errors.js";
import { inert } from "../output/pretty.js";

/** One line on standard error. File names and records are users' text, so it is made inert. */
export function tell(message: string, code?: ErrorCode): void {
  const clearLine = process.stderr.isTTY ? "\r\x1b[K" : "";
  process.stderr.write(
    `${clearLine}coref-stream: ${inert(message).replace(/\s*\n\s*/g, " ")}${code ? ` (${code})` : ""}\n`,
  );
}
