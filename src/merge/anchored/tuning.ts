/** Set by hand, and checked on the dev novels and LitBank dev. */
export const TUNING = {
  /** The link probability at which a person's new name, unrelated to the known ones, is taken for an alias. */
  aliasLink: 0.85,
  /**
   * The scorer's least verdict for a known entity, where it is not 0. "He" and "she" nearly always mean someone known. So
   * does a description that may fit a main character, which short training texts do not have.
   */
  least: { pronoun: -4, description: -5 },
  mainCharacter: 200,
  /** Added to the scorer's verdict where names are related. Its training texts are too short to show that names last. */
  bonus: { given: 3, family: 0.5, title: 3 },
  /** The mentions from which the narrator takes every "I" outside quotes. */
  establishedNarrator: 12,
  /**
   * Of the sentences outside quotes that say "I" or "you", the share that must be tagged as others' speech. `doubt`
   * untagged ones are counted in, and each new one lessens the earlier ones' weight to `fade`. With
   * `narratorShare` as many tagged "I said", there is a narrator too, and only tagged sentences are speech.
   */
  unmarked: { share: 0.15, doubt: 4, fade: 0.99, narratorShare: 0.25 },
  /** When two entities are joined. See `joins.ts`. */
  join: {
    /** How often two names must be used near each other, with hardly a sentence that has both. */
    nearby: 12,
    apartShare: 0.12,
    /** How many times more such sentences are allowed where one name is part of the other. */
    closeAllowance: 4,
    /** The links that join entities with no related names: in all, and for each nearby use. */
    links: 3,
    linkShare: 0.25,
    /** The calls that give the narrator a name, as a share of that name's mentions. */
    narratorShare: 0.15,
  },

  /** What speaks for someone as a quote's speaker. */
  speaker: {
    tag: 8,
    pointer: 2,
    links: 3,
    sameParagraph: 4,
    runsOn: 6,
    alternates: 2,
    repeats: -5,
    spokenOf: -4,
    wasAddressed: 2,
    isAnswered: 1.5,
    spokeLately: 0.7,
    named: 1,
    nobody: 0.3,
  },
  /** What speaks for someone as the person that "you" means. */
  addressee: {
    links: 4,
    vocative: 3.5,
    spokeBefore: 2.5,
    speaksNext: 1.5,
    addressedBefore: 1,
    spokenOf: -3,
    nobody: 1.5,
  },
};
