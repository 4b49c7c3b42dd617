import type { CorefEvent } from "../events.js";
import { refuse } from "../options.js";
import { Chunker, type Chunk } from "./chunks/chunker.js";
import { Collector, type Resolution } from "./collector.js";
import { checkFormatOptions, type FormatOptions } from "./format.js";
import { Merges } from "./merges.js";
import { Rewriter, type Edit, type Rewritten } from "./rewrite/rewriter.js";

export const EXTRAS = ["text", "edits", "chunks"] as const;
export type Extra = (typeof EXTRAS)[number];

/** What a result can have beside its entities. The ids in it are those of the entities, with merges applied. */
export interface Extras {
  readonly text: string;
  readonly edits: readonly Edit[];
  readonly chunks: readonly Chunk[];
}

export interface WholeOptions<Wanted extends Extra = Extra> extends Pick<
  FormatOptions,
  "minScore" | "replace" | "chunkSize"
> {
  readonly include?: readonly Wanted[] | undefined;
}

/** Everything that is asked for of one document, from one pass over its events. */
export class WholeDocument {
  readonly #include: readonly Extra[];
  readonly #collector = new Collector();
  readonly #merges = new Merges();
  readonly #rewriter: Rewriter | undefined;
  readonly #chunker: Chunker | undefined;
  readonly #sentences: Rewritten[] = [];
  readonly #chunks: Chunk[] = [];

  constructor({ include = [], ...options }: WholeOptions) {
    if (!Array.isArray(include) || !include.every((name) => EXTRAS.includes(name as Extra)))
      refuse("include", `must list some of ${EXTRAS.join(", ")}`);
    checkFormatOptions(options);
    this.#include = include;
    this.#rewriter = include.some((name) => name !== "chunks") ? new Rewriter(options) : undefined;
    this.#chunker = include.includes("chunks") ? new Chunker(options) : undefined;
  }

  async read(events: AsyncIterable<CorefEvent>): Promise<Resolution & Partial<Extras>> {
    let resolution: Resolution | undefined;
    for await (const event of events) {
      if (event.type === "merge") this.#merges.add(event);
      this.#sentences.push(...(this.#rewriter?.push(event) ?? []));
      for (const chunk of this.#chunker?.push(event) ?? []) this.#chunks.push(chunk);
      resolution ??= this.#collector.push(event)[0];
    }
    const merged = <Item extends { entity: number | null }>(item: Item): Item =>
      item.entity === null ? item : { ...item, entity: this.#merges.resolve(item.entity) };
    const extras: Extras = {
      text: this.#sentences.map(({ text }) => text).join(""),
      edits: this.#sentences.flatMap(({ edits }) => edits.map(merged)),
      chunks: this.#chunks.map((chunk) => ({
        ...chunk,
        edits: chunk.edits.map(merged),
        entities: chunk.entities.map(merged),
      })),
    };
    return { ...resolution!, ...Object.fromEntries(this.#include.map((name) => [name, extras[name]])) };
  }
}
