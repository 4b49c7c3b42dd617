import type { Mention, ScoredWindow } from "../../../inference/mentions.js";
import type { Language } from "../../../language/language.js";
import { isWord } from "../../../text/forms.js";
import { inQuote, type Sentence } from "../../../text/types.js";
import { FEW, REACH, UNMARKED_SHARE } from "../tuning.js";
import { isVocative, turnAt, type Turn } from "./turns.js";

/** A sentence with no quote in it. */
interface Line {
  readonly sentence: Sentence;
  /** Its "I" and "you". */
  readonly parties: readonly Mention[];
  readonly calls: readonly Mention[];
  /** The subject of its speech tag. */
  readonly tag: Mention | undefined;
}

/**
 * Finds speech that has no quote marks, as in "I am ill, said Marie." An "I" outside quotes is a narrator's, unless
 * enough of the recent sentences that have one are tagged as someone else's speech.
 */
export class UnmarkedSpeech {
  readonly #language: Language;
  /** Fading counts of the sentences with "I" or "you": all, those that others say, and those tagged "I said". */
  readonly #counts = { all: 0, others: 0, own: 0 };

  constructor(language: Language) {
    this.#language = language;
  }

  /** The turns, and the window with their "I", "you" and calls made to look quoted. */
  read(window: ScoredWindow): { window: ScoredWindow; turns: Turn[] } {
    const lines = this.#linesOf(window);
    for (const line of lines) this.#count(line);
    const { all, others, own } = this.#counts;
    if (others < UNMARKED_SHARE * (all + REACH)) return { window, turns: [] };

    const hasNarrator = own > UNMARKED_SHARE * (own + others);
    const turns = turnsIn(lines.filter(({ parties, tag }) => tag || (parties.length > 0 && !hasNarrator)));
    const spoken = new Map(turns.flatMap(({ mentions }) => mentions.map((mention) => [mention.position, mention])));
    const mentions = window.mentions.map((mention) => spoken.get(mention.position) ?? mention);
    return { window: { ...window, mentions }, turns };
  }

  #linesOf({ sentences, mentions }: ScoredWindow): Line[] {
    const held = new Map(sentences.map((sentence) => [sentence, [] as Mention[]]));
    for (const mention of mentions) held.get(mention.sentence)!.push(mention);
    return [...held]
      .filter(([{ speaker, tokens }]) => speaker === undefined && !tokens.some(({ turn }) => inQuote(turn)))
      .map(([sentence, own]) => {
        const tag = this.#tagOf(sentence, own);
        const rest = own.filter((mention) => mention !== tag);
        const parties = rest.filter(({ pronoun }) => pronoun === "i" || pronoun === "you");
        return { sentence, tag, parties, calls: rest.filter((mention) => isVocative(mention, this.#language)) };
      });
  }

  #count({ parties, tag }: Line): void {
    if (parties.length === 0 && tag?.pronoun !== "i") return;
    const [counts, fade] = [this.#counts, 1 - UNMARKED_SHARE / FEW];
    counts.all = counts.all * fade + 1;
    counts.others = counts.others * fade + Number(tag !== undefined && tag.pronoun !== "i");
    counts.own = counts.own * fade + Number(tag?.pronoun === "i");
  }

  #tagOf({ tokens }: Sentence, mentions: readonly Mention[]): Mention | undefined {
    const isPause = (at: number): boolean => /^[,!?—]$/.test(tokens[at]?.form ?? "");
    const verb = tokens.findIndex(({ form }) => this.#language.speechVerbs.has(form));
    if (verb < 0) return undefined;
    const people = mentions.filter(({ labels, pronoun }) => labels[1]! > 0.5 && pronoun !== "other");
    const startingAt = (at: number): Mention | undefined => people.findLast(({ first }) => first === at);
    if (verb === 0 || isPause(verb - 1)) {
      // In "fragte ihn der Prinz", the pronoun is the object.
      const [next, second] = [startingAt(verb + 1), startingAt(verb + 2)];
      return next?.kind === "pronoun" && second && second.kind !== "pronoun" ? second : next;
    }
    const endsSoon = tokens.slice(verb + 1, verb + REACH + 2).some(({ form }) => !isWord(form));
    // German turns a tag round, so there a subject before the verb is plain narration.
    if (!endsSoon || this.#language.invertsTags) return undefined;
    return people.find(({ first, last }) => last === verb - 1 && isPause(first - 1));
  }
}

/** Neighbours in a paragraph are one turn, up to a dash or a second tag. */
function turnsIn(lines: readonly Line[]): Turn[] {
  const turns: Turn[] = [];
  for (const { sentence, parties, calls, tag } of lines) {
    const { index, paragraph, position, tokens } = sentence;
    const last = turns.at(-1);
    const follows = last?.last.paragraph === paragraph && last.last.index === index - 1;
    // No quote has a negative number.
    if (!follows || tokens[0]!.form === "—" || (tag && last.tag)) turns.push(turnAt(sentence, position, -position - 1));
    const turn = turns.at(-1)!;
    [turn.last, turn.end] = [sentence, position + tokens.length - 1];
    turn.mentions.push(...[...parties, ...calls].map((mention) => ({ ...mention, turn: mention.turn + 1 })));
    if (tag) [turn.tag, turn.pointer] = [tag, [{ position: tag.position, score: 1 }]];
  }
  return turns;
}
