export const LANGUAGE_CODES = ["en", "de"] as const;
export type LanguageCode = (typeof LANGUAGE_CODES)[number];

/** Models are trained on these positions: append only. */
export const PRONOUN_GROUPS = ["none", "i", "you", "he", "she", "it", "we", "they", "other"] as const;
export type PronounGroup = (typeof PRONOUN_GROUPS)[number];

/** Everything the stages need to know about a language. Words are in lower case unless a field says otherwise. */
export interface Language {
  readonly code: LanguageCode;
  /** Abbreviations, without their final stop, that stand before a name and so never end a sentence. */
  readonly prefixAbbreviations: ReadonlySet<string>;
  /** Abbreviations that end a sentence only when one of `sentenceStarters` follows. */
  readonly abbreviations: ReadonlySet<string>;
  /** Abbreviations that are also ordinary words, and count only before a number: "No. 5". */
  readonly numberAbbreviations: ReadonlySet<string>;
  /** Whether "3." is an ordinal. */
  readonly ordinalStop: boolean;
  /** Where only names are capitalised, "the Hatter" is one. */
  readonly capitalisesNouns: boolean;
  readonly sentenceStarters: ReadonlySet<string>;
  /** Other frequent words, which tell the language of a short text. */
  readonly commonWords: ReadonlySet<string>;
  /** Matches the end of a word that is a token of its own. */
  readonly clitic: RegExp;
  /** Words whose leading apostrophe is not a quote mark, written without it. */
  readonly elisions: ReadonlySet<string>;
  /** Matches a word whose trailing apostrophe is probably not a quote mark. */
  readonly apostropheEnding: RegExp;
  /** A place's name follows these, and is no part of a person's name that comes after it. */
  readonly placeWords?: ReadonlySet<string>;
  readonly speechVerbs: ReadonlySet<string>;
  /** A capitalised key applies only inside a sentence, where the capital means something. */
  readonly pronouns: ReadonlyMap<string, PronounGroup>;
  /** Whether a token is a possessive that stands alone, as in "a friend of hers". The corpora of novels leave those unmarked. */
  readonly isLonePossessive?: (tokens: readonly { readonly form: string }[], at: number) => boolean;
  /** Matches a verb that makes the capitalised pronoun before it "you", at the start of a spoken sentence. */
  readonly politeVerb?: RegExp;
  /** The pronouns that show a person's gender. */
  readonly genders: ReadonlyMap<string, Gender>;
  /** The nouns that do, without accents. */
  readonly genderedNouns: ReadonlyMap<string, Gender>;
  /** Words that may go before a call in speech, as in "oh, my dear Anne". */
  readonly endearments: ReadonlySet<string>;
  /** Words that open a phrase which speaks of someone, and so is no call. */
  readonly notCalls: ReadonlySet<string>;
  /** Nouns that are calls when set off in speech, though they name no person elsewhere. */
  readonly petNames: ReadonlySet<string>;
  readonly articles: ReadonlySet<string>;
  /** Nouns that may be said of anyone, and so tell no two people apart. Without accents. */
  readonly anyPerson: ReadonlySet<string>;
  /** Whether a speech tag after its quote always has the verb first. */
  readonly invertsTags: boolean;
  /** Match the end of the words before a speaker's own name: always, and where a label shows who speaks. */
  readonly introductions: { readonly sure: RegExp; readonly likely: RegExp };
  /** The first words of speaker labels that are no names, without accents. */
  readonly speakerRoles: ReadonlySet<string>;
  /** Capitalised words that are cried out and name nobody, without accents. */
  readonly exclamations: ReadonlySet<string>;
  /** Words, with their capital, that make an oath of a name. */
  readonly oaths: ReadonlySet<string>;
  /** Matches a plural noun, where its form tells. */
  readonly pluralNoun?: RegExp;
  /** Words that go before a name, without a final stop or accents. */
  readonly titles: ReadonlyMap<string, Title>;
  /** Words in lower case that belong to a name. */
  readonly particles: ReadonlySet<string>;
  /** Capitalised words that do not. */
  readonly notNames: ReadonlySet<string>;
  /** Nouns for a relative, each with the one spelling that stands for its synonyms. */
  readonly relations: ReadonlyMap<string, string>;
  readonly conjunctions: ReadonlySet<string>;
  /** Words that open a phrase for something already known. */
  readonly definite: ReadonlySet<string>;
  /** From a short form to the given names that it may stand for. */
  readonly nicknames: ReadonlyMap<string, readonly string[]>;
  /** Set where names and nouns have cases. Pronouns there follow a noun's gender, and tell less of sex and number. */
  readonly inflection?: Inflection;
  /** The words that start a heading, for the larger and the smaller divisions of a book, and those that need no number. */
  readonly headings: {
    readonly part: string;
    readonly chapter: string;
    readonly unnumbered: string;
    readonly number: string;
    /** Matches the heading of a letter, in lower case. */
    readonly letter: RegExp;
    /** Matches a heading that says whose diary, letter or account follows, in lower case and without accents. */
    readonly document: RegExp;
  };
}

/** Words are without letter case or accents. */
export interface Inflection {
  readonly nounEnding: RegExp;
  /** Whether the name from token `first` to token `last` stands where a genitive can. */
  readonly mayOwn: (tokens: readonly { readonly form: string }[], first: number, last: number) => boolean;
  /** The names that a word may be a case of. */
  readonly basesOf: (word: string, mayOwn: boolean) => string[];
}

export type Gender = "he" | "she";

export interface Title {
  /** The same for every spelling. */
  readonly id: string;
  readonly gender: Gender | undefined;
  /** Which name it takes when only one follows. */
  readonly takes: "given" | "family" | "either";
}

/** Reads lists such as "mr/mister dr/doctor", by gender and by the name that they take. */
export function titles(lists: readonly (readonly [Gender | undefined, Title["takes"], string])[]): Map<string, Title> {
  return new Map(
    lists.flatMap(([gender, takes, list]) =>
      [...words(list)].flatMap((id) => id.split("/").map((spelling) => [spelling, { id, gender, takes }] as const)),
    ),
  );
}

/** Reads lists such as "father/papa wife". */
export function synonyms(list: string): Map<string, string> {
  return new Map([...words(list)].flatMap((group) => group.split("/").map((word) => [word, group] as const)));
}

/** Reads lists such as "edward:ned,ted". */
export function nicknames(list: string): Map<string, string[]> {
  const result = new Map<string, string[]>();
  for (const [name, ...forms] of [...words(list)].map((entry) => entry.split(/[:,]/))) {
    for (const form of forms) result.set(form, [...(result.get(form) ?? []), name!]);
  }
  return result;
}

export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Turns lists of words by label into a label by word. */
export function labelled<Label extends string>(lists: { [L in Label]?: string }): ReadonlyMap<string, Label> {
  const entries = Object.entries(lists) as [Label, string][];
  return new Map(entries.flatMap(([label, list]) => [...words(list)].map((word) => [word, label] as const)));
}

export function pronounGroup(language: Language, form: string, startsClause: boolean): PronounGroup {
  const exact = startsClause ? undefined : language.pronouns.get(form);
  return exact ?? language.pronouns.get(form.toLowerCase()) ?? "none";
}
