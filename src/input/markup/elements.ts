import { Parser } from "htmlparser2";
import { CorefError } from "../../errors.js";
import type { Markup } from "../../text/types.js";
import { isProse } from "./plain.js";
import type { Reading } from "./reading.js";
import { readEscaped, readFlowing, type Entities } from "./references.js";

/** Old pages leave thousands of tags open, and are still read. */
export const MAX_DEPTH = 10_000;
/** The longest tag or comment, which the parser must hold whole. An image may be inside one. */
export const MAX_TAG_LENGTH = 64 << 20;
const OPENS_QUOTE = /^(?:["'“‘„‚»«›‹—–]|&(?:[lb]dquo|[lr]aquo|lsquo|quot|[mn]dash|#82(?:1[126]|2[02])|#x201[348ce]);)/i;
/** A reference to one speaker that can serve as a name. */
const WHO = /^#?(\p{L}[\p{L}\p{N}_.-]*)$/u;
const AFTER_OPENING_MARK = /(?:^|[\s(—])["'“„‘»«]$/;

export type Role =
  | "unseen"
  | "inline"
  /** An inline element that is a word of its own. */
  | "word"
  /** Unseen if it has no letters, as a footnote's number has none. */
  | "raised"
  | "code"
  | "speech"
  | "line"
  | "line-break"
  /** Where a printed line ended, between two words or inside one. */
  | "wrap"
  | "word-break"
  | "block"
  /** A block whose unknown elements are inline. */
  | "paragraph"
  | "preformatted"
  | "quotation"
  | "heading"
  | "division"
  | "turn"
  | "speaker"
  | "unknown";

export type Attributes = Readonly<Record<string, string>>;

export interface Title {
  readonly section: string;
  readonly level: number;
}

export interface Vocabulary {
  readonly isXml: boolean;
  roleOf(name: string, attributes: Attributes, parent: string | undefined): Role;
  readonly entities?: Entities;
  /** Gives the title of a section that starts at an element, as a table of contents may. */
  titleAt?(attributes: Attributes): Title | undefined;
}

interface Element {
  readonly name: string;
  readonly role: Role;
  /** What it is inside of, itself included. */
  readonly within: Readonly<Partial<Record<Role, true>>>;
  readonly divisions: number;
  hasText: boolean;
}

const BLOCKS = new Set<Role>([
  "block",
  "paragraph",
  "preformatted",
  "quotation",
  "heading",
  "division",
  "turn",
  "speaker",
]);

/** Reads HTML or XML, by the roles that a vocabulary gives its elements. */
export class ElementReader {
  /** The title of a section that starts with the next text. It outranks a heading's own words. */
  title: Title | undefined;
  /** What to call a division that starts with the next text, unless that is a heading. */
  #division: string | undefined;
  readonly #reading: Reading;
  readonly #vocabulary: Vocabulary;
  readonly #name: string;
  readonly #markup: Markup;
  readonly #parser: Parser;
  /** Where the parser's first character is in the source. */
  readonly #origin: number;
  readonly #open: Element[] = [{ name: "", role: "block", within: {}, divisions: 0, hasText: false }];
  #written = 0;
  #inCdata = false;
  #inWord = false;
  /** A speaker's name opens the paragraph that follows it. */
  #afterLabel = false;
  #preformattedProse = false;
  /** Speech is given quote marks, unless it has its own. They are `due` until its first word. */
  #quote: "none" | "due" | "given" | "own" = "none";

  /** `markup` is how text is written outside code and quotations. */
  constructor(reading: Reading, vocabulary: Vocabulary, name: string, markup: Markup = "html") {
    this.#reading = reading;
    this.#vocabulary = vocabulary;
    this.#name = name;
    this.#markup = markup;
    this.#origin = reading.position;
    this.#parser = new Parser(
      {
        onopentag: (tag, attributes) => this.#enter(tag, attributes),
        onclosetag: () => this.#leave(),
        ontext: (text) => this.#read(text),
        oncomment: () => this.#skipTag(),
        oncdatastart: () => (this.#inCdata = true),
        oncdataend: () => (this.#inCdata = false),
      },
      { xmlMode: vocabulary.isXml, decodeEntities: false, recognizeSelfClosing: true },
    );
  }

  /** The text must have been added to the reading. */
  write(text: string): void {
    this.#written += text.length;
    this.#parser.write(text);
    if (this.#reading.end - this.#reading.position > MAX_TAG_LENGTH)
      throw new CorefError(
        "ERR_LIMIT",
        `${this.#name} has a tag or comment over the limit of ${MAX_TAG_LENGTH >> 20} MB.`,
      );
  }

  end(): void {
    this.#parser.end();
  }

  get #current(): Element {
    return this.#open.at(-1)!;
  }

  /** Where what the parser has just reported ends. */
  get #end(): number {
    return this.#origin + Math.min(this.#parser.endIndex + 1, this.#written);
  }

  /** While a quote mark is due, the tags are left for it to stand on. */
  #skipTag(to = this.#end): void {
    if (this.#quote !== "due") this.#reading.skip(to);
  }

  #enter(tag: string, attributes: Attributes): void {
    const parent = this.#current;
    if (this.#open.length > MAX_DEPTH)
      throw new CorefError("ERR_LIMIT", `${this.#name} nests its elements more than ${MAX_DEPTH} deep.`);
    const name = tag.replace(/^.*:/, "");
    const role = this.#roleOf(name, attributes, parent);
    const within = parent.within[role] ? parent.within : { ...parent.within, [role]: true };
    this.#open.push({ name, role, within, divisions: parent.divisions + Number(role === "division"), hasText: false });
    this.title = this.#vocabulary.titleAt?.(attributes) ?? this.title;

    if (BLOCKS.has(role) || role === "unknown") this.#endParagraph();
    this.#begin(this.#current, attributes);
    this.#skipTag();
  }

  #begin({ role, within }: Element, attributes: Attributes): void {
    const reading = this.#reading;
    const afterHyphen = /[-¬]/.test(reading.tail.slice(-1));
    switch (role) {
      case "line":
        return reading.leave("line");
      case "line-break":
        return within.heading ? reading.leave("space") : reading.breakLine();
      case "wrap":
        return reading.leave(afterHyphen ? "line" : "space");
      case "word-break":
        this.#inWord = !afterHyphen;
        return reading.leave(afterHyphen ? "line" : "none");
      case "word":
        return reading.leave(/[\p{L}\p{N}.,;:!?]$/u.test(reading.tail) ? "space" : "none");
      case "heading":
      case "speaker":
        return reading.beginTitle();
      case "turn":
        return reading.note({ voice: { speaker: WHO.exec(attributes["who"] ?? "")?.[1] } });
      case "preformatted":
        this.#preformattedProse = false;
        break;
      case "speech":
        this.#quote = reading.gap === "none" && AFTER_OPENING_MARK.test(reading.tail) ? "own" : "due";
        break;
      case "division":
        this.#division = [attributes["type"], attributes["n"]].filter(Boolean).join(" ");
    }
  }

  #roleOf(name: string, attributes: Attributes, parent: Element): Role {
    if (parent.within.unseen) return "unseen";
    const role = this.#vocabulary.roleOf(name, attributes, parent.name);
    const inText = parent.hasText || parent.within.paragraph || parent.within.heading || parent.within.line;
    if (role === "unknown" && inText) return "inline";
    // Some corpora mark speech within a sentence as a turn.
    if (role === "turn" && inText) return "inline";
    if (role === "speech" && parent.within.speech) return "inline";
    return role !== "unseen" && (parent.within.heading || parent.within.speaker) && BLOCKS.has(role) ? "word" : role;
  }

  #leave(): void {
    if (this.#open.length === 1) return;
    const reading = this.#reading;
    const { role, name, divisions } = this.#open.pop()!;
    if (role === "speech") {
      if (this.#quote === "given") this.#closeQuote();
      this.#quote = "none";
    } else if (role === "heading") {
      const level = Number(/^h(\d)$/.exec(name)?.[1] ?? levelOf(divisions));
      reading.endTitle((section) => ({ section, level }));
    } else if (role === "speaker") {
      const label = reading.endTitle((title) => ({ voice: { speaker: title.replace(/\s*[.:,]$/, "") } }));
      // The model knows a turn by a name and a colon, or by a name in capitals.
      if (/\p{Ll}$/u.test(label) && this.#end > reading.position) {
        reading.join();
        reading.put(this.#end, ":");
      }
      this.#afterLabel = label !== "" && reading.tail.endsWith(":");
    } else if (role === "turn") {
      reading.note({ voice: {} });
      this.#afterLabel = false;
    }
    if (BLOCKS.has(role) && this.#quote === "given") this.#closeQuote();
    if (BLOCKS.has(role)) this.#endParagraph();
    else if (role === "line") reading.leave("line");
  }

  #closeQuote(): void {
    const reading = this.#reading;
    if (this.#end <= reading.position || reading.atParagraph) return;
    const spaced = reading.join();
    reading.put(this.#end, "”");
    reading.leave(spaced);
  }

  #endParagraph(): void {
    this.#reading.leave(this.#afterLabel ? "space" : "paragraph");
    if (this.#quote === "given") this.#quote = "due";
  }

  #read(text: string): void {
    const [reading, element] = [this.#reading, this.#current];
    const { within } = element;
    const to = this.#end - (this.#inCdata ? "]]>".length : 0);
    const from = to - text.length;
    const firstWord = text.search(/[^ \t\r\n]/);
    const outsideRoot = this.#vocabulary.isXml && this.#open.length === 1;
    if (within.preformatted) this.#preformattedProse ||= !within.code && isProse(text);
    if (within.unseen || outsideRoot || (within.raised && !/\p{L}{2}/u.test(text))) return this.#skipTag(to);
    if (firstWord < 0 && this.#quote === "due") return reading.leave("space");

    reading.markup = within.code || within.quotation || within.preformatted || this.#inCdata ? "fixed" : this.#markup;
    if (firstWord >= 0) {
      element.hasText = true;
      this.#afterLabel = false;
      this.#openSection(element);
      if (this.#quote === "due") this.#openQuote(from + firstWord, text.slice(firstWord));
    }
    reading.skip(from + (this.#inWord ? Math.max(firstWord, 0) : 0));
    if (this.#inWord && firstWord >= 0) {
      this.#inWord = false;
      reading.join();
    }
    reading.inCode = within.preformatted === true && !this.#preformattedProse;
    if (this.#inCdata) reading.keep(to);
    else (within.preformatted ? readEscaped : readFlowing)(reading, to, this.#vocabulary.entities);
    reading.inCode = false;
  }

  #openSection({ within, divisions }: Element): void {
    if (this.title) this.#reading.note(this.title);
    else if (this.#division !== undefined && !within.heading)
      this.#reading.note({ section: this.#division || "Untitled", level: levelOf(divisions) });
    this.title = this.#division = undefined;
  }

  #openQuote(firstWord: number, text: string): void {
    const hasOwn = OPENS_QUOTE.test(text) || firstWord <= this.#reading.position;
    this.#quote = hasOwn ? "own" : "given";
    if (!hasOwn) this.#reading.put(firstWord, "“");
  }
}

function levelOf(divisions: number): number {
  return Math.min(Math.max(divisions, 1), 6);
}
