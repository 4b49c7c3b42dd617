import { ENTITY_CLASSES, type EntityClass } from "../../events.js";
import type { Language } from "../../language/language.js";
import { USAGE, type Usage } from "../../language/usage.js";
import { fold, isCapitalised } from "../../text/forms.js";
import { spell } from "../../text/spelling.js";
import type { Sentence } from "../../text/types.js";
import { coreOf } from "../../text/wording.js";
import type { Mention } from "../mentions.js";

/** A mention that may still be changed. */
export type Draft = { -readonly [Field in keyof Mention]: Mention[Field] } & {
  /** The first and last token of its label. */
  from: number;
  to: number;
  /** Its sentence's tokens in lower case, without accents. */
  words: readonly string[];
  /** Set when the wording shows that it is an organisation. */
  isFirm?: boolean;
  /** Set when the model did not find it. */
  isAdded?: boolean;
  /** For a description or an alias, the name that it is set beside. */
  beside?: Draft | undefined;
  /** For a pronoun, the name or description that its likeliest links lead back to. */
  root?: Draft | undefined;
};

/** Every field is set, in one order. Several shapes of mention make V8 throw away the later stages' compiled code. */
function draftOf(mention: Mention, [from, to]: readonly [number, number], words: readonly string[]): Draft {
  const { position, vector, row, sentence, first, last, head, kind, label, word, pronoun, turn, labels } = mention;
  // prettier-ignore
  return {
    position, vector, row, sentence, first, last, head, kind, label, word, pronoun, turn, labels, from, to, words,
    links: mention.links, given: mention.given, sameAs: undefined, differsFrom: undefined, isAlias: undefined,
    isFirm: false, isAdded: false, beside: undefined, root: undefined,
  };
}

export function classOf({ labels }: Mention): EntityClass {
  let best = 1;
  for (let i = 2; i < labels.length; i++) if (labels[i]! > labels[best]!) best = i;
  return ENTITY_CLASSES[best - 1]!;
}

export function labelsFor(type: EntityClass): Float32Array {
  return Float32Array.from(["none", ...ENTITY_CLASSES], (name) => Number(name === type));
}

/** A sentence and its mentions, in the order of their heads. No change makes two of them equal or cross. */
export class Drafts {
  readonly sentence: Sentence;
  readonly language: Language;
  readonly usage: Usage;
  /** Each token in lower case, without accents. */
  readonly words: readonly string[];
  mentions: Draft[];
  /** From the position of a mention that was removed to that of the one that it was part of. */
  readonly #moved: Map<number, number>;
  readonly #template: Mention;

  constructor(mentions: readonly Mention[], language: Language, moved: Map<number, number>) {
    this.#template = mentions[0]!;
    this.#moved = moved;
    this.sentence = this.#template.sentence;
    this.language = language;
    this.usage = USAGE[language.code];
    this.words = this.sentence.tokens.map(({ form }) => fold(form));
    this.mentions = mentions.map((mention) =>
      draftOf(mention, coreOf(this.sentence, mention, mention.kind, language), this.words),
    );
  }

  form(at: number): string {
    return this.sentence.tokens[at]?.form ?? "";
  }

  word(at: number): string {
    return this.words[at] ?? "";
  }

  /** The words from `first` to `last`, for a pattern to read. */
  phrase(first: number, last: number): string {
    return this.words.slice(Math.max(first, 0), last + 1).join(" ");
  }

  /** Whether a token has a capital that does not just open the sentence. */
  isProper(at: number): boolean {
    return isCapitalised(this.form(at)) && (!this.#isCommon(this.word(at)) || /^\p{Lu}{2}/u.test(this.form(at)));
  }

  #isCommon(word: string): boolean {
    const { sentenceStarters, commonWords, pronouns, notNames } = this.language;
    return sentenceStarters.has(word) || commonWords.has(word) || pronouns.has(word) || notNames.has(word);
  }

  isCoordination({ head }: Draft): boolean {
    return this.language.conjunctions.has(this.word(head));
  }

  /** Widest first. */
  endingAt(at: number): Draft[] {
    const ends = ({ last, to, kind }: Draft): boolean => kind !== "pronoun" && (last === at || to === at);
    return this.mentions.filter(ends).sort((a, b) => a.first - b.first);
  }

  /** Widest first. */
  startingAt(at: number): Draft[] {
    return this.mentions
      .filter(({ first, kind }) => first === at && kind !== "pronoun")
      .sort((a, b) => b.last - a.last);
  }

  /** A mention that the model missed. It has no links, and borrows a vector. */
  add(first: number, last: number, head: number, like: Mention = this.#template): Draft | undefined {
    if (!this.#fits(first, last, []) || this.mentions.some((other) => other.head === head)) return undefined;
    const { sentence } = this;
    const label = spell(sentence, first, last);
    const mention: Mention = {
      position: sentence.position + head,
      vector: like.vector,
      row: like.row,
      labels: like.labels,
      sentence,
      first,
      last,
      head,
      kind: "noun",
      pronoun: "none",
      turn: sentence.tokens[head]!.turn,
      label,
      word: fold(label),
      links: [],
    };
    const draft = draftOf(mention, [first, last], this.words);
    draft.isAdded = true;
    this.mentions = [...this.mentions, draft].sort((a, b) => a.head - b.head);
    return draft;
  }

  /** Makes these tokens one name. Mentions of its parts go, where `isPart` says that they are nothing else. */
  name(from: number, to: number, isPart: (inner: Draft) => boolean = () => false): Draft | undefined {
    const headed = this.mentions.filter(({ head }) => from <= head && head <= to);
    const [widest] = headed.toSorted((a, b) => b.last - b.first - (a.last - a.first));
    const name = widest ?? this.add(from, to, to);
    if (!name) return undefined;
    const parts = headed.filter((other) => other !== name && isPart(other));
    const [first, last] = [Math.min(name.first, from), Math.max(name.last, to)];
    if (!this.#fits(first, last, [name, ...parts])) return undefined;
    for (const part of parts) this.#moved.set(part.position, name.position);
    this.mentions = this.mentions.filter((other) => !parts.includes(other));
    const label = spell(this.sentence, from, to);
    return Object.assign(name, {
      first,
      last,
      from,
      to,
      label,
      kind: "name",
      pronoun: "none",
      word: this.word(name.head),
    });
  }

  #fits(first: number, last: number, except: readonly Draft[]): boolean {
    return this.mentions.every((other) => {
      const isApart = other.last < first || last < other.first;
      const isInside = first <= other.first && other.last <= last;
      const isAround = other.first <= first && last <= other.last;
      return except.includes(other) || isApart || isInside !== isAround;
    });
  }
}
