import { inQuote } from "../../text/types.js";
import { favour, isPluralPronoun } from "./agreement.js";
import { classOf, type Draft, type Drafts } from "./draft.js";
import { massOf } from "./equate.js";

/** How often the next plural pronoun means the names that open a sentence, and names elsewhere if nothing else fits. */
const SHARE = { subject: 0.9, other: 0.7 };

/** Names joined by "and" in a sentence. */
interface Pair {
  readonly drafts: Drafts;
  readonly first: Draft;
  readonly last: Draft;
}

/**
 * The model often has no mention for "Nora and Felix", and then gives "they" to some other plural or to nothing. One is
 * added where a pronoun needs it, or may need it in the next window.
 */
export function linkCoordinations(previous: Drafts | undefined, sentences: readonly Drafts[]): void {
  for (const [i, drafts] of sentences.entries()) {
    const before = sentences[i - 1] ?? previous;
    const pronoun = drafts.mentions.find((mention) => isPluralPronoun(drafts, mention));
    const adjacent = before?.sentence.index === drafts.sentence.index - 1 ? before : undefined;
    if (pronoun) {
      const pairs = [
        ...(adjacent ? pairsIn(adjacent) : []),
        ...pairsIn(drafts).filter(({ last }) => last.last < pronoun.head),
      ];
      const isTaken =
        adjacent?.mentions.some((mention) => isPluralPronoun(adjacent, mention)) && massOf(pronoun.links) > 0.5;
      const pair = pairs.findLast(isSubject) ?? (massOf(pronoun.links) < 0.5 ? pairs.at(-1) : undefined);
      const isOwn = pair?.drafts === drafts;
      const mayMean =
        pair && (isOwn ? drafts.word(pronoun.head) !== "them" : !isTaken) && pair.first.turn === pronoun.turn;
      const whole = mayMean && wholeOf(pair, pair.drafts !== previous);
      if (whole) favour(pronoun, whole, isSubject(pair) ? SHARE.subject : SHARE.other);
    }
    if (i === sentences.length - 1) for (const pair of pairsIn(drafts).filter(isSubject)) wholeOf(pair, true);
  }
}

function isSubject({ drafts, first }: Pair): boolean {
  return first.first === 0 || (first.first <= 4 && drafts.word(first.first - 1) === "," && !inQuote(first.turn));
}

function pairsIn(drafts: Drafts): Pair[] {
  return drafts.words.flatMap((word, at) => {
    if (word !== "and" && word !== "und") return [];
    const last = drafts.startingAt(at + 1).find(({ kind }) => kind === "name");
    const isLike = (other: Draft): boolean => other.kind === "name" && classOf(other) === classOf(last!);
    const ending = (end: number): Draft | undefined => drafts.endingAt(end).find(isLike);
    let first = last && (ending(at - 1) ?? (drafts.word(at - 1) === "," ? ending(at - 2) : undefined));
    if (!first || /^'s?$/.test(drafts.word(last!.last + 1))) return [];
    for (let more; drafts.word(first.first - 1) === "," && (more = ending(first.first - 2));) first = more;
    const isInName = drafts.mentions.some(({ kind, from, to }) => kind === "name" && from < at && at < to);
    return isInName ? [] : [{ drafts, first, last: last! }];
  });
}

function wholeOf({ drafts, first, last }: Pair, mayAdd: boolean): Draft | undefined {
  const found = drafts.mentions.find((other) => other.first === first.first && other.last === last.last);
  return found ?? (mayAdd ? drafts.add(first.first, last.last, last.first - 1, first) : undefined);
}
