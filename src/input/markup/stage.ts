import { CorefError } from "../../errors.js";
import type { Alignment, Open, Pause, Syntax, Text } from "../../items.js";
import { endsLine, LineSplitter } from "../../text/lines.js";
import type { Line } from "../../text/types.js";
import { PlainReader } from "./plain.js";
import { Reading, type MarkupReader } from "./reading.js";

export interface ReaderContext {
  /** What to call the document in a message. */
  readonly name: string;
  /** Whether the syntax was told from a line of the text, and so may be a mistake. */
  readonly guessed: boolean;
  /** Whether a heading keeps its "#" marks, for the user's own pattern to match. */
  readonly keepsHeadingMarks: boolean;
}

type ReaderClass = new (reading: Reading, context: ReaderContext) => MarkupReader;

const subtitles = async (): Promise<ReaderClass> => (await import("./subtitles.js")).SubtitleReader;
const READERS: Record<Exclude<Syntax, "extracted">, () => Promise<ReaderClass>> = {
  markdown: async () => (await import("./markdown.js")).MarkdownReader,
  html: async () => (await import("./html.js")).HtmlReader,
  xml: async () => (await import("./xml.js")).XmlReader,
  eml: async () => (await import("./mail.js")).MailReader,
  vtt: subtitles,
  srt: subtitles,
};

const FENCE = /^ {0,3}(?:(?:[-*+]|\d+[.)]) +)?(?:```[^`]*$|~~~ ?[\w+-]*\s*$)/;
/** A heading, a link, a link's definition, a bold label, a name in code marks or a table's rule. */
const MARKDOWN_SIGN =
  /^#{1,6} +\S|\[[^[\]]+\]\([^\s()]+\)|^\[[^[\]]+\]: +\S*[/.#]\S|^\*\*\p{L}[^*]+\*\*|(?:^| )`[\w./-]+`|^\|? ?:?-{3,}:? ?\| ?:?-{3}/u;
/** So far into a text, one such sign makes it Markdown. After that, only a fence does. */
const OPENING_LENGTH = 8192;

type Output = (Alignment | Text)[];

/** Turns a document's source into what the model reads, with the reader for its syntax. */
export class MarkupStage {
  readonly #open: Open;
  readonly #keepsHeadingMarks: boolean;
  /** Its cuts depend on the text alone, so a reader's result does not depend on the chunks. */
  readonly #lines = new LineSplitter();
  #reading = new Reading();
  #reader: MarkupReader = new PlainReader(this.#reading);
  #atLineStart = true;
  #failed = false;

  constructor(open: Open, keepsHeadingMarks: boolean) {
    this.#open = open;
    this.#keepsHeadingMarks = keepsHeadingMarks;
  }

  push(item: Text): Output | Promise<Output> {
    if (this.#open.syntax === "extracted") return [item];
    if (!item.turn) return this.#read(this.#lines.push(item), () => this.#reading.take());
    // A turn is a text of its own, so a fence that one leaves open does not hide the next.
    const earlier = this.flush();
    const readTurn = (before: Output): Output | Promise<Output> =>
      this.#read(this.#lines.push(item), () => [
        ...before,
        ...this.#finish().map((part) => (part.type === "text" ? { ...part, turn: item.turn } : part)),
      ]);
    return earlier instanceof Promise ? earlier.then(readTurn) : readTurn(earlier);
  }

  pause(pause: Pause): Output {
    if (this.#open.syntax !== undefined && this.#reader instanceof PlainReader && !this.#failed) return [];
    for (const { text } of this.#lines.pause(pause)) this.#pushLine(text);
    this.#reader.pause?.();
    return this.#reading.take(pause.long);
  }

  flush(): Output | Promise<Output> {
    return this.#read(this.#lines.flush(), () => this.#finish());
  }

  /** Waits only where a reader has to be loaded. */
  #read(lines: readonly Line[], then: () => Output): Output | Promise<Output> {
    for (const [i, { text }] of lines.entries()) {
      const syntax = this.#reader instanceof PlainReader && !this.#failed ? this.#syntaxFrom(text) : undefined;
      if (syntax) {
        const { doc: name, syntax: given } = this.#open;
        return READERS[syntax]().then((Reader) => {
          this.#reader = new Reader(this.#reading, {
            name,
            guessed: !given,
            keepsHeadingMarks: this.#keepsHeadingMarks,
          });
          return this.#read(lines.slice(i), then);
        });
      }
      this.#pushLine(text);
    }
    return then();
  }

  #syntaxFrom(line: string): keyof typeof READERS | undefined {
    const { syntax } = this.#open;
    if (syntax !== undefined) return syntax === "extracted" ? undefined : syntax;
    const { position } = this.#reading;
    const opensFrontMatter = position === 0 && /^(?:---|\+\+\+)\s*$/.test(line);
    const hasSign = opensFrontMatter || FENCE.test(line) || (position < OPENING_LENGTH && MARKDOWN_SIGN.test(line));
    return this.#atLineStart && hasSign ? "markdown" : undefined;
  }

  #pushLine(text: string): void {
    this.#atLineStart = endsLine(text);
    this.#guarded(() => this.#reader.push(text));
  }

  #finish(): Output {
    this.#guarded(() => this.#reader.flush());
    this.#reading.skip();
    const output = this.#reading.take(true);
    this.#reading = new Reading();
    this.#reader = new PlainReader(this.#reading);
    this.#atLineStart = true;
    return output;
  }

  /** One record's markup must not end a run over a corpus, so the rest of that record is read as it stands. */
  #guarded(step: () => void): void {
    try {
      step();
    } catch (error) {
      if (!(error instanceof CorefError) || this.#open.record === undefined) throw error;
      this.#failed = true;
      this.#reading.markup = "fixed";
      this.#reading.keep();
      this.#reader = new PlainReader(this.#reading);
    }
  }
}
