import type { Character } from "../../cast.js";
import type { MentionKind } from "../../events.js";
import { Merges } from "../../output/merges.js";
import { isSpeech } from "../../output/speech/stretches.js";
import { countWhile } from "../../sorted.js";
import { fold } from "../../text/forms.js";
import type { Profile, Step } from "./steps.js";

/** Text without paragraphs is drawn in blocks of about this many characters. */
const MAX_BLOCK = 3000;

/** A mention or a quote, as the model left it. */
export interface Span {
  readonly kind: MentionKind | "quote";
  readonly start: number;
  readonly end: number;
  /** Who it is, or who speaks it. */
  entity: number | null;
  addressee: number | null;
  /** In percent. */
  readonly score: number;
  /** Its place among the book's spans. */
  index: number;
}

/** A paragraph, or a part of a long one. */
export interface Block {
  readonly start: number;
  end: number;
  readonly isHeading: boolean;
  /** Whose turn it is, where its text does not say. */
  speaker?: string;
}

export interface Chapter {
  /** As in the events. Section 0 is what comes before the first heading. */
  readonly section: number;
  readonly title: string;
  readonly start: number;
  narrator: number | undefined;
}

/** One document's result. The user's edits leave it as it is. */
export class Book {
  readonly name: string;
  readonly lang: string;
  readonly text: string;
  readonly blocks: Block[] = [];
  readonly chapters: Chapter[] = [{ section: 0, title: "Opening", start: 0, narrator: undefined }];
  /** In text order, the outer of two nested ones first. */
  readonly spans: Span[] = [];
  readonly sentenceEnds: number[] = [];
  readonly profiles = new Map<number, Profile>();
  /** The corrections that it was resolved with, and what was said of those that did not fit. */
  readonly corrections: Character[] = [];
  readonly warnings: string[] = [];
  #byWording: Map<string, Span[]> | undefined;

  /** Takes one document's steps, which may stop short of its end. */
  constructor(steps: readonly Step[]) {
    const [merges, parts] = [new Merges(), [] as string[]];
    let title: string | undefined;
    [this.name, this.lang] = steps[0]?.[0] === "document" ? [steps[0][1], steps[0][2]] : ["", "en"];
    for (const step of steps) {
      if (step[0] === "sentence") {
        this.#addSentence(step, title);
        parts.push(step[1]);
        title = undefined;
      } else if (step[0] === "quote") {
        const [kind, start, end, entity, addressee, score] = step;
        this.spans.push({ kind, start, end, entity, addressee, score, index: 0 });
      } else if (step[0] === "entity") this.profiles.set(step[1], step[2]);
      else if (step[0] === "section") title = step[1];
      else if (step[0] === "narrator") this.chapters.at(-1)!.narrator = step[1];
      else if (step[0] === "speaker") this.blocks.at(-1)!.speaker = step[1];
      else if (step[0] === "corrections") this.corrections.push(...step[1]);
      else if (step[0] === "warning") this.warnings.push(step[1]);
      else if (step[0] === "merge") {
        merges.add({ from: step[1], into: step[2] });
        this.profiles.delete(step[1]);
      }
    }
    this.text = parts.join("");
    this.#settle(merges);
  }

  textOf({ start, end }: Pick<Span, "start" | "end">): string {
    return this.text.slice(start, end).replace(/\s+/g, " ").trim();
  }

  /** The mentions with just these words, whatever their case, accents and full stops. */
  wordedAs(words: string): readonly Span[] {
    if (!this.#byWording) {
      this.#byWording = new Map();
      for (const span of this.spans.filter(({ kind }) => kind !== "quote")) {
        const key = nameKey(this.textOf(span));
        if (!this.#byWording.get(key)?.push(span)) this.#byWording.set(key, [span]);
      }
    }
    return this.#byWording.get(nameKey(words)) ?? [];
  }

  chapterAt(offset: number): Chapter {
    return this.chapters[lastFrom(this.chapters, offset)]!;
  }

  #addSentence([, text, opensParagraph, marks]: Step & { 0: "sentence" }, title: string | undefined): void {
    const [length, open] = [this.sentenceEnds.at(-1) ?? 0, this.blocks.at(-1)];
    if (!open || opensParagraph || title !== undefined || open.end - open.start > MAX_BLOCK) {
      // A sentence holds the gap before it. Only the last line of that, a verse's indent, belongs to the new block.
      const start = open ? length + /^(?:\s*[\r\n])?/.exec(text)![0].length : 0;
      if (open) open.end = start;
      if (title !== undefined) this.chapters.push({ section: this.chapters.length, title, start, narrator: undefined });
      this.blocks.push({ start, end: start, isHeading: title !== undefined });
    }
    for (const [from, to, entity, score, kind] of marks)
      this.spans.push({ kind, start: length + from, end: length + to, entity, addressee: null, score, index: 0 });
    this.sentenceEnds.push((this.blocks.at(-1)!.end = length + text.length));
  }

  #settle(merges: Merges): void {
    const resolved = (id: number | null): number | null => (id === null ? null : merges.resolve(id));
    const isShown = (span: Span): boolean =>
      span.kind !== "quote" || isSpeech({ speaker: span.entity }, this.textOf(span));
    const rank = ({ kind }: Span): number => (kind === "quote" ? 0 : 1);
    const spans = this.spans.splice(0).filter(isShown);
    for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end || rank(a) - rank(b))) {
      [span.entity, span.addressee] = [resolved(span.entity), resolved(span.addressee)];
      span.index = this.spans.push(span) - 1;
    }
    for (const chapter of this.chapters) chapter.narrator = resolved(chapter.narrator ?? null) ?? undefined;
    if (this.chapters[1] && this.text.slice(0, this.chapters[1].start).trim() === "") this.chapters.shift();
  }
}

/** The index of the last item that starts at an offset or before it, or else of the first. */
export function lastFrom(items: readonly { readonly start: number }[], offset: number): number {
  return Math.max(countWhile(items, ({ start }) => start <= offset) - 1, 0);
}

/** Those of some spans that start in a block or chapter. */
export function spansIn(spans: readonly Span[], from: number, to: number): Span[] {
  return spans.slice(...[from, to].map((offset) => countWhile(spans, ({ start }) => start < offset)));
}

/** Parts a page's steps by document. */
export function byDocument(steps: readonly Step[]): Step[][] {
  const documents: Step[][] = [];
  for (const step of steps) {
    if (step[0] === "document") documents.push([]);
    documents.at(-1)?.push(step);
  }
  return documents;
}

/** Two names with one key are one name to a cast, as "Mrs Hale" and "MRS. HALE" are. */
export function nameKey(name: string): string {
  return fold(name)
    .replace(/[.\s]+/g, " ")
    .trim();
}
