import type { CorefEvent, DocumentEvent, EntityEvent, MentionEvent, SentenceEvent } from "../../events.js";
import { germanGrammar } from "../../language/de/rewrite.js";
import { englishGrammar } from "../../language/en/rewrite.js";
import { plain, type Change, type Grammar } from "../../language/grammar.js";
import { LANGUAGES } from "../../language/index.js";
import type { Language } from "../../language/language.js";
import { USAGE } from "../../language/usage.js";
import { fold, isCapitalised } from "../../text/forms.js";
import { asRead, isFixed } from "../../text/markup.js";
import { tokenSpan } from "../format.js";
import { nameIn, partsOf, phraseSite, saysName } from "./phrases.js";
import { Referents, type Called, type Source } from "./referents.js";
import { opensSentence, spelled, type Scene, type Spanned } from "./scene.js";
import { Surroundings } from "./surroundings.js";

/** Chosen on LitBank dev and GUM dev, for nine right replacements in ten. */
export const DEFAULT_MIN_SCORE = 0.85;
/** Chosen on GUM dev, for nine right descriptions in ten. It is also used for "you". */
export const DESCRIPTION_MIN_SCORE = 0.7;
const GRAMMARS = { en: englishGrammar, de: germanGrammar };

/** A mention, and how it could be made to say what it means. */
export interface Planned {
  readonly mention: Spanned;
  readonly entity: EntityEvent;
  /** `speaker` is "I" and "you". `full` already has the entity's name, or describes one that has none. */
  readonly role: "full" | "phrase" | "pronoun" | "speaker";
  readonly isSure: boolean;
  /** Whether its entity is a month or a day of the week, which is another one in every document. */
  readonly isDate: boolean;
  /** None if it has to stay. */
  readonly changes: readonly Change[];
  /** For a mention in a quotation: itself, with the name after it in an editor's brackets. */
  readonly gloss: Change | undefined;
  readonly source: Source | null;
}

export interface Plan {
  readonly sentence: SentenceEvent;
  /** The same without markup. */
  readonly read: SentenceEvent;
  /** In text order, the outer of two nested ones first. */
  readonly mentions: readonly Planned[];
}

/** Works out, for each sentence of one document, every replacement that could be made. Its users choose among them. */
export class Planner {
  readonly #minScore: number | undefined;
  readonly #withPhrases: boolean;
  readonly #language: Language;
  readonly #grammar: Grammar;
  readonly #referents: Referents;
  readonly #surroundings = new Surroundings();
  readonly #mentions: MentionEvent[] = [];

  /** Without `withPhrases`, only third-person pronouns get changes. */
  constructor({ lang }: DocumentEvent, withPhrases: boolean, minScore: number | undefined) {
    this.#minScore = minScore;
    this.#withPhrases = withPhrases;
    this.#language = LANGUAGES[lang];
    this.#grammar = GRAMMARS[lang];
    this.#referents = new Referents(this.#language, this.#grammar);
  }

  push(event: CorefEvent): Plan | undefined {
    if (event.type === "sentence") return this.#plan(event);
    if (event.type === "mention") this.#mentions.push(event);
    else if (event.type === "corrections") this.#referents.addCast(event.characters);
    else if (event.type === "merge") this.#referents.forget(event.from, event.into);
    else if (event.type === "entity" && event.final) this.#referents.forget(event.entity);
    else if (event.type === "entity") this.#referents.announce(event);
    return undefined;
  }

