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
  readonly sentenceStarters: ReadonlySet<string>;
  /** Matches the end of a word that is a token of its own. */
  readonly clitic: RegExp;
  /** Words whose leading apostrophe is not a quote mark, written without it. */
  readonly elisions: ReadonlySet<string>;
  /** Matches a word whose trailing apostrophe is probably not a quote mark. */
  readonly apostropheEnding: RegExp;
  readonly speechVerbs: ReadonlySet<string>;
  /** A capitalised key applies only inside a sentence, where the capital means something. */
  readonly pronouns: ReadonlyMap<string, PronounGroup>;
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
