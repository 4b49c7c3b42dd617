import { commonest, type PrintedLine } from "./page-lines.js";

/** Left and right pages have different heads, and a chapter's first page has none. */
const REACH = 4;
/** The most lines at a page's top, and at its foot, that may be a running head. */
const EDGE_LINES = 3;
/** In font sizes, from baseline to baseline: a line that stands apart from the text. */
const APART = 1.6;
const PAGE_NUMBER = /^\W*(?:(?:page|seite|[ps]\.) ?)?(?:\d{1,4}|[ivx]{1,7})(?: ?(?:of|von|\/) ?\d+)?\W*$/i;

/** What a browser prints above and below a page: the date and time, and "1/3". */
const PRINTOUT = /^\d+[./]\d+[./]\d+, \d+:\d\d|(?:\S{12} |[Pp]age |Seite )\d+ ?(?:\/|of|von) ?\d+$/;

interface Page {
  readonly lines: PrintedLine[];
  /** From the edge inwards. */
  readonly edges: readonly PrintedLine[][];
}

/** Takes page numbers and running heads out of pages. It knows a head by the pages around, and so holds a few. */
export class RunningHeads {
  #pages: Page[] = [];
  /** The place of the first page that has not been given. */
  #next = 0;

  push(lines: PrintedLine[]): PrintedLine[][] {
    const downwards = lines.toSorted((a, b) => b.y - a.y);
    this.#pages.push({ lines, edges: [outermost(downwards), outermost(downwards.toReversed())] });
    if (this.#pages.length - this.#next <= REACH) return [];
    const body = this.#bodyOf(this.#pages[this.#next]!);
    if (this.#next < REACH) this.#next++;
    else this.#pages.shift();
    return [body];
  }

  flush(): PrintedLine[][] {
    return this.#pages.slice(this.#next).map((page) => this.#bodyOf(page));
  }

  #bodyOf(page: Page): PrintedLine[] {
    const others = this.#pages.filter((other) => other !== page);
    const bodySize = commonest(
      this.#pages.flatMap(({ lines }) => lines),
      ({ size }) => size,
    );
    const isHead = (line: PrintedLine): boolean => {
      if (line.size > 1.25 * bodySize) return false;
      if (line.size < bodySize && PRINTOUT.test(line.text)) return true;
      const level = others
        .flatMap(({ edges }) => edges.flat())
        .filter(({ y, size }) => Math.abs(y - line.y) < 2 && size === line.size);
      const same = level.filter(({ text }) => wordsOf(text) === wordsOf(line.text));
      // A head that names the section changes from page to page, but its number counts up.
      const counts = level.some(
        ({ text }) => Math.abs(numberIn(text) - numberIn(line.text)) <= REACH && numberIn(text) !== numberIn(line.text),
      );
      const isHeading =
        /^(?:chapter|kapitel|part|teil|act|scene) \d+\.?$/i.test(line.text) &&
        same.every(({ text }) => text !== line.text);
      const isSentence = /[.!?:]["”’«“]?$/.test(line.text) && same.length < Math.min(others.length, 3);
      return PAGE_NUMBER.test(line.text) || (!isHeading && !isSentence && (same.length > 0 || counts));
    };
    const heads = new Set(page.edges.flat().filter(isHead));
    return page.lines.filter((line) => !heads.has(line));
  }
}

/** The lines at an edge that a gap parts from the rest, or a page number that none does. */
function outermost(inwards: readonly PrintedLine[]): PrintedLine[] {
  const gaps = inwards.slice(1).map((line, i) => Math.abs(line.y - inwards[i]!.y));
  const usual = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length / 3)] ?? 0;
  const isApart = (line: PrintedLine, i: number): boolean =>
    (gaps[i] ?? Infinity) > (gaps.length < 4 ? APART * line.size : Math.max(1.2 * usual, APART * line.size));
  const count = inwards.slice(0, EDGE_LINES).findLastIndex(isApart) + 1;
  return inwards.slice(0, count || Number(/^\d+$/.test(inwards[0]?.text ?? "")));
}

function wordsOf(text: string): string {
  return text.replace(/^[ivxl]+ | [ivxl]+$|[\d\s]+/g, "");
}

function numberIn(text: string): number {
  return Number(/^\d+(?= )|(?<= )\d+$/.exec(text)?.[0]);
}
