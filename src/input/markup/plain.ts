import type { MarkupReader, Reading } from "./reading.js";

/** A terminal's colours and cursor moves, and its links and titles. */
// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([A-Z])/g;

/** Reads text as it stands, but for a terminal's codes. */
export class PlainReader implements MarkupReader {
  readonly #reading: Reading;

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  push(line: string): void {
    const reading = this.#reading;
    const start = reading.end;
    reading.add(line);
    // A line's indent goes first, so that what follows it may end a broken word.
    if (/^[ \t]/.test(line)) reading.keep(start + line.search(/[^ \t]|$/));
    if (line.includes("\x1b")) {
      for (const { index, 0: code } of line.matchAll(TERMINAL_CODE)) {
        reading.keep(start + index);
        reading.skip(start + index + code.length);
      }
    }
    reading.keep();
  }

  flush(): void {}
}

/** Whether a line reads as a sentence of prose, and not as code. */
export function isProse(line: string): boolean {
  return (
    /^\s*["'“‘„»«—]?\p{Lu}[\p{L}'’.]*,?(?: [\p{L}'’"“”-]+[,;.!?]?["”]?){3}/u.test(line) &&
    /\p{Ll}/u.test(line) &&
    !/[={}<>$|\\]|\w\(|;\s*$/.test(line)
  );
}
