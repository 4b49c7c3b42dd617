import { fileNameOf, type Character } from "../../cast.js";
import type {
  CorefEvent,
  EntityClass,
  MentionEvent,
  MentionKind,
  Pronouns,
  QuoteEvent,
  SentenceEvent,
} from "../../events.js";
import { isCharacter } from "../../output/characters.js";
import { labelLength } from "../../output/speech/stretches.js";
import { asRead } from "../../text/markup.js";

/** What a page knows of an entity. */
export interface Profile {
  readonly name: string;
  readonly kind: MentionKind;
  readonly class: EntityClass;
  readonly aliases?: readonly string[];
  readonly pronouns?: Pronouns | null;
  readonly narrator?: boolean;
  /** Set on one that matters though it has only a description, such as "the creature". */
  readonly matters?: true | undefined;
}

/** Indices into a sentence's text, and a score in percent. */
type Mark = readonly [from: number, to: number, entity: number, score: number, kind: MentionKind];
type Party = number | null;

/** Events, cut down to what a page draws. A page's text has no markup, and its offsets are UTF-16 indices into that. */
export type Step =
  | readonly ["document", name: string, lang: string]
  | readonly ["corrections", characters: readonly Character[]]
  | readonly ["warning", message: string]
  | readonly ["section", title: string]
  | readonly ["narrator", entity: number]
  | readonly ["speaker", label: string]
  | readonly ["sentence", text: string, opensParagraph: 0 | 1, marks: readonly Mark[]]
  | readonly ["quote", from: number, to: number, speaker: Party, addressee: Party, score: number]
  | readonly ["entity", id: number, profile: Profile]
  | readonly ["merge", from: number, into: number];

/** Runs in Node for `--format html`, and in the browser for the live page. */
export class StepMaker {
  #mentions: MentionEvent[] = [];
  /** A quote comes before its last sentence, or before the one after that. */
  #quotes: QuoteEvent[] = [];
  /** The tokens of quotes that have no step yet, with `from` and `to` in the page's text. */
  #quoted: SentenceEvent["tokens"][number][] = [];
  #paragraph = -1;
  #length = 0;
  /** The narrator that the section has had a step for. */
  #narrator: number | undefined;

  push(event: CorefEvent): Step[] {
    switch (event.type) {
      case "document":
        [this.#paragraph, this.#length, this.#narrator, this.#quoted] = [-1, 0, undefined, []];
        return [["document", fileNameOf(event.doc), event.lang]];
      case "corrections":
        return [["corrections", event.characters.map(({ file: _file, ...character }) => character)]];
      case "warning":
        return [["warning", event.message]];
      case "section":
        this.#narrator = undefined;
        return [["section", event.title]];
      case "merge":
        return [["merge", event.from, event.into]];
      case "entity": {
        const { name, kind, class: type } = event;
        if (!event.final) return [["entity", event.entity, { name, kind, class: type }]];
        const { aliases, pronouns, narrator, mentions } = event;
        const isNews = mentions > 1 || kind === "name" || narrator;
        const matters = (kind === "noun" && isCharacter(event)) || undefined;
        const profile = { name, kind, class: type, aliases, pronouns, narrator, matters };
        return isNews ? [["entity", event.entity, profile]] : [];
      }
      case "mention":
        this.#mentions.push(event);
        return [];
      case "quote":
        this.#quotes.push(event);
        return [];
      case "sentence":
        return [...this.#sentence(asRead(event)), ...this.#takeQuotes()];
      case "end":
        return this.#takeQuotes();
      default:
        return [];
    }
  }

  #sentence(sentence: SentenceEvent): Step[] {
    const { text, tokens, paragraph, narrator, speaker } = sentence;
    const marks = this.#mentions.splice(0).map(({ start, end, entity, score, kind }): Mark => {
      const [first, last] = [tokens.find((token) => token.start === start), tokens.find((token) => token.end === end)];
      return [first!.from, last!.to, entity, percent(score), kind];
    });
    for (const token of tokens)
      if (token.quoted) this.#quoted.push({ ...token, from: this.#length + token.from, to: this.#length + token.to });
    const steps: Step[] = [["sentence", text, paragraph === this.#paragraph ? 0 : 1, marks]];
    if (narrator !== undefined && narrator !== this.#narrator) steps.push(["narrator", (this.#narrator = narrator)]);
    // A turn's speaker may stand outside its text.
    if (speaker !== undefined && paragraph !== this.#paragraph && labelLength(sentence) === 0)
      steps.push(["speaker", speaker]);
    this.#paragraph = paragraph;
    this.#length += text.length;
    return steps;
  }

  #takeQuotes(): Step[] {
    return this.#quotes.splice(0).flatMap(({ start, end, speaker, addressee, score }): Step[] => {
      const own = this.#quoted.filter((token) => token.start >= start && token.end <= end);
      this.#quoted = this.#quoted.filter((token) => token.end > end);
      return own.length === 0 ? [] : [["quote", own[0]!.from, own.at(-1)!.to, speaker, addressee, percent(score)]];
    });
  }
}

function percent(score: number): number {
  return Math.round(score * 100);
}
