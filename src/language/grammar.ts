/** What an entity can be called in place of a pronoun. */
export interface Referent {
  /** As it stands in the middle of a sentence. */
  readonly phrase: string;
  readonly kind: "name" | "noun" | "coordination";
  /** Its head word, in lower case. */
  readonly head: string;
  readonly isPerson: boolean;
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

export interface Grammar {
  replace(site: Site, referent: Referent): Changes;
  /** Words that end the part of a phrase worth repeating. */
  readonly phraseEnds: ReadonlySet<string>;
  /** The phrase as a later sentence would repeat it, or undefined if it cannot be. */
  repeatable(phrase: string): string | undefined;
}

export function plain(word: string | undefined): string {
  return (word ?? "").toLowerCase().replace(/[’ʼ]/g, "'");
}
