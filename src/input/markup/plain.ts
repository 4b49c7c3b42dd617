import type { MarkupReader, Reading } from "./reading.js";

/** Reads text as it stands. */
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
    reading.keep();
  }

  flush(): void {}
}

/** Whether a line reads as a sentence of prose, and not as code. */
export function isProse(line: string): boolean {
  return (
    /^\s*["'“‘„»«—]?\p{Lu}[\p{L}'’.]*,?(?: [\p{L}'’"“”-]+[,;.!?]?["”]?){3}/u.test(line) &&
    /\p{Ll}/u.test(line) &&
    !looksLikeCode(line)
  );
}

export function looksLikeCode(line: string): boolean {
  return /[={}<>$|\\]|\w\(|;\s*$/.test(line);
}
