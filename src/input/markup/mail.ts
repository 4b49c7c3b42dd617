import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { endsLine, LineSplitter } from "../../text/lines.js";
import type { Markup, Voice } from "../../text/types.js";
import { HtmlReader } from "./html.js";
import { MAX_HEADER_LENGTH, MimeWalker, type BodyPart, type Fields, type MimeHandler } from "./mime.js";
import { Reading, type MarkupReader } from "./reading.js";
import { Authors, personIn } from "./replies.js";
import type { ReaderContext } from "./stage.js";
import { base64, quotedPrintable, type Run } from "./transfer.js";

/** The most of a line, over all its soft breaks, that waits to be read. */
const MAX_LINE_SOURCE = 1 << 14;
const MAX_QUOTE_DEPTH = 100;

/**
 * Reads a mail's text, with its sender as the speaker. Where that is in base64 or only in HTML, or the file holds many
 * mails, no offset into the file would be of use, so the source is the extracted text.
 */
export class MailReader implements MarkupReader, MimeHandler {
  readonly #reading: Reading;
  readonly #name: string;
  readonly #walker: MimeWalker;
  #sender: Voice = {};
  #authors = new Authors({});
  #voice: Voice | undefined;
  #hasText = false;
  #markup: Markup = "plain";
  #decode: (line: string) => Run[] = () => [];
  #html: { readonly reading: Reading; readonly reader: HtmlReader } | undefined;
  /** Cuts text that was extracted. */
  #lines: LineSplitter | undefined;
  #runs: Run[] = [];
  #heldLength = 0;

  constructor(reading: Reading, { name }: ReaderContext) {
    this.#reading = reading;
    this.#name = name;
    this.#walker = new MimeWalker(this, name);
    reading.holds = true;
  }

  push(line: string): void {
    this.#walker.push(line);
    if (this.#reading.position > MAX_HEADER_LENGTH) this.#reading.holds = false;
  }

  flush(): void {
    this.#walker.flush();
    this.#reading.holds = false;
  }

  message(fields: Fields, inMailbox: boolean): void {
    const date = new Date(fields.get("date") ?? NaN);
    // A date without a zone would be read in this machine's.
    const time =
      date.getTime() && /[+-]\d{4}|GMT|UTC?|[ECMP][SD]T/.test(fields.get("date")!)
        ? date.toISOString()
        : fields.get("date");
    this.#sender = { speaker: personIn(fields.get("from")), addressee: personIn(fields.get("to")), time };
    this.#hasText = false;
    this.#reading.extracts ||= inMailbox;
  }

  part({ type, charset, transferEncoding, isAttachment }: BodyPart): boolean {
    const reading = this.#reading;
    const isHtml = type === "text/html";
    if (isAttachment || (isHtml ? this.#hasText : type !== "text/plain")) return false;
    const needsExtracting = isHtml || transferEncoding === "base64";
    reading.extracts ||= needsExtracting && reading.holds;
    // What follows a readable text in base64 is a list's footer or the like.
    if (needsExtracting && !reading.extracts) return false;
    reading.holds = false;

    const encoding = normalizeEncoding(charset)?.replace("replacement", "utf-8") ?? "utf-8";
    const isQuoted = transferEncoding === "quoted-printable";
    this.#decode = isQuoted
      ? quotedPrintable(encoding)
      : transferEncoding === "base64"
        ? base64(encoding)
        : (line) => [[line, line]];
    this.#markup = !isQuoted ? "plain" : encoding === "utf-8" ? "quoted-printable" : "quoted-printable-latin1";
    this.#lines = needsExtracting ? new LineSplitter() : undefined;
    const page = Object.assign(new Reading(), { extracts: true });
    this.#html = isHtml ? { reading: page, reader: new HtmlReader(page, { name: this.#name }) } : undefined;
    this.#authors = new Authors(this.#sender);
    return true;
  }

  body(line: string): void {
    const runs = this.#decode(line);
    if (this.#lines) return this.#extract(runs.map(([, text]) => text).join(""), false);
    for (const run of runs) this.#runs.push(run);
    this.#heldLength += line.length;
    if (endsLine(runs.at(-1)?.[1] ?? "") || this.#heldLength > MAX_LINE_SOURCE) this.#readHeld();
  }

  endPart(): void {
    if (this.#lines) this.#extract("", true);
    else this.#runs.push(...this.#decode(""));
    this.#readHeld();
    this.#reading.leave("paragraph");
  }

  other(line: string): void {
    this.#reading.add(line);
    this.#reading.skip();
  }

  #readHeld(): void {
    this.#readLine(this.#runs.splice(0));
    this.#heldLength = 0;
  }

  #extract(decoded: string, ends: boolean): void {
    const text = this.#html ? this.#textOfPage(decoded, ends) : decoded;
    const lines = [...this.#lines!.push({ type: "text", text }), ...(ends ? this.#lines!.flush() : [])];
    for (const line of lines) this.#readLine([[line.text, line.text]]);
  }

  /** A block quotation gets the marks that it would have in plain text. */
  #textOfPage(html: string, ends: boolean): string {
    const { reading, reader } = this.#html!;
    reader.push(html);
    if (ends) reader.flush();
    const pieces = reading.take(ends).flatMap((item) => (item.type === "alignment" ? item.pieces : []));
    return pieces.map(({ text, markup }) => (markup === "fixed" ? text.replace(/\n$/, "\n> ") : text)).join("");
  }

  #readLine(runs: readonly Run[]): void {
    const reading = this.#reading;
    const line = runs.map(([, text]) => text).join("");
    const marks = /^(?: ?>)+ ?/.exec(line)?.[0] ?? "";
    const depth = Math.min(marks.split(">").length - 1, MAX_QUOTE_DEPTH);
    const voice = this.#authors.push(line.slice(marks.length), depth);
    if (voice !== this.#voice) reading.leave("paragraph");
    if (voice && voice !== this.#voice) reading.note({ voice });
    this.#voice = voice;
    this.#hasText ||= line.trim() !== "";

    reading.markup = depth > 0 || this.#authors.quotesWhole ? "fixed" : this.#markup;
    let unseen = voice ? marks.length : Infinity;
    for (const [source, text] of runs) {
      reading.add(source);
      if (source === text) reading.skip(Math.min(reading.position + unseen, reading.end));
      reading.put(reading.end, text.slice(unseen));
      unseen = Math.max(unseen - text.length, 0);
    }
  }
}
