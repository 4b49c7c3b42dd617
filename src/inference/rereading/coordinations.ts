import { favour, isPluralPronoun } from "./agreement.js";
import { classOf, type Draft, type Drafts } from "./draft.js";
import { massOf } from "./equate.js";

/**
 * The share of the next plural pronoun's probability that joined names get. Set by hand: GUM train has few cases, in
 * which the pronoun mostly means a subject (5 of 8) and seldom any other (5 of 27).
 */
const SHARE = { subject: 0.9, other: 0.55 };
/** The most tokens before a subject, as in "Last week, Ann and Tom". */
const OPENING = 4;

/** Names joined by "and" in a sentence. */
interface Pair {
  readonly drafts: Drafts;
  readonly first: Draft;
  readonly last: Draft;
}

/**
 * The model often has no mention for "Nora and Felix", and then gives "they" to some other plural or to nothing. One is
 * added where a pronoun needs it, or may need it in the next window. `previous` ended the window before.
 */
export function linkCoordinations(previous: Drafts | undefined, sentences: readonly Drafts[]): void {
  for (const [i, drafts] of sentences.entries()) {
    const pronoun = drafts.mentions.find((mention) => isPluralPronoun(drafts, mention));
    const pair = pronoun && pairFor(pronoun, drafts, sentences[i - 1] ?? previous);
    const whole = pair && wholeOf(pair, pair.drafts !== previous);
    if (!whole) continue;
    const elsewhere = massOf(pronoun.links.filter(({ position }) => position !== whole.position));
    // The model has weighed the mentions that it found itself.
    if (!whole.isAdded && elsewhere >= 0.5) continue;
    // The later ones that the model gave the same antecedent go along.
    const antecedent = pronoun.links[0]?.position;
    const isAlike = (other: Draft): boolean =>
      isPluralPronoun(drafts, other) &&
      other.links.some(({ position, score }) => position === antecedent && score > 0.2);
    for (const each of new Set([pronoun, ...drafts.mentions.filter(isAlike)]))
      favour(each, whole, isSubject(pair) ? SHARE.subject : SHARE.other);
  }
  for (const pair of sentences.slice(-1).flatMap(pairsIn).filter(isSubject)) wholeOf(pair, true);
}

function pairFor(pronoun: Draft, drafts: Drafts, before: Drafts | undefined): Pair | undefined {
  const isLinked = massOf(pronoun.links) > 0.5;
  const isOpen =
    before?.sentence.index === drafts.sentence.index - 1 &&
    !(isLinked && before.mentions.some((mention) => isPluralPronoun(before, mention)));
  // In "Ann and Tom saw them", they are others.
  const own = drafts.word(pronoun.head) === "them" ? [] : pairsIn(drafts);
  const pairs = [...(isOpen ? pairsIn(before) : []), ...own].filter(
    ({ first, last }) => last.position < pronoun.position && first.turn === pronoun.turn,
  );
  return pairs.findLast(isSubject) ?? (isLinked ? undefined : pairs.at(-1));
}

function isSubject({ drafts, first: { first } }: Pair): boolean {
  return first === 0 || (first <= OPENING && drafts.word(first - 1) === ",");
}

function pairsIn(drafts: Drafts): Pair[] {
  return drafts.words.flatMap((word, at) => {
    const last = /^[au]nd$/.test(word) ? drafts.startingAt(at + 1).find(({ kind }) => kind === "name") : undefined;
    if (!last || /^'s?$/.test(drafts.word(last.last + 1))) return [];
    if (drafts.mentions.some(({ kind, from, to }) => kind === "name" && from < at && at < to)) return [];
    const ending = (end: number): Draft | undefined =>
      drafts.endingAt(end).find((other) => other.kind === "name" && classOf(other) === classOf(last));
    const beforeComma = (comma: number): Draft | undefined =>
      drafts.word(comma) === "," ? ending(comma - 1) : undefined;
    let first: Draft | undefined;
    for (let more = ending(at - 1) ?? beforeComma(at - 1); more; more = beforeComma(more.first - 1)) first = more;
    return first ? [{ drafts, first, last }] : [];
  });
}

function wholeOf({ drafts, first, last }: Pair, mayAdd: boolean): Draft | undefined {
  const found = drafts.mentions.find((other) => other.first === first.first && other.last === last.last);
  return found ?? (mayAdd ? drafts.add(first.first, last.last, last.first - 1, first) : undefined);
}
