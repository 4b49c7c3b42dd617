import type { Mark, Step, Tie } from "./steps.js";

/** Text without paragraphs is drawn in blocks of about this many characters. */
const MAX_BLOCK = 6000;

export interface Block {
  text: string;
  readonly marks: Mark[];
  /** Characters before it. */
  readonly start: number;
  readonly title: string | undefined;
}

export interface Figure {
  readonly id: number;
  name: string;
  isPerson: boolean;
  isNamed: boolean;
  aliases: readonly string[];
  /** Each mention's block and its index there, in text order. */
  places: [block: number, mark: number][];
}

/** What a page knows of the text so far. */
export class Story {
  readonly blocks: Block[] = [];
  readonly ties: Tie[] = [];
  length = 0;
  readonly #figures = new Map<number, Figure>();
  readonly #merged = new Map<number, number>();
  #title: string | undefined;

  figure(id: number): Figure {
    let current = id;
    while (this.#merged.has(current)) current = this.#merged.get(current)!;
    return this.#figures.get(current)!;
  }

  /** Named people, the most mentioned first. */
  cast(): Figure[] {
    return [...this.#figures.values()]
      .filter((figure) => figure.isPerson && figure.isNamed)
      .sort((a, b) => b.places.length - a.places.length);
  }

  add(step: Step): void {
    if (step[0] === "section") this.#title = step[1];
    else if (step[0] === "edges") for (const tie of step[1]) this.ties.push(tie);
    else if (step[0] === "sentence") this.#addSentence(step[1], step[2] === 1, step[3]);
    else if (step[0] === "entity") {
      const [, id, name, isPerson, isNamed, aliases] = step;
      const known = this.#figures.get(id) ?? { id, places: [] };
      this.#figures.set(id, Object.assign(known, { name, isPerson: isPerson === 1, isNamed: isNamed === 1, aliases }));
    } else {
      const [from, into] = [this.figure(step[1]), this.figure(step[2])];
      into.places = [...into.places, ...from.places].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
      this.#figures.delete(from.id);
      this.#merged.set(from.id, into.id);
    }
  }

  #addSentence(text: string, opensParagraph: boolean, marks: readonly Mark[]): void {
    if (opensParagraph || (this.blocks.at(-1)?.text.length ?? Infinity) > MAX_BLOCK) {
      this.blocks.push({ text: "", marks: [], start: this.length, title: this.#title });
      this.#title = undefined;
    }
    const block = this.blocks.at(-1)!;
    for (const [from, to, id] of marks) {
      this.figure(id).places.push([this.blocks.length - 1, block.marks.length]);
      block.marks.push([block.text.length + from, block.text.length + to, id]);
    }
    block.text += text;
    this.length += text.length;
  }
}

export function hueOf({ id }: Figure): string {
  return `${Math.round((id * 137.508 + 20) % 360)}`;
}
