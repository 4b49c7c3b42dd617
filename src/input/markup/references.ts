import { decodeHTML } from "entities/decode";
import type { Reading } from "./reading.js";

const REFERENCE = /&(?:#\d{1,8}|#x[\da-f]{1,6}|[a-z][\w.-]{0,40});?/gi;
/** White space that is not one plain space between two words. */
const LOOSE_SPACE = /^[ \t\r\n]+|[ \t\r\n]+$|[ \t\r\n]{2,}|[\t\r\n]/g;

export type Entities = (name: string) => string | undefined;

/** Reads up to `to`, with each character reference, such as "&amp;", as its character. */
export function readEscaped(reading: Reading, to: number, entities?: Entities): void {
  const start = reading.position;
  for (const { index, 0: written } of reading.ahead(to).matchAll(REFERENCE)) {
    const known = decodeHTML(written);
    // A reference without its semicolon, as in "&copy 2020", may be only the start of what matched.
    const rest = known.length > 2 ? known.slice(1) : "";
    const own = written.endsWith(";") && known.endsWith(";") ? entities?.(written.slice(1, -1)) : undefined;
    if (known === written && own === undefined) continue;
    reading.keep(start + index);
    reading.put(
      start + index + written.length - (own === undefined ? rest.length : 0),
      own ?? known.slice(0, known.length - rest.length),
    );
  }
  reading.keep(to);
}

/** Reads text in which any white space is one space, as in HTML. */
export function readFlowing(reading: Reading, to: number, entities?: Entities): void {
  const start = reading.position;
  for (const { index, 0: space } of reading.ahead(to).matchAll(LOOSE_SPACE)) {
    readEscaped(reading, start + index, entities);
    reading.skip(start + index + space.length);
    // A line end is kept where it may break a word.
    reading.leave(/[\r\n]/.test(space) && /\p{L}[-\u2010\u00ad¬]$/u.test(reading.tail.slice(-2)) ? "line" : "space");
  }
  readEscaped(reading, to, entities);
}
