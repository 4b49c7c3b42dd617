import { plain, type Changes, type Referent, type Site } from "../grammar.js";
import { words } from "../language.js";
import { INVARIANT, isAdverb, isAuxiliary, isParticiple, singular, STATES } from "./verbs.js";

export const PERSONAL = words("he him she her it they them");
export const DETERMINERS = words(
  "a an the this that these those my your his her its our their some any no another it him them me us",
);
/** After "her" or "you", these show that it is an object. */
export const AFTER_OBJECT =
  words(`and or but as at by for from in into of off on out over to up down with without about after
  before because if when while than so too again away here there what how why where whether who all enough yet though
  since until through across around against toward towards upon is was were are had has would will i you he she we they
  today yesterday tomorrow`);
const CONTRACTIONS = new Map([
  ["'m", "am"],
  ["'ll", "will"],
  ["'re", "are"],
  ["'ve", "have"],
]);

export function possessiveOf({ at, apostrophe }: Site, { phrase, kind }: Referent, plural: boolean): Changes {
  return new Map([[at, phrase + apostrophe + (plural && kind !== "coordination" && phrase.endsWith("s") ? "" : "s")]]);
}

/** The phrase in the pronoun's place, with any contraction after it written out. */
export function substituted(site: Site, { phrase }: Referent): Map<number, string> {
  const changes = new Map([[site.at, phrase]]);
  const expansion = expand(site);
  return expansion ? changes.set(site.at + 1, expansion) : changes;
}

export function skipAdverbs(sentence: readonly string[], from: number): number {
  let at = from;
  while (isAdverb(plain(sentence[at]))) at++;
  return at;
}

/** The verb for a contraction after the pronoun. An ambiguous one stays, which is still grammatical. */
function expand({ words: sentence, at }: Site): string | undefined {
  const clitic = plain(sentence[at + 1]);
  if (clitic !== "'s" && clitic !== "'d") return CONTRACTIONS.get(clitic);
  const verbAt = skipAdverbs(sentence, at + 2);
  const [verb, after] = [plain(sentence[verbAt]), plain(sentence[verbAt + 1])];
  if (INVARIANT.has(verb)) return undefined;
  if (clitic === "'d") return isParticiple(verb) || verb === "better" ? "had" : "would";
  if (!isParticiple(verb) || STATES.has(verb) || after === "by") return "is";
  return /^(?:been|got|had)$/.test(verb) || (DETERMINERS.has(after) && !/^(?:called|named|considered)$/.test(verb))
    ? "has"
    : undefined;
}

/** Where the verb is, if it comes before its subject as in a question. */
export function invertedVerb({ words: sentence, at }: Site): number | undefined {
  const before = at - (plain(sentence[at - 1]) === "n't" ? 2 : 1);
  const hasSubject = /^(?:i|you|he|she|it|we|they|to|'ll|will)$/.test(plain(sentence[before - 1]));
  return isAuxiliary(plain(sentence[before])) && !hasSubject ? before : undefined;
}

/** Makes the verb of "I", "you" or a singular "they" agree with the phrase that replaces it. */
export function agree(site: Site, changes: Map<number, string>): Changes {
  const { words: sentence, at } = site;
  const verbAt = changes.has(at + 1) ? at + 1 : (invertedVerb(site) ?? skipAdverbs(sentence, at + 1));
  const verb = changes.get(verbAt) ?? plain(sentence[verbAt]);
  const agreed = singular(verb);
  if (agreed === undefined) return undefined;
  if (agreed === verb) return changes;
  // A second verb after "and" would have to agree too, and cannot be told from a noun.
  const rest = sentence.slice(verbAt + 1).map(plain);
  const mayBeVerb = (at: number): boolean => {
    const word = rest[at] ?? "";
    const isOther = PERSONAL.has(word) || DETERMINERS.has(word) || /^(?:i|you|we|there)$|(?:ing|[^s]s)$/.test(word);
    return !isOther && singular(word) !== word && !/^[\p{Lu}\d]/u.test(sentence[verbAt + 1 + at] ?? "");
  };
  const secondVerb = rest.some((word, i) => /^(?:and|but|or)$/.test(word) && mayBeVerb(skipAdverbs(rest, i + 1)));
  if (secondVerb) return undefined;
  return changes.set(verbAt, agreed);
}
