import { getResolvedPDFJS } from "unpdf";
import { CorefError, messageOf } from "../../errors.js";
import type { Reading } from "../markup/reading.js";
import type { Extraction, Stored } from "./container.js";
import { PageFlow } from "./page-flow.js";
import { linesOf, type PrintedLine } from "./page-lines.js";
import { RunningHeads } from "./running-heads.js";

/** The library keeps every font that it has met until it is told otherwise. */
const PAGES_BETWEEN_CLEANUPS = 100;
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

/** The library asks for the parts of the file that it needs, so pictures are never read. */
async function* pagesOf({ name, file, length }: Stored): AsyncGenerator<PrintedLine[]> {
  if (length === 0) throw new CorefError("ERR_SYNTAX", `${name} is damaged: it is empty.`);
  const { getDocument, PDFDataRangeTransport } = await getResolvedPDFJS();
  const range = new PDFDataRangeTransport(length, null);
  range.requestDataRange = (begin, end): void =>
    void file
      .read(new Uint8Array(end - begin), { position: begin })
      .then(({ buffer }) => range.onDataRange(begin, buffer))
      .catch(() => task.destroy());
  const task = getDocument({
    range,
    disableAutoFetch: true,
    disableStream: true,
    disableFontFace: true,
    useSystemFonts: false,
    useWorkerFetch: false,
    verbosity: 0,
  });
  try {
    const document = await task.promise;
    for (let number = 1; number <= document.numPages; number++) {
      const page = await document.getPage(number);
      const { items } = await page.getTextContent();
      const lines = linesOf(items.filter((item) => "str" in item));
      page.cleanup();
      if (number % PAGES_BETWEEN_CLEANUPS === 0) await document.cleanup();
      yield lines;
    }
  } catch (error) {
    if ((error as Error).name === "PasswordException")
      throw new CorefError(
        "ERR_BINARY",
        `${name} is encrypted. Open it with its password, and save a copy without one.`,
      );
    throw new CorefError(
      "ERR_SYNTAX",
      `${name} is damaged, or is no PDF file: ${messageOf(error).replace(/\s+/g, " ").replace(/\.$/, "")}.`,
    );
  } finally {
    await task.destroy();
  }
}
