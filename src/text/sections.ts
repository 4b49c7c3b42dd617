import type { Language } from "../language/language.js";
import { endsLine } from "./lines.js";
import type { Line } from "./types.js";

const MAX_HEADING_LENGTH = 120;
/** Characters after a heading that show it is not an entry in a table of contents. */
const BODY_LENGTH = 200;
const MAX_HELD_LINES = 40;
/** This many headings in a row are a table of contents. */
const CONTENTS_RUN = 3;
const MAX_RUN = 1000;
const NUMERAL = String.raw`\d{1,3}|[IVXLC]{1,8}`;
const MARKDOWN = /^ {0,3}#{1,6}\s+(.*?)[\s#]*$/;

interface Heading {
  readonly title: string;
  /** Its word and number, which a table of contents repeats. */
  readonly key: string;
  readonly isPart: boolean;
}

/** Marks the lines that open a section. A heading is held until text follows it, which a table of contents lacks. */
export class SectionMarker {
  readonly #custom: RegExp | undefined;
  readonly #usual: RegExp;
  readonly #part: RegExp;
  /** The headings since the last body text. */
  #run: Heading[] = [];
  #held: Line[] = [];
  #bodyLength = 0;
  #atLineStart = true;
  #afterBlank = true;

  constructor({ headings }: Language, custom?: RegExp) {
    const word = `(?:${headings.part}|${headings.chapter})`;
    const number = `(?:${NUMERAL}|${headings.number})`;
    const forms = [`${word} ${number}`, `${number}\\.? (?:${word}|${headings.unnumbered})`, headings.unnumbered];
    this.#custom = custom;
    this.#usual = new RegExp(`^(${forms.join("|")})(?![\\p{L}\\p{N}])(.*)`, "iu");
    this.#part = new RegExp(`\\b(?:${headings.part})\\b`, "i");
  }

  push(line: Line): Line[] {
    const text = line.text.trim();
    const candidate = this.#atLineStart && !line.skipped && !line.turn && text.length <= MAX_HEADING_LENGTH;
    const afterBlank = this.#afterBlank;
    const inRun = this.#held.length > 0 && this.#bodyLength === 0;
    this.#atLineStart = endsLine(line.text);
    this.#afterBlank = text === "";

    const marked = candidate ? (this.#custom ? this.#custom.test(text) && text : MARKDOWN.exec(line.text)?.[1]) : "";
    if (marked) return [...this.flush(), { ...line, section: marked }];
    const heading = candidate && !this.#custom ? this.#headingOf(text, afterBlank || inRun) : undefined;
    if (heading) {
      const earlier = this.#held;
      this.#run = [...this.#run.slice(-MAX_RUN), heading];
      this.#held = [line];
      this.#bodyLength = 0;
      return earlier;
    }
    if (this.#held.length === 0) return [line];
    this.#held.push(line);
    this.#bodyLength += text.length;
    const isProse =
      (afterBlank || this.#held.length === 2) && /\s\p{Ll}+[.!?]\W?$/u.test(text) && this.#run.length < CONTENTS_RUN;
    return isProse || this.#bodyLength >= BODY_LENGTH || this.#held.length > MAX_HELD_LINES ? this.flush() : [];
  }

  pause(): Line[] {
    return this.flush();
  }

  flush(): Line[] {
    const [run, [first, ...rest]] = [this.#run, this.#held];
    [this.#run, this.#held] = [[], []];
    const heading = run.pop();
    if (!first || !heading) return [];
    if (run.length >= CONTENTS_RUN && !run.some(({ key }) => key === heading.key)) return [first, ...rest];
    const part = run.at(-1);
    return [
      { ...first, section: part?.isPart && !heading.isPart ? `${part.title}, ${heading.title}` : heading.title },
      ...rest,
    ];
  }

  /** A line that is not set apart by a blank one counts only if it is nothing but a word and a number. */
  #headingOf(text: string, setApart: boolean): Heading | undefined {
    const title = text.replace(/^[_*\s]+|[_*\s]+$/g, "");
    if (setApart && new RegExp(`^(?:${NUMERAL})\\.?$`).test(title)) return { title, key: title, isPart: false };
    const [, key, rest = ""] = this.#usual.exec(title) ?? [];
    if (key === undefined || /^\p{Ll}/u.test(title)) return undefined;
    const bare = /^\.?$/.test(rest);
    const titled = /^(?:\s*[.:—–-]+\s*|\s{2,})[^\p{Ll}]/u.test(rest) || !/\p{Ll}/u.test(title);
    return bare || (setApart && titled) ? { title, key: key.toLowerCase(), isPart: this.#part.test(key) } : undefined;
  }
}
