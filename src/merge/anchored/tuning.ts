/** Every number of `anchored` that is set by hand. The rest is fitted, and is in models/anchored.json. */

/** The length of every list that is kept of an entity, and the mentions from which one is established. */
export const FEW = 16;
/** How many entities are weighed for being present, and for being linked to. */
export const SHORTLIST = 8;
/** In tokens. Evidence fades to nothing over this distance, which is about as far as the model's links reach. */
export const FAR = 3000;
/** In tokens: how long a call may be, and how far a speech tag may be from its quote or its verb. */
export const REACH = 3;
/** A smaller probability is not carried forward. */
export const NEGLIGIBLE = 0.03;
/** The probability needed for a step that cannot be undone, while more evidence may come. Chosen on the dev novels. */
export const SURE = 0.9;
/**
 * Once a text is longer than the links reach, a stranger must be this much likelier than a named person, to win a word
 * that takes its referent to be known. A crumb costs a reader more than a miss. Chosen on the dev novels.
 */
export const STRANGER_ODDS = 6;
/** The probability needed, at the end, to join two people whose names have nothing in common. Chosen on the dev novels. */
export const LIKELY = 0.7;
/** The novels mark few of the narration's "he" and "she", so the fitted odds against those are too low by this. Chosen on LitBank dev. */
export const NARRATION_DOUBT = 1.7;
/** How often a narrator must be called by a name to be given it before the section ends. */
export const CALLS = 3;
/** Of the sentences outside quotes that say "I" or "you", the share tagged as others' speech that shows unmarked dialogue. */
export const UNMARKED_SHARE = 0.15;
/** A quote of at most this many words, set in a sentence with no punctuation of its own, is a phrase and not speech. */
export const PHRASE_WORDS = 6;
