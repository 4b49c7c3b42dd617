import type { SentenceEvent } from "../../events.js";

/** How much of the current line is kept from earlier sentences. */
const LINE_START = 400;

/** Follows the source for the places that must not be reworded, and for its style of apostrophe. */
export class Surroundings {
  apostrophe = "'";
  #sentence: SentenceEvent | undefined;
  /** The part of the current line that came before this sentence. */
  #line = "";

  enter(sentence: SentenceEvent): void {
    this.#line = this.#lineUpTo(Infinity).slice(0, LINE_START);
    this.#sentence = sentence;
    const mark = /\p{L}(['’])/u.exec(sentence.text)?.[1] ?? (/[“”]/.test(sentence.text) ? "’" : undefined);
    this.apostrophe = mark ?? this.apostrophe;
  }

  /** Whether a token is in a block quotation, in code, or in something like a URL or a path. */
  protects(at: number): boolean {
    const { text, tokens } = this.#sentence!;
    const { from, to } = tokens[at]!;
    const line = this.#lineUpTo(from);
    const run = `${/\S*$/.exec(line.slice(-LINE_START))![0]} ${/^\S*/.exec(text.slice(to))![0]}`;
    const inCode = line.split("`").length % 2 === 0 || /<[^>]*$/.test(line.slice(-LINE_START));
    return inCode || /^\s*>/.test(line) || /[/\\@=#]|\w\. | \.\w|\w- | -\w/.test(run);
  }

  #lineUpTo(index: number): string {
    const before = this.#sentence?.text.slice(0, index) ?? "";
    const start = Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1;
    return start > 0 ? before.slice(start) : this.#line + before;
  }
}
