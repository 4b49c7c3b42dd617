import type { MentionKind } from "../events.js";
import type { Mention } from "../inference/mentions.js";
import type { Language, Title } from "../language/language.js";
import { detach, fold, isWord } from "../text/forms.js";
import { inQuote } from "../text/types.js";
import type { Character } from "../cast.js";
import { Profile } from "./profile.js";
import { Tally } from "./tally.js";

const MAX_NAMES = 16;
const MAX_NOUNS = 6;
/** A longer form must have this share of the commonest name's mentions to be preferred to it. Where nouns have
 * capitals, a rare one is likelier to be a noun and a name. A rare full name for "Mr. Cole" is often his son's. */
const FULL_NAME_SHARE = { usual: 0.004, amongNouns: 0.04 };
/**
 * And this share, if it brings a title of its own, or drops a woman's or one that goes with a given name. A rare
 * "Lady Mary Cole" may not be Mary, nor a rare "Mary Cole" Princess Mary.
 */
const OTHER_TITLE_SHARE = 0.1;
const FEW_USES = 16;
/** "St." and "III" make a name no fuller, and often another's. */
const NO_PART = /..\.$|^[ivx]+$/;

/** What is remembered of one of the document's entities. All of it is capped. */
export class Entity {
  readonly profile = new Profile();
  readonly names = new Tally(MAX_NAMES);
  /** Names that only stand for a fuller one, such as an acronym. */
  readonly shorthands = new Tally(MAX_NOUNS);
  readonly nouns = new Tally(MAX_NOUNS);
  /** The position of its latest mention. */
  lastSeen = 0;
  quotes = 0;
  isNarrator = false;
  /** Set when the user's cast has it. */
  character: Character | undefined;
  /** Set when the input labels a speaker so. */
  speakerLabel: string | undefined;
  /** "forgotten" once it has left memory, or the entity that it was merged into. */
  fate: "known" | "forgotten" | Entity = "known";
  #pronoun = "";

  add(mention: Mention, language: Language): void {
    this.profile.add(mention, language);
    this.lastSeen = Math.max(this.lastSeen, mention.position);
    if (mention.kind === "pronoun") this.#pronoun ||= detach(mention.label);
    else if (mention.isAlias) this.shorthands.add(mention.label);
    else if (mention.kind === "noun") this.nouns.add(mention.label);
    else if (mention.given === undefined) this.names.add(mention.label, weightOfName(mention, language));
  }

  absorb(other: Entity): void {
    this.profile.absorb(other.profile);
    this.names.absorb(other.names);
    this.shorthands.absorb(other.shorthands);
    this.nouns.absorb(other.nouns);
    this.lastSeen = Math.max(this.lastSeen, other.lastSeen);
    this.quotes += other.quotes;
    this.isNarrator ||= other.isNarrator;
    this.character ??= other.character;
    this.speakerLabel ??= other.speakerLabel;
    this.#pronoun ||= other.#pronoun;
    other.fate = this;
  }

  /** Itself, the entity that it has become part of, or undefined if that has left memory. */
  get current(): Entity | undefined {
    return this.fate === "known" ? this : this.fate === "forgotten" ? undefined : this.fate.current;
  }

  get isNamed(): boolean {
    return (
      this.names.size + this.shorthands.size > 0 || this.character !== undefined || this.speakerLabel !== undefined
    );
  }

  get isPerson(): boolean {
    return this.character || this.speakerLabel
      ? (this.character?.class ?? "person") === "person"
      : this.profile.personShare > 0.5;
  }

  /** The fullest form of its usual name, else its usual description, else a pronoun. */
  title(language: Language): { name: string; kind: MentionKind } {
    const fullest = this.profile.bestClass() === "organization" ? longestName : fullestName;
    const name =
      this.character?.name ?? fullest(this.names, language) ?? this.speakerLabel ?? this.shorthands.ranked()[0]?.[0];
    if (name !== undefined) return { name, kind: "name" };
    const noun = this.isNarrator ? undefined : this.nouns.ranked()[0]?.[0];
    return noun === undefined ? { name: this.#pronoun, kind: "pronoun" } : { name: noun, kind: "noun" };
  }

  aliases(name: string): string[] {
    const seen = new Set([fold(name)]);
    const all = [
      ...(this.character?.aliases ?? []),
      ...[...this.names.ranked(), ...this.shorthands.ranked()].map(([alias]) => alias),
    ];
    return all.filter((alias) => !seen.has(fold(alias)) && seen.add(fold(alias)));
  }
}

/** The narration knows best what someone is called, and the capital of "Stupid Harriet" may only open a sentence. */
function weightOfName(mention: Mention, language: Language): number {
  const { label, sentence, first, turn } = mention;
  const [opening, more] = fold(label).split(/[ .]+/);
  const isInDoubt =
    mention.labels[1]! > 0.5 &&
    !!more &&
    !language.titles.has(opening!) &&
    !isWord(sentence.tokens[first - 1]?.form ?? "") &&
    sentence.tokens[first - 1]?.form !== ",";
  return isInDoubt ? 0.25 : inQuote(turn) ? 0.75 : 1;
}

/** The longest form that holds the usual one, as "Norvane Systems Inc." does "Norvane", or that an acronym stands for. */
function longestName(names: Tally): string | undefined {
  const ranked = names.ranked();
  const [usual, most] = ranked[0] ?? ["", 0];
  const wordsOf = (name: string): string[] => fold(name).split(" ");
  const holdsUsual = (name: string): boolean =>
    /^\p{Lu}+$/u.test(usual) || wordsOf(usual).every((word) => wordsOf(name).includes(word));
  const forms = ranked.filter(([name, count]) => count >= most * FULL_NAME_SHARE.amongNouns && holdsUsual(name));
  return forms.map(([name]) => name).sort((a, b) => wordsOf(b).length - wordsOf(a).length)[0];
}

function fullestName(names: Tally, language: Language): string | undefined {
  const [ranked, earliest] = [names.ranked(), names.earliest];
  if (ranked.length <= 1) return ranked[0]?.[0];
  const partsOf = (name: string): string[] =>
    fold(name)
      .split(" ")
      .filter((word) => !language.titles.has(word) && !NO_PART.test(word) && !language.particles.has(word));
  const [usual, most] = ranked[0]!;
  const titleOf = (name: string): Title | undefined => language.titles.get(fold(name).split(/[ .]/)[0]!);
  const [needed, usualTitle] = [partsOf(usual), titleOf(usual)];
  const fullness = ([name, count]: [string, number]): number => {
    const parts = partsOf(name);
    const title = titleOf(name);
    const isRisky = title
      ? title.id !== usualTitle?.id
      : !!usualTitle && (usualTitle.gender === "she" || usualTitle.takes === "given");
    const share = language.capitalisesNouns || usualTitle ? FULL_NAME_SHARE.amongNouns : FULL_NAME_SHARE.usual;
    // One "Gallant Hale" among many "Hale" is likelier an epithet than a given name, unless it introduces him.
    const isEpithet = count <= 1 && most > FEW_USES && name !== earliest && parts[0] !== needed[0];
    const isForm =
      !isEpithet &&
      count >= most * (isRisky ? OTHER_TITLE_SHARE : share) &&
      needed.every((part) => parts.includes(part));
    return isForm ? Math.min(parts.length, 2) + (/\p{Ll}/u.test(name) ? 0.5 : 0) : -1;
  };
  return ranked.reduce((best, entry) => (fullness(entry) > fullness(best) ? entry : best))[0];
}
