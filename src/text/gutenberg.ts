import type { Pause } from "../items.js";
import type { Line } from "./types.js";

/** The longest header or licence, in characters. The old "small print" has 12,000 and today's licence 19,000. */
const MAX_HELD = 40_000;
const MAX_CREDIT_LINES = 12;

const HEADER = /^\W*(?:this is |the )?project gutenberg(?:'s|’s| e-?(?:book|text))/i;
const START = /^\W*(?:start of (?:th\w+ )?project gutenberg|end\W*the small print)/i;
const END = /^\W*(?:end of (?:th\w+ )?project gutenberg|ende dieses proje[ck]t gutenberg)/i;
const LICENCE_END = /newsletter to hear about new ebooks/i;
const LICENCE_WORD = /gutenberg|\be-?(?:book|text)s?\b/i;
const MADE = String.raw`(?:[Pp]roduced|[Pp]repared|[Tt]ranscribed|[Ss]canned|[Dd]igiti[sz]ed|[Pp]roofread)\b`;
/** A credit says who made the file: "Produced by Ann Hale", "This etext was scanned …". A story's meal may be prepared too. */
const CREDIT = new RegExp(
  [
    String.raw`^\W*(?:Credits: )?${MADE}(?: and \w+)? (?:by|from|at|for):?\s+(?:the |an? )?(?:[\p{Lu}\d]|anonymous|volunteer|images|scans|page)`,
    String.raw`^\W*(?:Th(?:is|e) )?(?:[Ee]-?(?:[Tt]ext|[Bb]ook)|[Tt]ext|[Ff]ile|HTML)\b[^.]{0,40}${MADE}`,
    "Anonymous Volunteer|Distributed\\s+Proofread|Project\\s+Gutenberg",
  ].join("|"),
  "u",
);

type State = "opening" | "header" | "credits" | "body" | "licence";

/**
 * Marks Project Gutenberg's header, credits and licence as skipped. Lines are held until it is certain what they
 * are, so text that only looks like a header, or that follows a licence, is still read.
 */
export class GutenbergFilter {
  #state: State = "opening";
  #held: Line[] = [];
  #heldLength = 0;

  push(line: Line): Line[] {
    const blank = line.text.trim() === "";
    if (START.test(line.text)) return this.#release("credits", Infinity, line);
    switch (this.#state) {
      case "opening":
        if (blank) return [line];
        this.#state = HEADER.test(line.text) ? "header" : "body";
        return this.push(line);
      case "header":
        return this.#hold(line) > MAX_HELD ? this.flush() : [];
      case "credits":
        if (blank && this.#held.length === 0) return [line];
        this.#hold(line);
        return blank || this.#held.length > MAX_CREDIT_LINES ? this.flush() : [];
      case "body":
        if (!END.test(line.text)) return [line];
        this.#state = "licence";
        return this.push(line);
      case "licence":
        if (LICENCE_END.test(line.text)) return this.#release("opening", Infinity, line);
        return this.#hold(line) > MAX_HELD ? this.flush() : [];
    }
  }

  pause({ long }: Pause): Line[] {
    return long && this.#held.length > 0 ? this.flush() : [];
  }

  flush(): Line[] {
    const held = this.#held;
    if (this.#state === "credits" && CREDIT.test(held.map(({ text }) => text).join("")))
      return this.#release("body", Infinity);
    if (this.#state !== "licence") return this.#release("body", 0);
    const last = held.findLastIndex((line) => LICENCE_WORD.test(line.text));
    const paragraphEnd = held.findIndex((line, i) => i > last && line.text.trim() === "");
    return this.#release("body", paragraphEnd < 0 ? Infinity : paragraphEnd);
  }

  #hold(line: Line): number {
    this.#held.push(line);
    return (this.#heldLength += line.text.length);
  }

  #release(next: State, skipCount: number, ...more: Line[]): Line[] {
    const lines = [...this.#held, ...more].map((line, i) => (i < skipCount ? { ...line, skipped: true } : line));
    this.#state = next;
    this.#held = [];
    this.#heldLength = 0;
    return lines;
  }
}
