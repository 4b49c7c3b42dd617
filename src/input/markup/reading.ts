import type { Alignment, Note, Piece, Text } from "../../items.js";
import { BROKEN_END, hyphenBefore } from "../../text/hyphens.js";
import type { Markup } from "../../text/types.js";

/** Every stretch of unseen source this long reads as some spaces, so that the stages' bounds on text bound it too. */
const UNSEEN_STRETCH = 4096;
const PADDING = " ".repeat(32);
const TAIL_LENGTH = 80;
/** The most source that is held while a title is read. */
const MAX_TITLE_SOURCE = 1 << 14;
const MAX_WAITING_PIECES = 1 << 16;
const MAX_TITLE_LENGTH = 200;
const MAY_BREAK_WORD = /[\p{L}\p{M}][-\u2010\u00ad¬]\s{0,26}$/u;

/** A terminal's colours and cursor moves, and its links and titles. */
// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([A-Z])/g;

/** What may stand between two words, from the least to the most. */
const GAPS = { none: "", space: " ", line: "\n", paragraph: "\n\n" } as const;
export type Gap = keyof typeof GAPS;
const GAP_ORDER = Object.keys(GAPS);

/** A reader of one syntax. It is given the source line by line, and tells a `Reading` what to make of it. */
export interface MarkupReader {
  push(line: string): void;
  /** No more is at hand for now. */
  pause?(): void;
  flush(): void;
}

/**
 * What the model reads of a source, and how the two line up. A reader adds source, and then moves through it, keeping,
 * skipping or replacing each stretch. Places count from the source's start.
 */
export class Reading {
  /** How text is written at the current place. */
  markup: Markup = "plain";
  /** While this is set, what is read is code: it is shown with the text, but the model never sees it. */
  inCode = false;
  /** Whether the words that are read stand in for the source, as they do where no one could point into the file. */
  extracts = false;
  /** While this is set, `take` gives nothing. */
  holds = false;
  position = 0;
  /** The last characters that were read. */
  tail = "";
  /** The source from `position` on. */
  #rest = "";
  #pieces: Piece[] = [];
  #gap: Gap = "none";
  #unseen = 0;
  #title: { piece: number; readonly position: number } | undefined;

  get end(): number {
    return this.position + this.#rest.length;
  }

  /** What has been asked for before the next text. */
  get gap(): Gap {
    return this.#gap;
  }

  /** Whether the next text would open a paragraph. */
  get atParagraph(): boolean {
    return this.#gap === "paragraph" || this.tail === "";
  }

  add(source: string): void {
    this.#rest += source;
  }

  /** The source from the current place on. */
  ahead(to = this.end): string {
    return this.#rest.slice(0, Math.max(to - this.position, 0));
  }

  /** Reads the source as it stands, but for a terminal's codes. */
  keep(to = this.end): void {
    const [start, source] = [this.position, this.ahead(to)];
    for (const { index, 0: code } of source.includes("\x1b") ? source.matchAll(TERMINAL_CODE) : []) {
      this.put(start + index, this.ahead(start + index));
      this.skip(start + index + code.length);
    }
    this.put(to, this.ahead(to));
  }

