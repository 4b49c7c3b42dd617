import type { EntityEvent } from "../../events.js";
import { plain, type Change, type Grammar, type Referent } from "../../language/grammar.js";
import type { Gender, Language } from "../../language/language.js";
import { USAGE } from "../../language/usage.js";
import { detach, fold } from "../../text/forms.js";
import { opensSentence, spelled, type Scene, type Spanned } from "./scene.js";

const MAX_PHRASE_TOKENS = 7;
/** The forms of an entity's name that are remembered, and the most tokens of one. */
const MAX_NAMES = 8;
const MAX_NAME_TOKENS = 20;

/** Where the words of a replacement were taken from. */
export interface Source {
  readonly start: number;
  readonly end: number;
}

export interface Called extends Referent {
  /** Null for a name that the text has not had so far, such as one from a cast. */
  readonly source: Source | null;
}

interface Name {
  /** Without its article. */
  readonly text: string;
  readonly source: Source;
  hasArticle: boolean;
  /** Whether it has stood alone in brackets, as a term does where it is defined. */
  isDefined: boolean;
}

interface Known {
  entity: EntityEvent;
  readonly names: Name[];
  description?: Omit<Called, "class"> | undefined;
  gender?: Gender | undefined;
}

/** What each of a document's entities is called so far. It forgets an entity when the merge does. */
export class Referents {
  readonly #language: Language;
  readonly #grammar: Grammar;
  readonly #known = new Map<number, Known>();

  constructor(language: Language, grammar: Grammar) {
    this.#language = language;
    this.#grammar = grammar;
  }

  announce(entity: EntityEvent): void {
    this.#known.set(entity.entity, { names: [], ...this.#known.get(entity.entity), entity });
  }

  forget(id: number, into?: number): void {
    const [gone, kept] = [this.#known.get(id), this.#known.get(into ?? -1)];
    this.#known.delete(id);
    if (!gone || !kept) return;
    kept.names.push(...gone.names.slice(0, MAX_NAMES - kept.names.length));
    kept.description ??= gone.description;
    kept.gender ??= gone.gender;
  }

  entity(id: number): EntityEvent {
    return this.#known.get(id)!.entity;
  }

  isDefinedTerm(id: number, text: string): boolean {
    return this.#known.get(id)!.names.some((name) => name.isDefined && name.text === text);
  }

  /** Its name or, if it has none, its first description that can be repeated. */
  of(id: number): Called | undefined {
    const { entity, names, description, gender } = this.#known.get(id)!;
    if (entity.kind !== "name") return description && { ...description, class: entity.class, gender };
    const wanted = fold(entity.name).replace(/^the /, "");
    const forms = names.filter(({ text }) => fold(text).includes(wanted));
    const isPlural = entity.class !== "person" || wanted.endsWith("s") || !wanted.includes(" ");
    const hasArticle =
      /^the /i.test(entity.name) ||
      (isPlural && forms.some((form) => form.hasArticle && fold(form.text).startsWith(wanted)));
    const article = hasArticle && this.#language.code === "en" ? "the " : "";
    const phrase = article + (article ? entity.name.replace(/^the /i, "") : entity.name);
    return {
      phrase,
      kind: "name",
      head: "",
      class: entity.class,
      hasArticle,
      gender,
      source: forms[0]?.source ?? null,
    };
  }

  /** `changes` are those of the pronouns before it, so that "his sister" is remembered as "Tomas's sister". */
  note(mention: Spanned, scene: Scene, changes: readonly Change[]): void {
    const known = this.#known.get(mention.entity)!;
    if (mention.kind === "pronoun") known.gender ??= this.#language.genders.get(plain(scene.words[mention.head]));
    else if (mention.kind === "name") this.#noteName(known, mention, scene);
    else known.description ??= this.#describe(mention, scene, changes);
  }

  #noteName({ names, entity }: Known, { first, last, start, end }: Spanned, scene: Scene): void {
    const { words } = scene;
    const hasArticle =
      first < last &&
      USAGE[this.#language.code].articles.has(plain(words[first])) &&
      !/^(?:an?|ein\w*)$/i.test(words[first]!);
    const text = spelled(scene, hasArticle ? first + 1 : first, Math.min(last, first + MAX_NAME_TOKENS));
    const isDefined = /^["“”„']?\)/.test(words.slice(last + 1, last + 3).join(""));
    const name = names.find((other) => other.text === text);
    if (name)
      Object.assign(name, { hasArticle: name.hasArticle || hasArticle, isDefined: name.isDefined || isDefined });
    else if (names.length < MAX_NAMES || text === entity.name)
      names[Math.min(names.length, MAX_NAMES - 1)] = {
        text: detach(text),
        source: { start, end },
        hasArticle,
        isDefined,
      };
  }

  #describe(mention: Spanned, scene: Scene, changes: readonly Change[]): Known["description"] {
    const { first, head, start, end } = mention;
    const { words, mentions, read } = scene;
    const isCoordination = this.#language.conjunctions.has(plain(words[head]));
    const hasClause = words.slice(head + 1, mention.last + 1).some((word) => this.#grammar.phraseEnds.has(plain(word)));
    // What follows the head, other than "of …", would take a possessive badly.
    const isWhole = plain(words[head + 1]) === "of" && !hasClause && mention.last - first < MAX_PHRASE_TOKENS;
    const last = isCoordination || isWhole ? mention.last : head;
    const inner = mentions.filter((other) => other !== mention && other.first >= first && other.last <= last);
    const isChanged = (at: number): boolean => changes.some((change) => change.first === at);
    // "Our library" means the same for as long as one writer has the word.
    const isSteady = ({ first: at }: Spanned): boolean =>
      isChanged(at) ||
      (/^(?:my|our|your)$/i.test(words[at]!) && !read.tokens[at]!.quoted && read.speaker === undefined);
    const longest = isCoordination ? 2 * MAX_PHRASE_TOKENS : MAX_PHRASE_TOKENS;
    if (last - first >= longest || inner.some((other) => other.kind === "pronoun" && !isSteady(other)))
      return undefined;

    let phrase = spelled(scene, first, last, changes);
    const startsWithName = inner.some(
      (other) => other.first === first && (other.kind === "name" ? !/^the$/i.test(words[first]!) : isChanged(first)),
    );
    if (opensSentence(scene, first) && !startsWithName && this.#language.code === "en")
      phrase = phrase.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());
    const repeatable = this.#grammar.repeatable(phrase);
    if (repeatable === undefined) return undefined;
    return {
      phrase: detach(repeatable),
      kind: isCoordination ? "coordination" : "noun",
      head: detach(plain(words[head])),
      source: { start, end },
    };
  }
}
