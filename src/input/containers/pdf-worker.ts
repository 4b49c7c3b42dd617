import { once } from "node:events";
import { readSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { getResolvedPDFJS } from "unpdf";
import { linesOf, type TextRun } from "./page-lines.js";
import type { PdfMessage, PdfTask } from "./pdf-pages.js";

/** The library keeps every font that it has met until it cleans up. That also drops its index of the pages, so it is rare. */
const MAX_CLEANUPS = 8;
const MIN_PAGES_BETWEEN_CLEANUPS = 200;

const { fd, length, maxUnpacked } = workerData as PdfTask;
const port = parentPort!;
const post = (message: PdfMessage): void => port.postMessage(message);

// PDF.js has no limit on what a stream unpacks to, but doubles a buffer as it goes. It also makes one of the file's size.
globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(target, args, newTarget): object {
    if (typeof args[0] === "number" && args[0] > maxUnpacked && args[0] !== length) {
      post("too large");
      process.exit();
    }
    return Reflect.construct(target, args, newTarget === globalThis.Uint8Array ? target : newTarget) as object;
  },
});

const { getDocument, PDFDataRangeTransport } = await getResolvedPDFJS();
// The library asks for the parts of the file that it needs, so pictures are not read.
const range = new PDFDataRangeTransport(length, null);
range.requestDataRange = (begin: number, end: number): void => {
  const bytes = new Uint8Array(end - begin);
  readSync(fd, bytes, { position: begin });
  setImmediate(() => range.onDataRange(begin, bytes));
};
const document = await getDocument({
  range,
  disableAutoFetch: true,
  disableStream: true,
  disableFontFace: true,
  useSystemFonts: false,
  useWorkerFetch: false,
  verbosity: 0,
}).promise.catch((error: Error) => {
  if (error.name === "PasswordException") post("encrypted");
  throw new Error(error.message);
});

const betweenCleanups = Math.max(MIN_PAGES_BETWEEN_CLEANUPS, Math.ceil(document.numPages / MAX_CLEANUPS));
for (let number = 1; number <= document.numPages; number++) {
  const page = await document.getPage(number);
  const { items } = await page.getTextContent();
  post(linesOf((items as object[]).filter((item): item is TextRun => "str" in item)));
  page.cleanup();
  const taken = once(port, "message");
  if (number % betweenCleanups === 0) await document.cleanup();
  await taken;
}
post("end");
