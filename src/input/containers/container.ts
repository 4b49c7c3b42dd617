import { randomUUID } from "node:crypto";
import { open, rm, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CorefError } from "../../errors.js";
import { CLOSE, type Alignment, type Close, type Open, type Text } from "../../items.js";
import type { Chunk } from "../decoder.js";
import { fileError } from "../files.js";
import { Reading } from "../markup/reading.js";
import { unreadable } from "../signatures.js";

/** A scanned book with its text may have some hundreds of megabytes. */
export const MAX_CONTAINER_LENGTH = 2 ** 31;

/** A container on disk, where its index, which comes last, can be read first. */
export interface Stored {
  readonly name: string;
  readonly file: FileHandle;
  readonly length: number;
}

/** Tells a reading a container's text, and yields whenever some of that may be passed on. */
export type Extraction = AsyncGenerator<void>;

/** Reads an EPUB, DOCX or PDF file as one document, whose source is the extracted text. */
export async function* readContainer(
  bytes: AsyncIterable<Chunk>,
  input: string,
  name: string,
): AsyncGenerator<Open | Alignment | Text | Close> {
  const path = join(tmpdir(), `coref-stream-${randomUUID()}`);
  const failed = (error: unknown): never => {
    throw fileError("make a temporary copy of", name, error);
  };
  const file = await open(path, "wx+", 0o600).catch(failed);
  try {
    // With no name, it goes when it is closed, however the process ends.
    await rm(path);
    let length = 0;
    for await (const chunk of bytes) {
      if ((length += Buffer.byteLength(chunk)) > MAX_CONTAINER_LENGTH)
        throw new CorefError("ERR_LIMIT", `${name} is over the limit of ${MAX_CONTAINER_LENGTH / 2 ** 30} GB.`);
      await file.appendFile(chunk).catch(failed);
    }
    const reading = Object.assign(new Reading(), { extracts: true });
    const opening: Open[] = [{ type: "open", doc: name, syntax: "extracted", encoding: "utf-8" }];
    for await (const _ of extract({ name, file, length }, input, reading)) {
      const items = reading.take();
      if (items.length > 0) yield* [...opening.splice(0), ...items];
    }
    reading.join();
    if (reading.tail !== "") reading.insert("\n");
    yield* [...opening, ...reading.take(true), CLOSE];
  } finally {
    await file.close();
  }
}

async function* extract(stored: Stored, input: string, reading: Reading): Extraction {
  if (input === "pdf") return yield* (await import("./pdf.js")).extractPdf(stored, reading);
  const archive = await (await import("./archive.js")).Archive.open(stored);
  const find = (pattern: RegExp): string | undefined => archive.paths.find((path) => pattern.test(path));
  const [book, document] = [find(/(?:^|\/)META-INF\/container\.xml$/), find(/^word\/document\d*\.xml$/)];
  if (book !== undefined) yield* (await import("./epub.js")).extractEpub(archive, book, reading);
  else if (document !== undefined) yield* (await import("./docx.js")).extractDocx(archive, document, reading);
  else
    throw unreadable(
      stored.name,
      find(/^xl\//) ? "xlsx" : find(/^ppt\//) ? "pptx" : find(/^content\.xml$/) ? "odt" : "zip",
    );
}
