import type { CorefEvent, EntityEvent, MentionEvent, SentenceEvent } from "../../events.js";
import { LANGUAGES } from "../../language/index.js";
import type { Language } from "../../language/language.js";
import { detach, fold, isCapitalised } from "../../text/forms.js";
import { measureFor, type Measure } from "../../text/offsets.js";
import { tokenSpan, type TokenSpan } from "../format.js";
import { englishGrammar } from "../../language/en/rewrite.js";
import { germanGrammar } from "../../language/de/rewrite.js";
import { plain, type Grammar, type Referent } from "../../language/grammar.js";
import { Surroundings } from "./surroundings.js";

/** Chosen on LitBank dev and GUM dev, for nine right replacements in ten. */
export const DEFAULT_MIN_SCORE = 0.85;
const MAX_PHRASE_TOKENS = 7;
const GRAMMARS = { en: englishGrammar, de: germanGrammar };

/** `start` to `end` of the source became `replacement`, which starts at `resolvedStart` of the resolved text. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly replacement: string;
  readonly resolvedStart: number;
  readonly entity: number;
}

export interface Rewritten {
  readonly text: string;
  readonly edits: readonly Edit[];
}

type Spanned = MentionEvent & TokenSpan;
type Changed = Map<number, { text: string; entity: number }>;

/** Replaces third-person pronouns, sentence by sentence, with what each entity is called at that point. */
export class Rewriter {
  readonly #minScore: number;
  readonly #entities = new Map<number, EntityEvent>();
  readonly #referents = new Map<number, Referent>();
  /** The entities that have been called "he" or "she". */
  readonly #gendered = new Set<number>();
  /** The entities whose latest name has nothing in common with the one they are known by. */
  readonly #aliased = new Set<number>();
  readonly #mentions: MentionEvent[] = [];
  #language: Language = LANGUAGES.en;
  #grammar: Grammar = englishGrammar;
  #measure: Measure = (text) => text.length;
  #surroundings = new Surroundings();
  #written = 0;

  constructor(minScore = DEFAULT_MIN_SCORE) {
    this.#minScore = minScore;
  }

