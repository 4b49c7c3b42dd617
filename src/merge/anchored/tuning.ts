/** Set by hand, and checked on the dev novels and LitBank dev. */
export const TUNING = {
  /** The link probability at which a person's new name, unrelated to the known ones, is taken for an alias. */
  aliasLink: 0.8,
  /** Added to the scorer's verdict where names are related. Its training texts are too short to show that names last. */
  kinBonus: 2,
  /** The mentions from which the narrator takes every "I" outside quotes. */
  establishedNarrator: 12,
  /** Evidence for joining two named people: in all, and as a share of the rarer one's mentions by name. */
  joinRelated: 1.5,
  joinUnrelated: 4,
  joinShare: 0.12,
  /** What it counts against a join when both names stand in one sentence. */
  joinApart: 1,

  /** What speaks for someone as a quote's speaker. */
  speaker: {
    tag: 8,
    pointer: 2,
    links: 2,
    sameParagraph: 4,
    runsOn: 6,
    alternates: 2.5,
    repeats: -3,
    spokenOf: -4,
    wasAddressed: 2,
    isAnswered: 1.5,
    spokeLately: 0.7,
    named: 0.3,
    nobody: 0.3,
  },
  /** What speaks for someone as the person that "you" means. */
  addressee: { links: 2.5, vocative: 3.5, spokeBefore: 2, speaksNext: 1.5, addressedBefore: 1, spokenOf: -3, nobody: 2.5 },
};
