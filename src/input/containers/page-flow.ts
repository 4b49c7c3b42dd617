import { labelOf } from "../../text/labels.js";
import type { Reading } from "../markup/reading.js";
import { commonest, type PrintedLine } from "./page-lines.js";

/** Font sizes, as shares of the text's. */
const HEADING_SIZE = 1.15;
const NOTE_SIZE = 0.92;
const MAX_HEADING_LENGTH = 120;
const MAX_WAITING_NOTES = 200;
const FINISHED = /(?:[.!?…:]|(?:--|—)(?=["”’]))[-_"'”’»«“)\]]*$/;
const BULLET = /^(?:[•▪◦–—*-]|\d{1,2}[.)]) /;
/** An entry of a table of contents, with its dots and its page. */
const CONTENTS_ENTRY = /(?:\. ?){5} ?\w{1,5}$/;

/** What is usual on a page. */
interface Layout {
  readonly lines: readonly PrintedLine[];
  /** From one baseline to the next. */
  readonly leading: number;
}

/** Joins printed lines into paragraphs, across pages and columns. Footnotes wait until a sentence has ended. */
export class PageFlow {
  readonly #reading: Reading;
  /** How many characters so far have each font size. */
  readonly #sizes = new Map<number, number>();
  readonly #leadings = new Map<number, number>();
  #bodySize = 0;
  #last: (PrintedLine & { readonly isShort: (next: string) => boolean }) | undefined;
  #inHeading = false;
  #notes: PrintedLine[] = [];

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  push(page: readonly PrintedLine[]): void {
    const lines = page.filter(({ text }) => !CONTENTS_ENTRY.test(text));
    this.#bodySize = commonest(lines, ({ size }) => size, this.#sizes);
    const leading = commonest(lines.slice(1), ({ y }, i) => Math.round(lines[i]!.y - y), this.#leadings);
    const bodyEnd = lines.findLastIndex(({ size }) => size >= NOTE_SIZE * this.#bodySize) + 1 || lines.length;
    const layout = { lines, leading: Math.min(Math.max(leading, this.#bodySize), 2.5 * this.#bodySize) };
    lines.slice(0, bodyEnd).forEach((line, i) => this.#read(line, i === 0, layout));
    this.#notes = this.#notes.concat(lines.slice(bodyEnd));
    if (this.#notes.length > MAX_WAITING_NOTES) this.flush();
  }

  flush(): void {
    const reading = this.#reading;
    if (this.#inHeading)
      reading.endTitle((section) => ({ section, level: this.#last!.size > 1.5 * this.#bodySize ? 1 : 2 }));
    this.#inHeading = false;
    reading.leave("paragraph");
    for (const { text } of this.#notes.splice(0)) this.#put(text.replace(/^\d{1,3}(?=\p{Lu}\p{Ll})/u, ""));
    reading.leave("paragraph");
  }

  #read(line: PrintedLine, opensPage: boolean, layout: Layout): void {
    const isHeading = line.size >= HEADING_SIZE * this.#bodySize && line.text.length <= MAX_HEADING_LENGTH;
    if (isHeading !== this.#inHeading || this.#opensParagraph(line, opensPage, layout)) {
      this.flush();
      if (isHeading) this.#reading.beginTitle();
    }
    this.#inHeading = isHeading;
    this.#put(line.text);
    // A line is short if the next one's first word would have fitted in its column.
    const column = layout.lines.filter(({ left }) => Math.abs(left - line.left) < 4 * line.size);
    const room = column.reduce((widest, { right }) => Math.max(widest, right), 0) - line.right;
    const isShort = (next: string): boolean => room > (next.search(/ |$/) + 3) * 0.55 * line.size;
    this.#last = { ...line, isShort };
  }

  #put(text: string): void {
    this.#reading.insert(text);
    this.#reading.leave(
      /\p{L}[-\u2010\u00ad]$/u.test(text) || labelOf(text, true)?.end === text.length ? "line" : "space",
    );
  }

  #opensParagraph(line: PrintedLine, opensPage: boolean, { lines, leading }: Layout): boolean {
    const last = this.#last;
    if (!last) return true;
    const drop = last.y - line.y;
    if (this.#inHeading) return opensPage || line.size !== last.size || drop > 3 * line.size;
    const finished = FINISHED.test(last.text);
    const goesOn = !finished && /^\p{Ll}/u.test(line.text);
    const turnsOver = opensPage || drop < 0;
    if (!turnsOver && drop > (goesOn ? 2.2 : 1.25) * leading) return true;
    if (goesOn) return false;
    const next = lines[lines.indexOf(line) + 1];
    const margin = Math.min(turnsOver ? line.left : last.left, next && next.y < line.y ? next.left : line.left);
    const isIndented = line.left - margin > 0.7 * line.size;
    const isMarked = BULLET.test(line.text) || labelOf(line.text, true) !== undefined;
    if (finished) return isIndented || isMarked || last.isShort(line.text);
    return (
      last.isShort(line.text) &&
      labelOf(last.text, true)?.end !== last.text.length &&
      (isMarked || last.text.length < 40)
    );
  }
}