  push(event: CorefEvent): Rewritten[] {
    if (event.type === "sentence") return [this.#rewrite(event)];
    if (event.type === "mention") this.#mentions.push(event);
    else if (event.type === "merge") this.#forget(event.from);
    else if (event.type === "entity") {
      if (event.final) this.#forget(event.entity);
      else this.#entities.set(event.entity, event);
    } else if (event.type === "document") {
      [this.#language, this.#grammar] = [LANGUAGES[event.lang], GRAMMARS[event.lang]];
      this.#measure = measureFor(event.offsets, "utf-8");
      this.#surroundings = new Surroundings();
      this.#written = event.bom && event.offsets === "byte" ? this.#measure("\ufeff") : 0;
      if (event.bom) return [{ text: "\ufeff", edits: [] }];
    }
    return [];
  }

  #forget(id: number): void {
    for (const known of [this.#entities, this.#referents, this.#gendered, this.#aliased]) known.delete(id);
  }

  #rewrite(sentence: SentenceEvent): Rewritten {
    const words = sentence.tokens.map(({ from, to }) => sentence.text.slice(from, to));
    const mentions = this.#mentions
      .splice(0)
      .map((mention): Spanned => ({ ...mention, ...tokenSpan(sentence, mention) }));
    const changed: Changed = new Map();
    this.#surroundings.enter(sentence);
    // Inner mentions first, so that "his sister" is remembered as "Tomas's sister".
    for (const mention of mentions.toSorted((a, b) => a.last - b.last || b.first - a.first)) {
      if (mention.kind === "name") this.#noteName(mention, words[mention.head]!);
      if (mention.kind === "pronoun") this.#replace(mention, mentions, sentence, words, changed);
      else if (mention.kind === "noun" || plain(words[mention.first]) === "the")
        this.#remember(mention, mentions, sentence, words, changed);
    }

    const edits: Edit[] = [];
    let text = "";
    let copied = 0;
    for (const [at, change] of [...changed].sort((a, b) => a[0] - b[0])) {
      const { from, to, start, end } = sentence.tokens[at]!;
      text += sentence.text.slice(copied, from);
      edits.push({
        start,
        end,
        text: words[at]!,
        replacement: change.text,
        resolvedStart: this.#written + this.#measure(text),
        entity: change.entity,
      });
      text += change.text;
      copied = to;
    }
    text += sentence.text.slice(copied);
    this.#written += this.#measure(text);
    return { text, edits };
  }

  #replace(mention: Spanned, all: Spanned[], sentence: SentenceEvent, words: string[], changed: Changed): void {
    const { first: at, entity } = mention;
    const pronoun = plain(words[at]);
    const referent = this.#referentOf(entity);
    if (this.#language.genders.has(pronoun)) this.#gendered.add(entity);
    else if (this.#gendered.has(entity) && /^the[yim]/.test(pronoun)) return;
    const around = all.filter((other) => other !== mention && other.first <= at && at <= other.last);
    if (!referent || mention.last > at || mention.score < this.#minScore) return;
    if (around.some((other) => other.entity === entity) || this.#surroundings.protects(at)) return;

    const opensPhrase = around.some(({ first }) => first === at);
    const beforeMention = all.some(({ first }) => first === at + 1);
    const site = { words, at, opensPhrase, beforeMention, apostrophe: this.#surroundings.apostrophe };
    for (const [index, text] of this.#grammar.replace(site, referent) ?? []) {
      const wasJoined = index === at + 1 && sentence.tokens[index]!.from === sentence.tokens[at]!.to;
      changed.set(index, { text: (wasJoined ? " " : "") + casedLike(words[index]!, text), entity });
    }
  }

  /** Two unrelated names in one entity are as often two people as one. */
  #noteName({ entity }: Spanned, head: string): void {
    const stem = fold(head).slice(0, Math.max(head.length - 2, 3));
    if (fold(this.#entities.get(entity)!.name).includes(stem)) this.#aliased.delete(entity);
    else this.#aliased.add(entity);
  }

  #referentOf(id: number): Referent | undefined {
    if (this.#aliased.has(id)) return undefined;
    const entity = this.#entities.get(id);
    if (entity?.kind !== "name") return this.#referents.get(id);
    const isPerson = entity.class === "person";
    const article =
      this.#language.code === "en" && this.#referents.get(id)?.phrase === `the ${entity.name}` ? "the " : "";
    return { phrase: article + entity.name, kind: "name", head: "", isPerson };
  }

  #remember(mention: Spanned, all: Spanned[], { tokens }: SentenceEvent, words: string[], changed: Changed): void {
    const { first, head, entity } = mention;
    if (this.#referents.has(entity)) return;
    const isCoordination = this.#language.conjunctions.has(plain(words[head]));
    const stop = isCoordination
      ? -1
      : words.slice(head + 1, mention.last + 1).findIndex((word) => this.#grammar.phraseEnds.has(plain(word)));
    const whole = stop < 0 ? mention.last : head + stop;
    // What follows the head, other than "of …", would take a possessive badly.
    const last =
      isCoordination || (plain(words[head + 1]) === "of" && stop < 0 && whole - first < MAX_PHRASE_TOKENS)
        ? whole
        : head;
    const inner = all.filter((other) => other !== mention && other.first >= first && other.last <= last);
    if (
      last - first >= MAX_PHRASE_TOKENS ||
      inner.some((other) => other.kind === "pronoun" && !changed.has(other.first))
    )
      return;

    let phrase = "";
    for (let at = first; at <= last; at++)
      phrase += (at > first && tokens[at]!.from > tokens[at - 1]!.to ? " " : "") + (changed.get(at)?.text ?? words[at]);
    const startsWithName = changed.has(first) || inner.some((other) => other.first === first && other.kind === "name");
    const startsSentence = !words.slice(0, first).some((word) => /\p{L}/u.test(word));
    if (startsSentence && !startsWithName && this.#language.code === "en")
      phrase = phrase.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());
    const repeatable = this.#grammar.repeatable(phrase);
    const isPerson = this.#entities.get(entity)?.class === "person";
    if (repeatable)
      this.#referents.set(entity, {
        phrase: detach(repeatable),
        kind: isCoordination ? "coordination" : "noun",
        head: detach(plain(words[head])),
        isPerson,
      });
  }
}

function casedLike(original: string, text: string): string {
  if (/^\p{Lu}{2,}$/u.test(original)) return text.toUpperCase();
  return isCapitalised(original) ? text[0]!.toUpperCase() + text.slice(1) : text;
}
