import { parse, postprocess, preprocess } from "micromark";
import { gfmTable } from "micromark-extension-gfm-table";
import { CorefError } from "../../errors.js";
import { readMarkdownEvents, type MarkdownEvent } from "./markdown-events.js";
import { isProse } from "./plain.js";
import type { MarkupReader, Reading } from "./reading.js";
import type { ReaderContext } from "./stage.js";

/** The parser takes whole texts, so it is given this much at a time, and its last block again with what follows. */
const PART_LENGTH = 1 << 13;
/** A longer block is cut. */
const MAX_BLOCK_LENGTH = 1 << 16;
export const MAX_NESTING = 100;
const TOO_DEEP = new RegExp(String.raw`^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){${MAX_NESTING}}(?![-* \t]*$)`);

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*[\r\n]([^]*?)(?<=[\r\n])(?:\1|\.\.\.)[ \t]*(?![^\r\n])/;
const ENTRY = /^["']?[\w$][\w .$-]*["']? ?[:=]/;
const CLOSED_HTML = /-->|\?>|\]\]>|<\/(?:pre|script|style|textarea)>/i;
const BLOCK_START =
  /^(?:content|codeFenced|codeIndented|htmlFlow|atxHeading|setextHeading|blockQuote|table|list\w+|thematicBreak)$/;

/** Reads CommonMark, with tables and front matter. */
export class MarkdownReader implements MarkupReader {
  readonly #reading: Reading;
  readonly #context: ReaderContext;
  #due = PART_LENGTH;
  /** The line that opened a block of code which goes on in the text that is held. */
  #opener = "";
  /** Whether the text that is held goes on from what was read, with no block's end between them. */
  #continues: boolean;

  constructor(reading: Reading, context: ReaderContext) {
    this.#reading = reading;
    this.#context = context;
    this.#continues = reading.position > 0;
  }

