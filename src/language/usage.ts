import { germanUsage } from "./de/usage.js";
import { englishUsage } from "./en/usage.js";
import type { LanguageCode } from "./language.js";

/** Words in lower case, without accents or a final stop. */
export type Words = Pick<ReadonlySet<string>, "has">;

/** How reports, contracts and news write names, and the words around them. Patterns read tokens with one space between. */
export interface Usage {
  readonly articles: Words;
  /** As written, without stops: "Inc", "GmbH". */
  readonly legalForms: Words;
  /** Letters after a person's name, as written, without stops. */
  readonly honours: Words;
  /** Nouns for a job or an office, which may stand before a name and are no part of it. */
  readonly roles: Words;
  /** Nouns for an organisation. */
  readonly firms: Words;
  /** Those of them that news uses for a company which it has just named. */
  readonly companies: Words;
  /** Last words that make a name an organisation's. */
  readonly firmEndings: Words;
  /** What a contract calls those who sign it. */
  readonly parties: Words;
  /** Words in lower case inside the name of something that is no person. */
  readonly connectors: Words;
  /** Words with a number beside them that is no version. */
  readonly measures: Words;
  /** What stands before or after an organisation's name, and never a person's. */
  readonly beforeFirm: RegExp;
  readonly afterFirm: RegExp;
  /** What stands between a description or a name and another name for the same. */
  readonly naming: RegExp;
  /** What may stand in brackets before a defined term, and before a birth name. */
  readonly defining: RegExp;
  readonly birth: RegExp;
  /** What stands before the name of someone whom the reader does not know yet. */
  readonly introducing?: RegExp;
  /** Verbs that only a singular subject takes. */
  readonly singularVerbs: Words;
  /** Whether a pronoun, between these two words, is a third person plural. */
  isPluralPronoun(pronoun: string, next: string): boolean;
  /** For languages whose word forms and word order show these. */
  readonly syntax?: {
    readonly isPluralNoun: (noun: string) => boolean;
    /** Singular nouns that "they" may stand for. */
    readonly collectives: Words;
    readonly subjectPronouns: Words;
    /** After one of these, a name may be the subject again, as in "she is Ann" and "she left and Ann slept". */
    readonly clauseBreaks: Words;
    /** Verbs with two objects, or an object and a clause. */
    readonly takesTwo: RegExp;
    /** Modifiers that point back at a thing, or say what has become of it. */
    readonly backReferences: RegExp;
    /** From a modifier to the set that it is one of. Two of a set rule each other out. */
    readonly contrasts: ReadonlyMap<string, string>;
  };
}

export const USAGE: Record<LanguageCode, Usage> = { en: englishUsage, de: germanUsage };
