import type { Duplex } from "node:stream";
import split2 from "split2";
import type { Settings } from "../options.js";
import { transformOf, type Machine } from "../streams.js";
import { Decoder } from "./decoder.js";
import { MAX_RECORD_LENGTH, RecordOpener, TOO_LARGE, type RecordsItem } from "./records.js";

const LINE_FEED = 10;

/**
 * Lines are cut before they are decoded, so that a bad byte costs one record. For that they pass through split2 as
 * Latin-1, which has a character for each byte.
 */
export function jsonlStages(settings: Settings, keepRecords: boolean): Duplex[] {
  const opener = new RecordOpener(settings, keepRecords);
  const wide = settings.encoding.startsWith("utf-16") ? new Decoder(settings.doc, settings.encoding) : undefined;
  const encoding = wide ? "utf-8" : settings.encoding;
  let number = 0;

  const read = (line: string): RecordsItem[] => {
    number++;
    if (line.length > MAX_RECORD_LENGTH) return opener.fail(number, "ERR_LIMIT", TOO_LARGE);
    const bytes = Buffer.from(line, "latin1");
    let source: string;
    try {
      const decoder = new TextDecoder(encoding, { fatal: true });
      source = (decoder.decode(bytes, { stream: true }) + decoder.decode()).trim();
    } catch {
      return opener.fail(
        number,
        "ERR_ENCODING",
        `is not valid ${encoding.toUpperCase()}. Check --encoding`,
        bytes.toString(),
      );
    }
    return source === "" ? [] : opener.open(source, number);
  };
  const refuseBinary = (line: string): string =>
    number === 0 && line.includes("\0") ? new Decoder(settings.doc, encoding).decode(line) : line;
  return [
    transformOf(lineLimiter(wide), {}),
    split2(/\r?\n/, { readableHighWaterMark: 1 }),
    transformOf({ push: (line: string) => read(refuseBinary(line)) }),
  ];
}

/** Drops what a line has beyond just over the limit. split2 could only stop there, or drop the line without a word. */
function lineLimiter(wide: Decoder | undefined): Machine<Buffer, string> {
  let length = 0;
  return {
    push(chunk) {
      const bytes = wide ? Buffer.from(wide.decode(chunk)) : chunk;
      const [first, last] = [bytes.indexOf(LINE_FEED), bytes.lastIndexOf(LINE_FEED)];
      const kept = length <= MAX_RECORD_LENGTH + 1 ? bytes : bytes.subarray(first < 0 ? bytes.length : first);
      length = last < 0 ? length + bytes.length : bytes.length - last - 1;
      return [kept.toString("latin1")];
    },
  };
}
