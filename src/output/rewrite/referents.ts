import type { Character } from "../../cast.js";
import type { EntityEvent } from "../../events.js";
import { plain, type Change, type Grammar, type Referent } from "../../language/grammar.js";
import type { Gender, Language } from "../../language/language.js";
import { USAGE } from "../../language/usage.js";
import { detach, fold } from "../../text/forms.js";
import { nameIn, partsOf } from "./phrases.js";
import { opensSentence, spelled, type Scene, type Spanned } from "./scene.js";

const MAX_PHRASE_TOKENS = 7;
/** The forms of an entity's name that are remembered. */
const MAX_NAMES = 8;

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
  readonly hasArticle: boolean;
  /** Whether it has stood alone in brackets, as a term does where it is defined. */
  readonly isDefined: boolean;
}

interface Known {
  entity: EntityEvent;
  /** The latest first. */
  names: Name[];
  description?: Omit<Called, "class"> | undefined;
  gender?: Gender | undefined;
}

/** What each of a document's entities is called so far. It forgets an entity when the merge does. */
export class Referents {
  readonly #language: Language;
  readonly #grammar: Grammar;
  /** The names that the user chose. */
  readonly #cast = new Set<string>();
  readonly #known = new Map<number, Known>();

  constructor(language: Language, grammar: Grammar) {
    this.#language = language;
    this.#grammar = grammar;
  }

  addCast(characters: readonly Character[]): void {
    for (const { name } of characters) this.#cast.add(name);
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

  /**
   * Whether a name only stands for its entity's. "Coron" is not short for "Coron Island", nor "the House" for "the White
   * House": of the names of things, only an organisation's is cut to its first words.
   */
  isShort(id: number, name: string): boolean {
    const { entity, names } = this.#known.get(id)!;
    const [own, full] = [partsOf(name, this.#language), partsOf(entity.name, this.#language)];
    const { titles, nicknames, code } = this.#language;
    const isTerm = /^\P{Ll}+$/u.test(name) || names.some(({ isDefined, text }) => isDefined && text === name);
    const isOffice = titles.has(fold(name)) || (entity.class === "person" && USAGE[code].roles.has(own[0] ?? ""));

    if (isTerm || isOffice || this.#cast.has(entity.name)) return true;
    if (entity.class === "organization") return own.length < full.length && own.every((part, i) => part === full[i]);
    const isFormOf = (part: string, whole: string): boolean =>
      whole.startsWith(part.slice(0, Math.max(part.length - 2, 3))) || !!nicknames.get(part)?.includes(whole);
    return (
      entity.class === "person" &&
      own.length <= full.length &&
      own.every((part) => full.some((whole) => isFormOf(part, whole)))
    );
  }

  /** Its name or, if it has none, its description. Of several unrelated names it has the latest, which stays right if two entities were taken for one. */
  of(id: number, forShortName: boolean): Called | undefined {
    const { entity, names, description, gender } = this.#known.get(id)!;
    if (entity.kind !== "name") return description && { ...description, class: entity.class, gender };
    const latest = names[0]?.text;
    const isRenamed = latest !== undefined && !forShortName && !fold(latest).includes(bare(entity.name));
    const name = isRenamed && !this.isShort(id, latest) ? latest : entity.name;
    const forms = names.filter(({ text }) => fold(text).includes(bare(name)));
    // "The Ann Hale that I knew" gives a person no article.
    const mayHaveArticle = entity.class !== "person" || name.endsWith("s") || !name.includes(" ");
    const hasArticle = /^the /i.test(name) || (mayHaveArticle && forms.some((form) => form.hasArticle));
    const phrase = hasArticle && this.#language.code === "en" ? `the ${name.replace(/^the /i, "")}` : name;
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

  /** `changes` are those of the pronouns and names before it, so that "his sister" is remembered as "Tomas's sister". */
  note(mention: Spanned, scene: Scene, changes: readonly Change[]): void {
    const known = this.#known.get(mention.entity)!;
    if (mention.kind === "pronoun") known.gender ??= this.#language.genders.get(plain(scene.words[mention.head]));
    else if (mention.kind === "name") this.#noteName(known, mention, scene);
    else known.description = better(known.description, this.#describe(mention, scene, changes));
  }

  #noteName(known: Known, mention: Spanned, scene: Scene): void {
    const { first, last, start, end } = mention;
    const { words } = scene;
    const [from, to] = nameIn(scene, mention, this.#language);
    const text = spelled(scene, from, to);
    const old = known.names.find((other) => other.text === text);
    const isDefinite = /^(?:the|this|d(?:ie|as|e[mnrs]))$/i.test(words[from - 1] ?? "");
    const open = words.lastIndexOf("(", first);
    const isBracketed =
      open > 0 &&
      !words.slice(open, first).includes(")") &&
      /^["“”„']?[);,]/.test(words.slice(last + 1, last + 3).join(""));
    const name = {
      text: old?.text ?? detach(text),
      source: { start, end },
      hasArticle: !!old?.hasArticle || (isDefinite && first < from),
      isDefined: !!old?.isDefined || isBracketed,
    };
    known.names = [name, ...known.names.filter((other) => other !== old)].slice(0, MAX_NAMES);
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
    // Only a list has commas to repeat, not "Tom, 42, and his wife".
    const hasAside =
      words.slice(first, last + 1).some((word) => /^[,(]$/.test(word)) && inner.some(({ kind }) => kind !== "name");
    const longest = isCoordination ? 2 * MAX_PHRASE_TOKENS : MAX_PHRASE_TOKENS;
    if (hasAside || last - first >= longest || inner.some((other) => other.kind === "pronoun" && !isSteady(other)))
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

function bare(name: string): string {
  return fold(name).replace(/^the /, "");
}

/** A later description is nearer, and so surer, but "the old map" is kept over a later "the map". */
function better(known: Known["description"], later: Known["description"]): Known["description"] {
  if (!known || !later) return known ?? later;
  return known.head === later.head && known.phrase.length > later.phrase.length ? known : later;
}
