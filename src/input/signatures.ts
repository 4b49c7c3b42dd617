import { CorefError } from "../errors.js";
import { binaryError } from "./decoder.js";
import type { Input } from "./kinds.js";

// oxlint-disable-next-line no-control-regex
const MAY_BE_BINARY = /[\0-\x08]|^\s*%(?:PDF-|!PS)|^\{\\rtf/;

/** What to call a file that is not read, and what to do about it, by its extension or media type. */
const REMEDIES: readonly [RegExp, string, string][] = [
  [
    /^(?:cfb|doc|msi)\b/,
    "an old or password-protected Microsoft Office file",
    "Save it as .docx or .eml, with no password.",
  ],
  [/^(?:rtf|odt|ott|pages)\b/, "a word processor's file", "Save it as .docx."],
  [/^(?:xls|ods|numbers|parquet|arrow|avro|sqlite)/, "a spreadsheet or database", "Export it as CSV or JSONL."],
  [/^(?:pp[ts]|odp|key|e?ps\b)/, "a presentation or print file", "Export it as PDF."],
  [/^mobi\b/, "a Kindle book", "Convert it to EPUB."],
  [/ image\//, "an image", "Run text recognition (OCR) on it first."],
  [/ (?:audio|video)\//, "a recording", "Transcribe it first, to WebVTT or Whisper's JSON."],
  [/^(?:zip|tar|gz|bz2|xz|zst|7z|rar|lz)/, "an archive", "Unpack it first."],
];

/** The container that some first bytes belong to, or undefined for text. Any other binary file is refused by its name. */
export async function inputBySignature(opening: Buffer, name: string): Promise<Input | undefined> {
  if (!MAY_BE_BINARY.test(opening.toString("latin1"))) return undefined;
  const { fileTypeFromBuffer } = await import("file-type");
  const isPdf = /^\s*%PDF-/.test(opening.toString("latin1"));
  const type = isPdf ? { ext: "pdf", mime: "" } : await fileTypeFromBuffer(opening).catch(() => undefined);
  if (type?.ext === "pdf" || type?.ext === "epub") return type.ext;
  // What a ZIP file holds is certain only from its index, which the archive reader goes by.
  if (type && /^(?:zip|do[ct][xm])$/.test(type.ext)) return "docx";
  if (!type || /^text\/|\/xml$/.test(type.mime)) {
    if (opening.includes(0)) throw binaryError(name);
    return undefined;
  }
  throw unreadable(name, type.ext, type.mime);
}

export function unreadable(name: string, extension: string, mediaType = ""): CorefError {
  const [, kind = "a binary file", remedy = "Save its text as .txt."] =
    REMEDIES.find(([pattern]) => pattern.test(`${extension} ${mediaType}`)) ?? [];
  const known = extension === "cfb" ? "" : ` (${extension.toUpperCase()})`;
  return new CorefError("ERR_BINARY", `${name} is ${kind}${known}, which cannot be read. ${remedy}`);
}
