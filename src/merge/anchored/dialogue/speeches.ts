import type { Mention } from "../../../inference/mentions.js";
import { genderShownBy } from "../../profile.js";
import { nearness } from "../decisions.js";
import { Odds } from "../odds.js";
import type { Scene } from "../scene.js";
import { formAt, isAddress, isVocative, type Turn } from "./turns.js";

/** The turns of one paragraph, or of several where the quote runs on. It keeps no text alive. */
export class Speech {
  /** Who speaks it: by all the evidence, and by what follows it alone. */
  speaker = new Odds();
  foreseen = new Odds();
  addressee = new Odds();
  /** Whom it calls by name, whom its "you" is linked to, and whom it speaks of. */
  called = new Odds();
  yous = new Odds();
  spokenOf = new Odds();
  /** The gender that a "sir" or "madam" in it shows. */
  callGender = 0;
  asks = false;
  readonly start: number;
  end = 0;
  #last = { quote: 0, label: undefined as string | undefined, paragraph: 0, sentence: 0, isOpen: false };

  constructor(start: number) {
    this.start = start;
  }

  /** Whether its quote has not been closed when a turn begins. */
  runsInto({ quote, start }: Turn): boolean {
    return quote === this.#last.quote || (this.#last.isOpen && start === this.end + 1);
  }

  /** A corpus file may mark no paragraphs. */
  goesOnWith(turn: Turn): boolean {
    const [{ quote, label, first, start }, last] = [turn, this.#last];
    if (label !== undefined || last.label !== undefined) return label === last.label;
    if (this.runsInto(turn)) return true;
    const hasParagraphs = first.paragraph > 0 || !first.columns;
    return (
      quote >= 0 &&
      start > this.end + 1 &&
      (hasParagraphs ? first.paragraph === last.paragraph : first.index === last.sentence)
    );
  }

  add(turn: Turn, { beliefs, language }: Scene): void {
    const { quote, label, last, end, mentions } = turn;
    const isOpen = quote >= 0 && !last.dashed && formAt(last, end) !== '"';
    this.#last = { quote, label, paragraph: last.paragraph, sentence: last.index, isOpen };
    this.end = end;
    this.asks = formAt(last, end) === "?" || formAt(last, end - 1) === "?";
    // A labelled speech may be of any length, and only its latest turn is of use.
    if (label !== undefined) [this.called, this.yous, this.spokenOf] = [new Odds(), new Odds(), new Odds()];
    const yous = mentions.filter(({ pronoun }) => pronoun === "you");
    raise(this.yous, beliefs.of(yous));
    for (const mention of mentions) {
      if (isAddress(mention, language)) this.callGender ||= genderShownBy(mention, language);
      else if (isCall(mention, language)) raise(this.called, beliefs.of([mention]));
      else if (mention.kind === "name" || mention.pronoun === "he" || mention.pronoun === "she")
        raise(this.spokenOf, beliefs.of([mention]));
    }
  }

  /** Follows the joins since it was made. */
  refresh(): void {
    for (const field of ["speaker", "addressee", "called", "yous", "spokenOf"] as const)
      this[field] = new Odds().addAll(this[field]);
  }
}

export function isCall(mention: Mention, language: Scene["language"]): boolean {
  return mention.kind === "name" && isVocative(mention, language);
}

function raise(odds: Odds, to: Odds): void {
  for (const entity of to.entities) if (entity.isPerson) odds.add(entity, Math.max(to.of(entity) - odds.of(entity), 0));
}

/** Another speech, with how closely the conversation holds together from there to here. */
export interface Neighbour {
  readonly speech: Speech;
  readonly bond: number;
}

const SILENCE: Neighbour = { speech: new Speech(0), bond: 0 };

/** The speeches on one side of one, the nearest first. */
export function neighbours(
  speeches: readonly Speech[],
  at: number,
  step: 1 | -1,
): [Neighbour, Neighbour, Neighbour, Neighbour] {
  let bond = 1;
  const away = (count: number): Neighbour => {
    const [near, speech] = [speeches[at + (count - 1) * step], speeches[at + count * step]];
    if (!near || !speech) return SILENCE;
    bond = Math.min(bond, nearness((step > 0 ? speech.start - near.end : near.start - speech.end) - 1));
    return { speech, bond };
  };
  return [away(1), away(2), away(3), away(4)];
}

/** The nearest speaker on one side who is someone else. */
export function otherParty(speeches: readonly Speech[], at: number, step: 1 | -1, than: Odds): Odds {
  let i = at + step;
  while (speeches[i] && speeches[i]!.speaker.best === than.best) i += step;
  return speeches[i]?.speaker ?? new Odds();
}
