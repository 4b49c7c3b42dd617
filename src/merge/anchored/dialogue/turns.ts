import type { Link, Mention, ScoredWindow } from "../../../inference/mentions.js";
import type { Language } from "../../../language/language.js";
import { isWord, tidy } from "../../../text/forms.js";
import { inQuote, type Sentence } from "../../../text/types.js";
import { PHRASE_WORDS, REACH } from "../tuning.js";

/** A quote, or a run of sentences with one speaker label, as far as one window holds it. */
export interface Turn {
  /** The tokens' `turn`. */
  readonly quote: number;
  readonly label: string | undefined;
  /** The sentences and the positions that it starts and ends at. */
  readonly first: Sentence;
  last: Sentence;
  readonly start: number;
  end: number;
  readonly mentions: Mention[];
  /** The model's guesses at a mention of the speaker. */
  pointer: Link[];
  /** The speaker's name in the cast, if the user has given it. */
  given?: string | undefined;
  /** The subject of its speech tag. */
  tag?: Mention | undefined;
}

export function turnAt(sentence: Sentence, start: number, quote: number, label?: string): Turn {
  return { quote, label, first: sentence, last: sentence, start, end: start, mentions: [], pointer: [] };
}

export function formAt({ tokens, position }: Sentence, at: number): string {
  return tokens[at - position]?.form ?? "";
}

export function turnsOf({ sentences, mentions, passages }: ScoredWindow, language: Language): Turn[] {
  const turns: Turn[] = [];
  for (const sentence of sentences) {
    sentence.tokens.forEach(({ turn: quote }, i) => {
      const [label, at, turn] = [inQuote(quote) ? undefined : sentence.speaker, sentence.position + i, turns.at(-1)];
      if (!inQuote(quote) && label === undefined) return;
      const goesOn = turn?.quote === quote && turn.label === label && turn.last.addressee === sentence.addressee;
      if (goesOn && turn.end === at - 1) [turn.end, turn.last] = [at, sentence];
      else turns.push(turnAt(sentence, at, quote, label));
    });
  }
  const narrated = mentions.filter(({ turn }) => !inQuote(turn));
  for (const turn of turns) {
    const own = passages.filter((passage) => passage.turn === turn.quote);
    turn.mentions.push(...mentions.filter(({ position }) => position >= turn.start && position <= turn.end));
    turn.pointer = own.flatMap(({ links }) => links.map((link) => ({ ...link, score: link.score / own.length })));
    turn.given = own.find(({ given }) => given !== undefined)?.given;
    if (turn.label === undefined) turn.tag = tagOf(turn, narrated, language);
  }
  return turns.filter((turn) => turn.given !== undefined || !isPhrase(turn));
}

function isPhrase({ first, last, start, end }: Turn): boolean {
  const isSetInSentence = formAt(first, start) === '"' && isWord(formAt(first, start - 1));
  return isSetInSentence && end - start <= PHRASE_WORDS + 1 && !/^[!?]$/.test(formAt(last, end - 1));
}

/** The subject of "said Ann" just after a quote, or of "Ann said:" just before it. */
function tagOf(
  { first, last, start, end, pointer }: Turn,
  narrated: readonly Mention[],
  language: Language,
): Mention | undefined {
  const pointed = ({ position }: Mention): number =>
    pointer.reduce((sum, link) => sum + (link.position === position ? link.score : 0), 0);
  const isVerb = (sentence: Sentence, at: number): boolean => language.speechVerbs.has(sentence.tokens[at]?.form ?? "");
  const endsInStop = formAt(last, formAt(last, end) === '"' ? end - 1 : end) === ".";
  const isTag = (mention: Mention): boolean => {
    const { sentence } = mention;
    const [from, to] = [sentence.position + mention.first, sentence.position + mention.last];
    const hasVerb = isVerb(sentence, mention.first - 1) || isVerb(sentence, mention.last + 1);
    if (from > end) {
      const follows =
        from - end <= REACH &&
        sentence.paragraph === last.paragraph &&
        (!endsInStop || isVerb(sentence, mention.first - 1));
      return follows && (hasVerb || (sentence === last && pointed(mention) > 0.5));
    }
    return sentence === first && hasVerb && start - to <= 2 * REACH && /^[,:]$/.test(formAt(first, start - 1));
  };
  const tags = narrated.filter((mention) => isTag(mention) && !isPossessor(mention, narrated));
  return tags.sort((a, b) => pointed(b) - pointed(a))[0];
}

/** As "her" is in "her mother". */
export function isPossessor({ sentence, first, last }: Mention, all: readonly Mention[]): boolean {
  const isWider = (other: Mention): boolean =>
    other.sentence === sentence && other.first === first && other.head > last;
  return all.some(isWider);
}

/** A person set off by punctuation in speech, as in "Come here, Anne." Lists and appositions are not. */
export function isVocative({ sentence, first, last, head, kind, labels, word }: Mention, language: Language): boolean {
  if (kind === "pronoun" || (labels[1]! < 0.5 && !language.petNames.has(word)) || last - first > REACH || last !== head)
    return false;
  const form = (at: number): string => sentence.tokens[at]?.form.toLowerCase() ?? ".";
  let before = first - 1;
  while (language.endearments.has(form(before))) before--;
  const isSetOff = !isWord(form(before)) && !isWord(form(last + 1)) && form(last + 1) !== "'";
  return isSetOff && !language.notCalls.has(form(first)) && !isHeading(sentence, last);
}

/** "You", or a noun such as "sir" that stands for it. */
export function isAddress(mention: Mention, language: Language): boolean {
  return mention.pronoun === "you" || (mention.kind === "noun" && isVocative(mention, language));
}

/** Whether a token is part of the speaker's label that opens its sentence. */
export function isHeading({ speaker, text, tokens }: Sentence, at: number): boolean {
  if (speaker === undefined || at > speaker.length) return false;
  const opening = tidy(text.slice(tokens[0]!.from, tokens[at]!.to)).replace(/\.$/, "");
  return opening.toLowerCase() === speaker.toLowerCase() && (tokens[at + 1]?.form === ":" || !/\p{Ll}/u.test(opening));
}
