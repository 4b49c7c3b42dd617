import type { Alignment, Note, Piece } from "../items.js";
import type { Markup, RawSentence, Voice } from "./types.js";

/** Pieces that are done with are dropped this many at a time. */
const MAX_SPENT = 1024;

/**
 * Gives each sentence its stretch of the source, and what the file's structure says of it. The stages before this one
 * see only what the model reads. The pieces go past them, and so are here before the sentences are.
 */
export class Aligner {
  readonly #takesSections: boolean;
  #pieces: Piece[] = [];
  #head = 0;
  /** How much of the head piece's text has been passed. */
  #used = 0;
  #source = "";
  #voice: Voice | undefined;
  #heading: Note | undefined;
  #hasHeadings = false;

  /** Without `takesSections`, the user's own pattern says where sections start. */
  constructor(takesSections: boolean) {
    this.#takesSections = takesSections;
  }

  push(item: Alignment | RawSentence): RawSentence[] {
    if (item.type === "raw-sentence") return [item.columns || !this.#pieces[this.#head] ? item : this.#align(item)];
    if (this.#head > MAX_SPENT || this.#head === this.#pieces.length)
      [this.#pieces, this.#head] = [this.#pieces.slice(this.#head), 0];
    for (const piece of item.pieces) this.#pieces.push(piece);
    return [];
  }

  /** The markup after the last word. */
  flush(): RawSentence[] {
    this.#source = "";
    this.#passUnread();
    const source = { text: this.#source, tokens: [] };
    return source.text === "" ? [] : [{ type: "raw-sentence", text: "", tokens: [], opensParagraph: false, source }];
  }

  #align(sentence: RawSentence): RawSentence {
    this.#source = "";
    let [passed, notes]: [number, Partial<RawSentence>] = [0, {}];
    const tokens = sentence.tokens.map((token, i) => {
      this.#pass(token.from - passed);
      this.#passUnread();
      if (i === 0) notes = this.#notesFor(sentence);
      const from = this.#source.length;
      const markup = this.#pass(token.to - token.from);
      passed = token.to;
      return { from, to: this.#source.length, markup };
    });
    this.#pass(sentence.text.length - passed);
    const isPlain = this.#source === sentence.text && tokens.every(({ markup }) => markup === "plain");
    if (isPlain) return { ...sentence, ...notes };
    // Where a piece that cannot be cut reads as several tokens, the first stands for them all.
    const isPlaced = (_: unknown, i: number): boolean => tokens[i]!.to > tokens[i]!.from;
    const source = { text: this.#source, tokens: tokens.filter(isPlaced) };
    return { ...sentence, ...notes, tokens: sentence.tokens.filter(isPlaced), source };
  }

  #notesFor({ section }: RawSentence): Partial<RawSentence> {
    const heading = this.#heading;
    this.#heading = undefined;
    if (heading) return { ...this.#voice, section: heading.section, level: heading.level };
    // Where a file marks its headings, a number that stands alone is a table's cell or a page's.
    return { ...this.#voice, section: this.#hasHeadings && /^\d+\.?$/.test(section ?? "") ? undefined : section };
  }

  /** Passes `length` characters of the reading. Returns how text is written in their place. */
  #pass(length: number): Markup {
    let markup = this.#pieces[this.#head]?.markup ?? "plain";
    for (let left = length; left > 0;) {
      const piece = this.#pieces[this.#head]!;
      const count = Math.min(left, piece.text.length - this.#used);
      if (piece.markup !== markup || (count === 0 && piece.source !== "")) markup = "fixed";
      this.#step(piece, count);
      left -= count;
    }
    return markup;
  }

  #passUnread(): void {
    for (let piece = this.#pieces[this.#head]; piece?.text === ""; piece = this.#pieces[this.#head])
      this.#step(piece, 0);
  }

  /** A piece that reads as something else, such as "&amp;", cannot be cut, so its source goes with its first character. */
  #step({ source, text, note }: Piece, count: number): void {
    if (source === text) this.#source += source.slice(this.#used, this.#used + count);
    else if (this.#used === 0) this.#source += source;
    if (note?.voice) this.#voice = note.voice;
    if (note?.section !== undefined && this.#takesSections)
      [this.#heading, this.#hasHeadings] = [this.#heading ?? note, true];
    this.#used += count;
    if (this.#used === text.length) [this.#head, this.#used] = [this.#head + 1, 0];
  }
}
