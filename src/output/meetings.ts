import type { CorefEvent, EntityClass, FinalEntityEvent } from "../events.js";
import { isCharacter } from "./characters.js";
import { Merges } from "./merges.js";

export const DEFAULT_MIN_MENTIONS = 5;
/** Text without paragraphs is cut after this many sentences. */
const LONGEST_PARAGRAPH = 40;
/** A quote answers another that ended at most this many sentences before it began. */
const ANSWER_GAP = 3;

export interface Edge {
  readonly source: number;
  readonly target: number;
  readonly section: number;
  /** The paragraphs that mention both. */
  paragraphs: number;
  /** How often one speaks right after the other. */
  exchanges: number;
}

export interface Network {
  readonly doc: string;
  readonly people: readonly FinalEntityEvent[];
  /** One for each pair and section. */
  readonly edges: readonly Edge[];
  readonly titles: readonly string[];
}

interface Meeting {
  readonly kind: "paragraphs" | "exchanges";
  readonly section: number;
  readonly ids: Set<number>;
}

/** Finds who meets whom in one document. It holds each paragraph's entity ids until the document ends. */
export class Meetings {
  readonly #minMentions: number;
  readonly #merges = new Merges();
  readonly #meetings: Meeting[] = [];
  readonly #people = new Map<number, FinalEntityEvent>();
  readonly #titles = [""];
  readonly #inSentence: number[] = [];
  #classes: readonly EntityClass[] | undefined;
  #paragraph: { number: number; sentences: number; ids: Set<number> } | undefined;
  #lastSpeaker: number | null = null;
  /** Sentences with no quote in them since the last quote. */
  #silence = 0;

  constructor(minMentions = DEFAULT_MIN_MENTIONS) {
    this.#minMentions = minMentions;
  }

  push(event: CorefEvent): Network | undefined {
    const section = this.#titles.length - 1;
    if (event.type === "mention") this.#inSentence.push(event.entity);
    else if (event.type === "document") this.#classes = event.classes;
    else if (event.type === "merge") this.#merges.add(event);
    else if (event.type === "section") {
      this.#titles.push(event.title);
      this.#lastSpeaker = null;
    } else if (event.type === "entity" && event.final) {
      if (isCharacter(event, this.#classes) && event.mentions >= this.#minMentions)
        this.#people.set(event.entity, event);
    } else if (event.type === "quote" && event.speaker !== null) {
      if (this.#lastSpeaker !== null && this.#silence < ANSWER_GAP)
        this.#meetings.push({ kind: "exchanges", section, ids: new Set([this.#lastSpeaker, event.speaker]) });
      [this.#lastSpeaker, this.#silence] = [event.speaker, 0];
    } else if (event.type === "sentence") {
      if (this.#paragraph?.number !== event.paragraph || this.#paragraph.sentences >= LONGEST_PARAGRAPH) {
        this.#paragraph = { number: event.paragraph, sentences: 0, ids: new Set() };
        this.#meetings.push({ kind: "paragraphs", section, ids: this.#paragraph.ids });
      }
      this.#paragraph.sentences++;
      for (const id of this.#inSentence.splice(0)) this.#paragraph.ids.add(id);
      if (!event.tokens.some(({ quoted }) => quoted)) this.#silence++;
    }
    return event.type === "end" ? this.#network(event.doc) : undefined;
  }

  #network(doc: string): Network {
    const edges = new Map<string, Edge>();
    for (const { kind, section, ids } of this.#meetings) {
      const present = [...new Set([...ids].map((id) => this.#merges.resolve(id)))]
        .filter((id) => this.#people.has(id))
        .sort((a, b) => a - b);
      for (const [i, source] of present.entries()) {
        for (const target of present.slice(i + 1)) {
          const key = `${section} ${source} ${target}`;
          if (!edges.has(key)) edges.set(key, { source, target, section, paragraphs: 0, exchanges: 0 });
          edges.get(key)![kind]++;
        }
      }
    }
    return { doc, people: [...this.#people.values()], edges: [...edges.values()], titles: this.#titles };
  }
}

/** The network of each document in a stream of events. */
export function networks(minMentions: number | undefined): (event: CorefEvent) => Network[] {
  let meetings = new Meetings(minMentions);
  return (event) => {
    const network = meetings.push(event);
    if (network) meetings = new Meetings(minMentions);
    return network ? [network] : [];
  };
}

/** One edge for each pair, over all sections. */
export function summed(edges: readonly Edge[]): Omit<Edge, "section">[] {
  const sums = new Map<string, Omit<Edge, "section">>();
  for (const { source, target, paragraphs, exchanges } of edges) {
    const known = sums.get(`${source} ${target}`);
    sums.set(`${source} ${target}`, {
      source,
      target,
      paragraphs: paragraphs + (known?.paragraphs ?? 0),
      exchanges: exchanges + (known?.exchanges ?? 0),
    });
  }
  return [...sums.values()];
}
