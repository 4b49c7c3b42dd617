import { CorefError } from "../../errors.js";
import type { Reading } from "../markup/reading.js";
import type { Extraction, Stored } from "./container.js";
import { PageFlow } from "./page-flow.js";
import type { PrintedLine } from "./page-lines.js";
import { pagesOf } from "./pdf-pages.js";
import { RunningHeads } from "./running-heads.js";

/** With fewer letters a page, what text there is is a scanner's stamp or the page numbers. */
const MIN_LETTERS_PER_PAGE = 10;
const MAX_UNREADABLE_SHARE = 0.3;

/** Reads a PDF file's text layer, page by page. */
export async function* extractPdf(stored: Stored, reading: Reading): Extraction {
  const [heads, flow] = [new RunningHeads(), new PageFlow(reading)];
  let [pages, letters, unreadable] = [0, 0, 0];
  const read = (ready: PrintedLine[][]): void => {
    for (const page of ready) {
      const text = page.map((line) => line.text).join("");
      pages++;
      letters += text.replace(/\P{L}+/gu, "").length;
      unreadable += text.replace(/[^\p{Co}\ufffd]+/gu, "").length;
      flow.push(page);
    }
  };
  for await (const page of pagesOf(stored)) {
    read(heads.push(page));
    if (letters > 0) yield;
  }
  read(heads.flush());
  flow.flush();
  const remedy = "Run text recognition (OCR) on it first.";
  if (unreadable > MAX_UNREADABLE_SHARE * (letters + unreadable))
    throw new CorefError("ERR_BINARY", `${stored.name} has fonts that do not say which letters they draw. ${remedy}`);
  if (letters === 0 || letters < MIN_LETTERS_PER_PAGE * (pages - 1))
    throw new CorefError("ERR_BINARY", `${stored.name} has no text layer, as a scanned file has none. ${remedy}`);
}