  push(line: string): void {
    if (TOO_DEEP.test(line))
      throw new CorefError(
        "ERR_LIMIT",
        `${this.#context.name} nests its lists or quotations ${MAX_NESTING} deep or more.`,
      );
    const reading = this.#reading;
    reading.add(line);
    const held = reading.end - reading.position;
    if (held >= MAX_BLOCK_LENGTH) this.flush();
    else if (held >= this.#due) this.#readWholeBlocks();
  }

  /** A line that may be a heading, a fence or a table's row waits for its end, and front matter for its own. */
  pause(): void {
    const held = this.#reading.ahead();
    const mayBeFrontMatter =
      this.#reading.position === 0 &&
      /^---\s*(?:$|[a-z_][\w-]*:)/.test(held) &&
      !FRONT_MATTER.test(held) &&
      !/\n\s*\n/.test(held);
    if (!mayBeFrontMatter && !/(?:^|[\r\n]) {0,3}[#`~|][^\r\n]*$/.test(held)) this.flush();
  }

  flush(): void {
    const reading = this.#reading;
    this.#due = PART_LENGTH;
    this.#skipFrontMatter();
    while (reading.position < reading.end) {
      const text = this.#opener + reading.ahead();
      const events = eventsOf(text);
      const open = unclosedBlock(events, text);
      const prose = open && proseAfter(text, Math.max(open.start, this.#opener.length - 2));
      this.#read(events, text, prose ?? text.length);
      if (open && prose === undefined) this.#opener = open.line + (/\n\s*\n$/.test(text) ? "\n" : "");
      this.#continues = prose === undefined;
    }
  }

  #readWholeBlocks(): void {
    this.#skipFrontMatter();
    const text = this.#opener + this.#reading.ahead();
    const events = eventsOf(text);
    const last = events.findLast(([, { type }]) => type === "paragraph")?.[1];
    // The parser's time for a paragraph can grow with the square of its length.
    if (last && last.end.offset - last.start.offset >= PART_LENGTH && last.end.offset >= text.trimEnd().length)
      return this.flush();
    const cut = lastBlockStart(events);
    const hasWholeBlocks = cut > this.#opener.length;
    this.#due = text.length - (hasWholeBlocks ? cut : 0) + PART_LENGTH;
    if (!hasWholeBlocks) return;
    this.#read(events, text, cut);
    this.#continues = false;
  }

  #read(events: readonly MarkdownEvent[], text: string, to: number): void {
    const origin = this.#reading.position - this.#opener.length;
    this.#opener = "";
    readMarkdownEvents(this.#reading, { events, text, origin, to, continues: this.#continues }, this.#context);
  }

  #skipFrontMatter(): void {
    if (this.#reading.position > 0) return;
    const [whole = "", , inside = ""] = FRONT_MATTER.exec(this.#reading.ahead()) ?? [];
    const [first = "", ...rest] = inside.split(/[\r\n]/).filter((line) => !/^\s*(?:#|$)/.test(line));
    const isData = ENTRY.test(first) && rest.every((line) => ENTRY.test(line) || /^[\s\]}[-]/.test(line));
    // In a text that need not be Markdown, "Ann: …" between two rules is someone speaking.
    if (isData && !(this.#context.guessed && /^[A-Z]/.test(first))) this.#reading.skip(whole.length);
  }
}

function eventsOf(text: string): MarkdownEvent[] {
  const parser = parse({ extensions: text.includes("|") ? [gfmTable()] : [] });
  // A link's definition may stand anywhere, so "[text][label]" is taken for a link without one.
  for (const [, words, label] of text.matchAll(/\[([^[\]]{0,200})\]\[([^[\]]{0,200})\]/g))
    parser.defined.push((label || words!).replace(/\s+/g, " ").trim().toLowerCase().toUpperCase());
  // The parser drops a byte order mark at its start, and would then count from the wrong place.
  return postprocess(parser.document().write(preprocess()(text.replace(/^\ufeff/, "\u2060"), undefined, true)));
}

/** Where the line of the last block, or of the last item of an outermost list, starts. */
function lastBlockStart(events: readonly MarkdownEvent[]): number {
  let [depth, start] = [0, 0];
  for (const [kind, token] of events) {
    if (kind === "exit") depth--;
    else if (
      depth++ === Number(token.type === "listItemPrefix") &&
      BLOCK_START.test(token.type) &&
      token.start.column <= 4
    )
      start = token.start.offset - (token.start.column - 1);
  }
  return start;
}

/** The block of code or raw HTML that is still open where the text ends. */
function unclosedBlock(events: readonly MarkdownEvent[], text: string): { start: number; line: string } | undefined {
  const at = events.findLastIndex(([kind, { type }]) => kind === "enter" && /^(?:codeFenced|htmlFlow)$/.test(type));
  const token = events[at]?.[1];
  if (!token || text.slice(token.end.offset).trim() !== "") return undefined;
  const [start, block] = [token.start.offset, text.slice(token.start.offset)];
  const isOpen =
    token.type === "htmlFlow"
      ? /^\s*<(?:!--|\?|!\[|pre|script|style|textarea)/i.test(block) && !CLOSED_HTML.test(block)
      : events.slice(at).filter(([kind, { type }]) => kind === "enter" && type === "codeFencedFence").length < 2;
  const lineStart = Math.max(text.lastIndexOf("\n", start), text.lastIndexOf("\r", start)) + 1;
  return isOpen ? { start, line: `${/^.{0,200}/.exec(text.slice(lineStart))![0]}\n` } : undefined;
}

/** CommonMark lets a block that is never closed take the rest of the book. Here it ends at a paragraph of prose. */
function proseAfter(text: string, from: number): number | undefined {
  for (const { index, 0: whole, 1: line } of text.slice(from).matchAll(/(?:\r?\n[ \t]*\r?\n|\r\r)(\S.*)/g))
    if (isProse(line!)) return from + index + whole.length - line!.length;
  return undefined;
}
