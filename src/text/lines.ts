import type { Pause, Text } from "../items.js";
import type { Line } from "./types.js";

export const MAX_LINE_LENGTH = 4096;

const LINE_END = /\r\n?|[\n\u2028\u2029]/g;

export function endsLine(text: string): boolean {
  return /[\r\n\u2028\u2029]$/.test(text);
}

/**
 * Cuts text into lines, and long lines into parts. The cuts depend on the text alone, which is what makes every
 * later stage independent of how the input was chunked.
 */
export class LineSplitter {
  #rest = "";
  #skipped = false;

  push({ text, turn, skipped = false }: Text): Line[] {
    if (!turn && skipped === this.#skipped) return this.#split(text);
    const earlier = this.flush();
    this.#skipped = skipped;
    if (!turn) return [...earlier, ...this.#split(text)];
    const lines = [...this.#split(text), ...this.flush()];
    return [...earlier, ...lines.map((line, i) => ({ ...line, turn: { ...turn, last: i === lines.length - 1 } }))];
  }

  /** Gives up the whole words. After a long pause, a last word with closing punctuation is whole too. */
  pause({ long }: Pause): Line[] {
    const rest = this.#rest;
    const finished = long && /(?:[.!?…]['’]*|\S["”»«“)\]])$/.test(rest);
    const cut = finished ? rest.length : Math.max(rest.search(/(?<=[^\S\r])\S*\r?$/), 0);
    this.#rest = rest.slice(cut);
    return cut === 0 ? [] : [this.#line(rest.slice(0, cut))];
  }

  #split(chunk: string): Line[] {
    const text = this.#rest + chunk;
    const lines: Line[] = [];
    let from = 0;
    for (let to = nextCut(text, from); to !== undefined; to = nextCut(text, from)) {
      lines.push(this.#line(text.slice(from, to)));
      from = to;
    }
    this.#rest = text.slice(from);
    return lines;
  }

  flush(): Line[] {
    const text = this.#rest;
    this.#rest = "";
    return text === "" ? [] : [this.#line(text)];
  }

  #line(text: string): Line {
    return this.#skipped ? { type: "line", text, skipped: true } : { type: "line", text };
  }
}

/** All the lines of a text that is in memory. */
export function linesOf(text: string): Line[] {
  const splitter = new LineSplitter();
  return [...splitter.push({ type: "text", text }), ...splitter.flush()];
}

function nextCut(text: string, from: number): number | undefined {
  const part = text.slice(from, from + MAX_LINE_LENGTH);
  LINE_END.lastIndex = 0;
  const match = LINE_END.exec(part);
  if (match) {
    const to = from + LINE_END.lastIndex;
    if (match[0] !== "\r") return to;
    if (to === text.length) return undefined; // its "\n" may be in the next chunk
    return text[to] === "\n" ? to + 1 : to;
  }
  if (part.length < MAX_LINE_LENGTH) return undefined;
  const afterSpace = part.search(/(?<=\s)\S*$/);
  if (afterSpace > 0) return from + afterSpace;
  return from + part.length - (/[\ud800-\udbff]$/.test(part) ? 1 : 0);
}
