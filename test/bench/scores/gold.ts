import { Readable } from "node:stream";
import type { Engine } from "../../../src/engine.js";
import { mentionsIn } from "../../../src/evaluation/corpus.js";
import type { CorefEvent, MentionEvent } from "../../../src/events.js";
import { treeHead, type AnnotatedDocument, type AnnotatedMention } from "../../../src/input/annotated.js";
import { settingsOf } from "../../../src/options.js";
import { Merges } from "../../../src/output/merges.js";
import type { Edit } from "../../../src/output/rewrite/edits.js";
import { resolution } from "../../../src/pipeline.js";
import { compose } from "../../../src/streams.js";

/** The corpus's tokens are read as a user's text is, not as a file that has to keep its corpus's rules. */
export async function documentEvents(engine: Engine, { id, sentences }: AnnotatedDocument): Promise<CorefEvent[]> {
  const items = [
    { type: "open", doc: id },
    ...sentences.map((sentence) => ({ ...sentence, columns: undefined })),
    { type: "close" },
  ];
  return (await Readable.from(items)
    .pipe(compose(...resolution(engine, settingsOf({ lang: "en" }))))
    .toArray()) as CorefEvent[];
}

export interface GoldMention extends AnnotatedMention {
  readonly start: number;
  readonly end: number;
  readonly words: readonly string[];
  /** The tag of its head, and the proper nouns that hang together with it, where the corpus has trees. */
  readonly tag: string | undefined;
  readonly name: readonly string[];
  /** Whether it is a predicate or an apposition. */
  readonly isPredicate: boolean;
}

export interface Verdict {
  /** Whether the mention that the words were taken from is in the replaced mention's gold entity. */
  readonly isRight: boolean;
  /** Whether any mention of that entity with those words is. */
  readonly isLaxlyRight: boolean;
}

/** A document's events beside its gold mentions. */
export class Judge {
  readonly text: string;
  readonly gold: readonly GoldMention[];
  readonly #found: readonly MentionEvent[];
  readonly #merges = new Merges();

  constructor(
    readonly document: AnnotatedDocument,
    readonly events: readonly CorefEvent[],
  ) {
    const tokens = events.flatMap((event) => (event.type === "sentence" ? event.tokens : []));
    const tree = document.sentences.flatMap((sentence) => sentence.tree ?? []);
    this.text = document.sentences.map(({ text }) => text).join("");
    this.#found = events.filter((event) => event.type === "mention");
    for (const event of events) if (event.type === "merge") this.#merges.add(event);
    this.gold = mentionsIn(document)
      .map((mention) => {
        const { first, last } = mention;
        const words = tokens.slice(first, last + 1).map(({ start, end }) => this.text.slice(start, end));
        const head = treeHead(tree, first, last) ?? -1;
        const isJoined = tree
          .slice(first, last + 1)
          .some(({ parent, relation }) => parent === head && relation === "conj");
        const tag = isJoined ? "CCONJ" : tree[head]?.tag;
        const inName = (at: number): boolean =>
          at === head ||
          (tree[at]!.parent === head && tree[at]!.tag === "PROPN" && /^(?:flat|compound)/.test(tree[at]!.relation));
        const name = tag === "PROPN" ? words.filter((_, i) => inName(first + i)) : [];
        const isPredicate =
          tree[head]?.relation === "appos" ||
          tree.some(({ parent, relation }) => parent === head && relation === "cop");
        return { ...mention, isPredicate, start: tokens[first]!.start, end: tokens[last]!.end, words, tag, name };
      })
      .sort((a, b) => a.last - a.first - (b.last - b.first));
  }

  /** The mention that an edit replaces, or undefined for a verb that goes with one. */
  replaced({ start, end, entity }: Pick<Edit, "start" | "end"> & { entity: number | null }): MentionEvent | undefined {
    const own = this.#found.filter(
      (mention) => mention.entity === entity && mention.start < end && start < mention.end,
    );
    return own.find(({ head }) => start <= head && head < end) ?? own.find(({ kind }) => kind === "name");
  }

  /** The gold mention with the same span, or else the shortest that holds the head and shares an end. */
  goldOf({ start, end, head, kind }: MentionEvent): GoldMention | undefined {
    const isNear = (gold: GoldMention): boolean =>
      gold.start <= head && head < gold.end && (Math.abs(gold.start - start) <= "the ".length || gold.end === end);
    const exact = this.gold.find((gold) => gold.start === start && gold.end === end);
    return exact ?? (kind === "pronoun" ? undefined : this.gold.find(isNear));
  }

  /** Undefined where the corpus marks neither mention, as LitBank does not for things. */
  verdict(mention: MentionEvent, { replacement, source }: Pick<Edit, "replacement" | "source">): Verdict | undefined {
    const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
    const words = wordsOf(replacement);
    const shared = ({ text }: MentionEvent): number => [...wordsOf(text)].filter((word) => words.has(word)).length;
    const entity = this.#merges.resolve(mention.entity);
    const others = this.#found.filter(
      (other) => other !== mention && other.kind !== "pronoun" && this.#merges.resolve(other.entity) === entity,
    );
    const most = Math.max(...others.map(shared));
    const alike = others.filter((other) => shared(other) === most);
    const taken = others.find(({ start, end }) => start === source?.start && end === source.end) ?? alike[0];
    const own = this.goldOf(mention)?.entity;
    const entities = [...alike, ...(taken ? [taken] : [])].flatMap((other) => this.goldOf(other)?.entity ?? []);
    if (own === undefined && entities.length === 0) return undefined;
    return {
      isRight: own !== undefined && !!taken && this.goldOf(taken)?.entity === own,
      isLaxlyRight: entities.includes(own!),
    };
  }
}

export async function judges(engine: Engine, documents: readonly AnnotatedDocument[]): Promise<Judge[]> {
  const all: Judge[] = [];
  for (const document of documents) all.push(new Judge(document, await documentEvents(engine, document)));
  return all;
}
