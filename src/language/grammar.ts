import type { EntityClass } from "../events.js";
import type { Gender } from "./language.js";

/** What an entity can be called in place of a pronoun. */
export interface Referent {
  /** As it stands in the middle of a sentence. */
  readonly phrase: string;
  readonly kind: "name" | "noun" | "coordination";
  /** Its head word, in lower case. */
  readonly head: string;
  readonly class: EntityClass;
  /** Whether the text gives this name an article. In English, `phrase` then has it. */
  readonly hasArticle?: boolean | undefined;
  readonly gender?: Gender | undefined;
}

/** A pronoun in its sentence. */
export interface Site {
  /** The sentence's tokens as written. */
  readonly words: readonly string[];
  readonly at: number;
  /** Whether the pronoun opens a longer mention, as "her" does in "her bag". */
  readonly opensPhrase: boolean;
  /** Whether the next word opens a mention of its own. */
  readonly beforeMention: boolean;
  readonly apostrophe: string;
}

/** New text for tokens of the sentence, by index. Undefined leaves the pronoun alone. */
export type Changes = ReadonlyMap<number, string> | undefined;

/** A description or a short name in its sentence. */
export interface PhraseSite {
  readonly words: readonly string[];
  /** Where the mention starts. */
  readonly first: number;
  /** The words that a full name would stand for: a name alone, or a description up to its head. */
  readonly from: number;
  readonly to: number;
  readonly isName: boolean;
  /** Whether it modifies a noun, as in "HSA inspectors". */
  readonly isModifier: boolean;
}

/** New text for the tokens from `first` to `last`. */
export interface Change {
  readonly first: number;
  readonly last: number;
  readonly text: string;
}

export interface Grammar {
  /** For a pronoun of the third person. */
  replace(site: Site, referent: Referent): Changes;
  /** For "I" and "you", in all their forms. */
  replaceSpeaker(site: Site, referent: Referent): Changes;
  rename(site: PhraseSite, referent: Referent): Change | undefined;
  /** Words that end the part of a phrase worth repeating. */
  readonly phraseEnds: ReadonlySet<string>;
  /** The phrase as a later sentence would repeat it, or undefined if it cannot be. */
  repeatable(phrase: string): string | undefined;
}

export function plain(word: string | undefined): string {
  return (word ?? "").toLowerCase().replace(/[’ʼ]/g, "'");
}
