import type { CorefEvent, DocumentEvent, SectionEvent } from "../../events.js";
import { measureFor } from "../../text/offsets.js";
import { DEFAULT_CHUNK_SIZE, type FormatOptions } from "../format.js";
import { Planner, type Plan } from "../rewrite/planner.js";
import { ChunkBuilder, type ChunkBody } from "./builder.js";
import { countWords, split, textOf, type Part } from "./parts.js";

/** A chunk ends with a paragraph if it then has this share of its size, and else with a sentence. */
const LEAST_SHARE = 1 / 3;
/** A chunk ends after this many empty parts in a row, which bounds what it holds. */
const MOST_EMPTY = 64;

/** A piece of a document that can be read by itself. */
export interface Chunk extends ChunkBody {
  readonly doc: string;
  /** Counts from 0. */
  readonly chunk: number;
  /** The titles of the sections that it is in, the outermost first. */
  readonly headings: readonly string[];
}

/** From the events of any number of documents to their chunks. It holds one chunk at a time. */
export class Chunker {
  readonly #options: FormatOptions;
  #cutter: Cutter | undefined;

  constructor(options: FormatOptions = {}) {
    this.#options = options;
  }

  push(event: CorefEvent): Chunk[] {
    if (event.type === "document") this.#cutter = new Cutter(event, this.#options);
    return this.#cutter?.push(event) ?? [];
  }
}

/** Decides where one document's chunks end. */
class Cutter {
  readonly #document: DocumentEvent;
  readonly #size: number;
  readonly #planner: Planner;
  readonly #ready: Chunk[] = [];
  #builder: ChunkBuilder;
  #sections: SectionEvent[] = [];
  /** A section whose first sentence has not come yet. */
  #next: SectionEvent | undefined;
  /** The words of the latest heading that have not come yet. */
  #headingWords = 0;
  #paragraph = -1;
  #empty = 0;
  #count = 0;

  constructor(document: DocumentEvent, { chunkSize = DEFAULT_CHUNK_SIZE, minScore }: FormatOptions) {
    this.#document = document;
    this.#size = chunkSize;
    this.#planner = new Planner(document, true, minScore);
    this.#builder = this.#fresh();
  }

  push(event: CorefEvent): Chunk[] {
    const plan = this.#planner.push(event);
    if (plan) this.#take(plan);
    else if (event.type === "section") this.#next = event;
    else if (event.type === "end" || event.type === "done") this.#cut();
    return this.#ready.splice(0);
  }

  #take(plan: Plan): void {
    const { text, tokens, paragraph } = plan.read;
    // The lines before a sentence, such as code, belong to the section before it.
    const lead = tokens[0] ? text.slice(0, tokens[0].from).search(/[\r\n][^\r\n]*$/) : text.length;
    const from = /\S/.test(text.slice(0, Math.max(lead, 0))) || !tokens[0] ? lead : 0;
    if (from > 0) this.#place({ plan, from: 0, to: from, opensParagraph: /^\s*\n/.test(text), isHeading: false });
    if (this.#next) this.#open(this.#next);
    else if (paragraph !== this.#paragraph) this.#headingWords = 0;
    if (!tokens[0]) return;

    const words = countWords(text.slice(tokens[0].from));
    const isHeading = words <= this.#headingWords;
    this.#headingWords = isHeading ? this.#headingWords - words : 0;
    this.#place({ plan, from, to: text.length, opensParagraph: paragraph !== this.#paragraph, isHeading });
    this.#paragraph = paragraph;
  }

  #open(section: SectionEvent): void {
    if (this.#hasBody()) this.#cut();
    this.#sections = [...this.#sections.filter(({ level = 1 }) => level < (section.level ?? 1)), section];
    this.#headingWords = countWords(section.title);
    this.#next = undefined;
  }

  #hasBody(end = Infinity): boolean {
    return this.#builder.parts.some(({ part }, i) => i < end && !part.isHeading && /\S/.test(textOf(part)));
  }

  #place(first: Part): void {
    this.#empty = /\S/.test(textOf(first)) ? 0 : this.#empty + 1;
    if (this.#empty > MOST_EMPTY) this.#cut();
    const waiting = [first];
    for (let part = waiting.shift(); part; part = waiting.shift()) {
      const excess = this.#builder.add(part);
      if (excess > 0) waiting.unshift(...this.#makeRoom(part, excess));
    }
  }

  /** Ends the chunk, or cuts up a part that would fit in none. Gives the parts that are still to be placed. */
  #makeRoom(part: Part, excess: number): Part[] {
    const { parts, room } = this.#builder;
    const words = countWords(textOf(part));
    // A short chunk is filled up from a sentence that has to be cut anyway.
    const fillsUp = words > this.#size && room > this.#size * (1 - LEAST_SHARE);
    if (parts.length > 0 && !fillsUp) {
      const start = parts.findLastIndex((held) => held.part.opensParagraph);
      const isWorthIt = !part.opensParagraph && start > 0 && parts[start]!.before >= this.#size * LEAST_SHARE;
      const kept = isWorthIt && this.#hasBody(start) ? start : parts.length;
      const all = parts.map((held) => held.part);
      if (kept < all.length) {
        this.#builder = this.#fresh();
        for (const held of all.slice(0, kept)) this.#builder.add(held);
      }
      this.#cut();
      return [...all.slice(kept), part];
    }
    if (words > 1) return split(part, Math.max(Math.min(words - excess, room), 1));
    // One word, whose name alone is longer than a chunk.
    this.#builder.add(part, true);
    return [];
  }

  #cut(): void {
    const body = this.#builder.finish();
    const headings = this.#sections.map(({ title }) => title);
    if (body) this.#ready.push({ doc: this.#document.doc, chunk: this.#count++, headings, ...body });
    this.#builder = this.#fresh();
  }

  #fresh(): ChunkBuilder {
    return new ChunkBuilder(this.#size, measureFor(this.#document.offsets, "utf-8"));
  }
}