  #plan(sentence: SentenceEvent): Plan {
    const read = asRead(sentence);
    const words = read.tokens.map(({ from, to }) => read.text.slice(from, to));
    const mentions = this.#mentions
      .splice(0)
      .map((mention): Spanned => Object.assign({}, mention, tokenSpan(read, mention)));
    const scene = { read, words, mentions };
    this.#surroundings.enter(read);
    const touches = ({ first, last }: Change, test: (at: number) => boolean): boolean =>
      words.slice(first, last + 1).some((_, i) => test(first + i));
    const isCode = (change: Change): boolean =>
      touches(change, (at) => isFixed(sentence, at) || this.#surroundings.protects(at));
    const isQuoted = (change: Change): boolean => touches(change, (at) => read.tokens[at]!.quoted);

    const planned = new Map<Spanned, Planned>();
    const innerChanges: Change[] = [];
    // Inner mentions first, so that "his sister" is remembered as "Tomas's sister".
    for (const mention of mentions.toSorted((a, b) => a.last - b.last || b.first - a.first)) {
      const entity = this.#referents.entity(mention.entity);
      const role = this.#roleOf(mention, entity, scene);
      const minScore =
        this.#minScore ?? (mention.kind === "noun" || role === "speaker" ? DESCRIPTION_MIN_SCORE : DEFAULT_MIN_SCORE);
      const isSure = mention.score >= minScore || this.#isLabelled(mention, entity, scene);
      const isDate =
        entity.class === "other" && USAGE[this.#language.code].measures.has(fold(entity.name).replace(/ \d+$/, ""));
      const isWanted = isSure && !isDate && role !== "full" && (role === "pronoun" || this.#withPhrases);
      const called = isWanted ? this.#referents.of(mention.entity, mention.kind === "name") : undefined;
      const proposed = called ? this.#propose(mention, role, called, scene) : [];
      const usable = proposed.some(isCode) ? [] : proposed;
      const changes = usable.some(isQuoted) ? [] : usable.map((change) => withStop(change, words));
      const gloss =
        usable.length === 1 && changes.length === 0 && called?.kind === "name" ? glossOf(usable[0]!, scene) : undefined;
      if (role === "pronoun" || mention.kind === "name") innerChanges.push(...changes);
      this.#referents.note(mention, scene, innerChanges);
      planned.set(mention, { mention, entity, role, isSure, isDate, changes, gloss, source: called?.source ?? null });
    }
    return { sentence, read, mentions: mentions.map((mention) => planned.get(mention)!) };
  }

  /** Whether it is the "I" of a turn whose label names this entity. */
  #isLabelled({ head }: Spanned, { name }: EntityEvent, { read: { speaker }, words }: Scene): boolean {
    if (speaker === undefined || this.#language.pronouns.get(plain(words[head])) !== "i") return false;
    return partsOf(speaker, this.#language).some((part) => partsOf(name, this.#language).includes(part));
  }

  #roleOf(mention: Spanned, entity: EntityEvent, scene: Scene): Planned["role"] {
    if (mention.kind !== "pronoun") {
      if (entity.kind !== "name" || saysName(scene, mention, entity.name, this.#language)) return "full";
      const isPhrase =
        mention.kind === "noun" ||
        this.#referents.isShort(entity.entity, spelled(scene, ...nameIn(scene, mention, this.#language)));
      return isPhrase ? "phrase" : "full";
    }
    const group = this.#language.pronouns.get(plain(scene.words[mention.head]));
    return group === "i" || group === "you" ? "speaker" : "pronoun";
  }

  #propose(mention: Spanned, role: Planned["role"], called: Called, scene: Scene): Change[] {
    if (role === "phrase") return this.#forPhrase(mention, called, scene);
    const { read, words, mentions } = scene;
    const { first: at, entity } = mention;
    const around = mentions.filter((other) => other !== mention && other.first <= at && at <= other.last);
    if (mention.last > at || around.some((other) => other.entity === entity)) return [];
    if (called.gender && /^the[yim]/.test(plain(words[at]))) return [];
    // "I am Ada" and "my name is Ada".
    const saysWho = mentions.some(
      (other) => other.entity === entity && other.kind === "name" && at < other.first && other.first <= at + 3,
    );
    if (role === "speaker" && (read.speaker === undefined || called.kind !== "name" || saysWho)) return [];

    const site = {
      words,
      at,
      opensPhrase: around.some(({ first }) => first === at),
      beforeMention: mentions.some(({ first }) => first === at + 1),
      apostrophe: this.#surroundings.apostrophe,
    };
    const changes =
      role === "speaker" ? this.#grammar.replaceSpeaker(site, called) : this.#grammar.replace(site, called);
    return [...(changes ?? [])].map(([index, text]) => {
      const wasJoined = index === at + 1 && read.tokens[index]!.from === read.tokens[at]!.to;
      const cased = /^\p{Lu}{2,}$/u.test(words[index]!) ? text.toUpperCase() : casedLike(scene, index, text);
      return { first: index, last: index, text: (wasJoined ? " " : "") + cased };
    });
  }

  #forPhrase(mention: Spanned, called: Called, scene: Scene): Change[] {
    const site = phraseSite(scene, mention, called.phrase, this.#language);
    if (!site) return [];
    const change = this.#grammar.rename(site, called);
    if (!change) return [];
    return [{ ...change, text: opensSentence(scene, change.first) ? capitalised(change.text) : change.text }];
  }
}

function glossOf({ first, last, text }: Change, scene: Scene): Change | undefined {
  const isJoined = /^['’]/.test(scene.words[last + 1] ?? "");
  return isJoined
    ? undefined
    : { first, last, text: `${spelled(scene, first, last)} [${text.replace(/^The /, "the ")}]` };
}

function casedLike(scene: Scene, at: number, text: string): string {
  const word = scene.words[at]!;
  return isCapitalised(word) && (word !== "I" || opensSentence(scene, at)) ? capitalised(text) : text;
}

/** But not "eBay". */
function capitalised(text: string): string {
  return text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}

/** One stop ends both "Norvane Inc." and its sentence. */
function withStop(change: Change, words: readonly string[]): Change {
  if (words[change.last + 1] === ".") return { ...change, text: change.text.replace(/\.$/, "") };
  const losesStop = change.last === words.length - 1 && words[change.last]!.endsWith(".");
  return losesStop ? { ...change, text: change.text.replace(/\.?$/, ".") } : change;
}
