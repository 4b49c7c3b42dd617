import type { Mention, Passage, ScoredWindow } from "../../inference/mentions.js";
import type { Language } from "../../language/language.js";
import { isWord } from "../../text/forms.js";
import { inQuote, type Sentence } from "../../text/types.js";

/** A quote of at most this many words, set in a sentence with no punctuation of its own, is a phrase and not speech. */
const MAX_PHRASE_WORDS = 6;

/** A quote, or a run of sentences with one speaker label, as far as one window holds it. */
export interface Turn {
  /** The tokens' `turn`. */
  readonly quote: number;
  readonly label: string | undefined;
  readonly paragraph: number;
  /** The sentences and the positions that it starts and ends at. */
  readonly sentences: { readonly first: number; last: number };
  readonly start: number;
  end: number;
  /** Whether it ends with a closing mark. A speech that goes on in the next paragraph does not. */
  closed: boolean;
  readonly mentions: Mention[];
  readonly passages: Pick<Passage, "links">[];
}

export function turnsOf({ sentences, mentions, passages }: ScoredWindow): Turn[] {
  const turns: Turn[] = [];
  const phrases = new Set<Turn>();
  for (const { tokens, position, speaker, paragraph, index } of sentences) {
    tokens.forEach(({ turn: quote, form }, at) => {
      const label = inQuote(quote) ? undefined : speaker;
      if (!inQuote(quote) && label === undefined) return;
      let turn = turns.at(-1);
      if (turn?.quote !== quote || turn.label !== label || turn.end !== position + at - 1) {
        const start = position + at;
        turns.push(
          (turn = {
            quote,
            label,
            paragraph,
            sentences: { first: index, last: index },
            start,
            end: start,
            closed: true,
            mentions: [],
            passages: [],
          }),
        );
        if (form === '"' && isWord(tokens[at - 1]?.form ?? "")) phrases.add(turn);
      }
      turn.end = position + at;
      turn.sentences.last = index;
      turn.closed = label !== undefined || form === '"';
      if (/^[!?]$/.test(form) || turn.end - turn.start > MAX_PHRASE_WORDS + 1) phrases.delete(turn);
    });
  }
  const speech = turns.filter((turn) => !phrases.has(turn));
  let at = 0;
  for (const mention of mentions) {
    while (at < speech.length && speech[at]!.end < mention.position) at++;
    if (at < speech.length && speech[at]!.start <= mention.position) speech[at]!.mentions.push(mention);
  }
  for (const passage of passages) speech.find(({ quote }) => quote === passage.turn)?.passages.push(passage);
  return speech;
}

/** A person set off by punctuation in speech, as in "Come here, Anne." Lists and appositions are not. */
export function isVocative({ sentence, first, last, head, kind, labels }: Mention, language: Language): boolean {
  if (kind === "pronoun" || labels[1]! < 0.5 || last - first > 3 || last !== head) return false;
  const formAt = (at: number): string => sentence.tokens[at]?.form ?? ".";
  let before = first - 1;
  while (before >= 0 && language.endearments.has(formAt(before).toLowerCase())) before--;
  return (
    !language.notCalls.has(formAt(first).toLowerCase()) &&
    !isWord(formAt(before)) &&
    !isWord(formAt(last + 1)) &&
    formAt(last + 1) !== "'" &&
    !isHeading(sentence, last)
  );
}

/** Whether a token is part of the speaker's label that opens its sentence. */
export function isHeading({ speaker, text, tokens }: Sentence, at: number): boolean {
  if (speaker === undefined || at > 3) return false;
  const opening = text.slice(tokens[0]!.from, tokens[at]!.to).replace(/\.$/, "");
  return opening.toLowerCase() === speaker.toLowerCase() && (tokens[at + 1]?.form === ":" || !/\p{Ll}/u.test(opening));
}