  put(to: number, text: string): void {
    if (text === "") return this.skip(to);
    if (this.#gap !== "none") this.#closeGap();
    if (!this.inCode && MAY_BREAK_WORD.test(this.tail)) this.#joinBrokenWord(text);
    this.#unseen = 0;
    this.#append(this.#advance(to), text);
  }

  keepCode(to: number): void {
    this.inCode = true;
    this.keep(to);
    this.inCode = false;
  }

  /** Reads text that has been extracted, and so is its own source. */
  insert(text: string): void {
    this.add(text);
    this.keep();
  }

  skip(to = this.end): void {
    while (to > this.position) {
      const source = this.#advance(Math.min(to, this.position + UNSEEN_STRETCH - this.#unseen));
      this.#unseen = (this.#unseen + source.length) % UNSEEN_STRETCH;
      this.#pieces.push({ source, text: "", markup: this.markup });
      if (this.#unseen === 0 && !this.extracts) this.#pieces.push({ source: "", text: PADDING, markup: this.markup });
    }
  }

  /** Asks for at least this much of a gap before the next text. */
  leave(gap: Gap): void {
    if (GAP_ORDER.indexOf(gap) > GAP_ORDER.indexOf(this.#gap)) this.#gap = gap;
  }

  /** As `<br>` does: a second one makes a paragraph. */
  breakLine(): void {
    this.leave(this.#gap === "line" ? "paragraph" : "line");
  }

  /** Takes back the gap that was asked for, and returns it. */
  join(): Gap {
    const gap = this.#gap;
    this.#gap = "none";
    return gap;
  }

  /** Inside a title, the note goes before that, and so outranks the title's own. */
  note(note: Note): void {
    const at = this.#title ? this.#title.piece++ : this.#pieces.length;
    this.#pieces.splice(at, 0, { source: "", text: "", markup: this.markup, note });
  }

  /** What is read from here to `endTitle` is a heading or a speaker's name. */
  beginTitle(): void {
    this.#title = { piece: this.#pieces.length, position: this.position };
  }

  /** Puts the note for a title before it. Returns the title, which is empty if there was none. */
  endTitle(noteFor: (title: string) => Note): string {
    const start = this.#title?.piece ?? this.#pieces.length;
    this.#title = undefined;
    const title = textOf(this.#pieces.slice(start)).replace(/\s+/g, " ").trim().slice(0, MAX_TITLE_LENGTH);
    if (title !== "")
      this.#pieces.splice(start, 0, { source: "", text: "", markup: this.markup, note: noteFor(title) });
    return title;
  }

  /** What has been read since the last call. Unless `all` is set, a word that may go on in the next line waits. */
  take(all = false): (Alignment | Text)[] {
    if (this.#title && this.position - this.#title.position > MAX_TITLE_SOURCE) this.#title = undefined;
    const waits =
      this.holds || this.#title || (!all && this.#pieces.length < MAX_WAITING_PIECES && MAY_BREAK_WORD.test(this.tail));
    if (waits || this.#pieces.length === 0) return [];
    const pieces = this.#pieces.splice(0);
    return alignedText(
      this.extracts
        ? pieces.map((piece) => ({
            ...piece,
            source: piece.text,
            markup: piece.markup === "fixed" ? "fixed" : "plain",
          }))
        : pieces,
    );
  }

  #advance(to: number): string {
    const source = this.ahead(to);
    this.#rest = this.#rest.slice(source.length);
    this.position += source.length;
    return source;
  }

  #append(source: string, text: string): void {
    this.#pieces.push({ source, text, markup: this.markup, skipped: this.inCode });
    this.tail = text.length >= TAIL_LENGTH ? text.slice(-TAIL_LENGTH) : (this.tail + text).slice(-TAIL_LENGTH);
  }

  #closeGap(): void {
    const gap = GAPS[this.#gap];
    this.#gap = "none";
    const has =
      gap === " " ? Number(/\s$/.test(this.tail)) : /(?:\n[^\S\n]*)*$/.exec(this.tail)![0].split("\n").length - 1;
    if (this.tail !== "" && has < gap.length) this.#append("", gap.slice(has));
  }

  #joinBrokenWord(next: string): void {
    const [, firstPart, hyphen = "", lineEnd = ""] = BROKEN_END.exec(this.tail) ?? [];
    const joint = firstPart === undefined ? undefined : hyphenBefore(firstPart, hyphen, next);
    if (joint !== undefined) this.#unread(hyphen.length + lineEnd.length - joint.length);
  }

  /** Makes the last characters of the reading unseen, unless they have been taken. */
  #unread(length: number): void {
    let [first, found] = [this.#pieces.length, 0];
    while (found < length && first > 0) found += this.#pieces[--first]!.text.length;
    if (found < length) return;
    const [opening, ...rest] = this.#pieces.splice(first);
    const kept = opening!.text.slice(0, found - length);
    const cut = opening!.source === opening!.text ? kept.length : kept === "" ? 0 : Infinity;
    this.#pieces.push({ ...opening!, source: opening!.source.slice(0, cut), text: kept });
    for (const piece of [{ ...opening!, source: opening!.source.slice(cut) }, ...rest])
      this.#pieces.push({ ...piece, text: "" });
    this.tail = this.tail.slice(0, -length);
  }
}

function textOf(pieces: readonly Piece[]): string {
  return pieces.map(({ text }) => text).join("");
}

export function alignedText(pieces: readonly Piece[]): (Alignment | Text)[] {
  const texts: { type: "text"; text: string; skipped: boolean }[] = [];
  for (const { text, skipped = false } of pieces) {
    if (text === "") continue;
    if (texts.at(-1)?.skipped === skipped) texts.at(-1)!.text += text;
    else texts.push({ type: "text", text, skipped });
  }
  return [{ type: "alignment", pieces }, ...texts];
}
