import type { Language } from "../language/language.js";
import { detach, fold } from "./forms.js";
import { labelOf } from "./labels.js";
import type { RawSentence, Voice } from "./types.js";

/** "DER PRINZ." or "EMILIA leise.", as in a play. */
const PLAY_HEADING = /^\s*(\p{Lu}{2,24}\.?(?: \p{Lu}{2,24}){0,2})(?:\s*\.?\s*$|,? [(\p{Ll}])/u;
const NUMERAL = /\b[IVXLC]+\b/;
const NOT_SPEAKERS =
  /^(?:note|notes|title|author|date|subject|from|to|cc|re|source|example|warning|summary|ps|p\.s\.|info|warn|error|debug|hinweis|titel|autor|datum|betreff|von|an|quelle|beispiel)$/;
/** Sentences for which a label holds without another heading, once headings have shown themselves a pattern. */
const LONGEST_SPEECH = 60;
const MAX_KNOWN = 500;

/** Gives the sentences of a play or transcript the speaker that their heading names. */
export class SpeakerHeadings {
  readonly #division: RegExp;
  readonly #known = new Set<string>();
  #voice: Voice | undefined;
  #sinceHeading = Infinity;
  /** Whether the speaker has said something after the heading. */
  #spoken = false;
  #inPlay = false;

  constructor({ headings }: Language) {
    this.#division = new RegExp(`\\b(?:${headings.part}|${headings.chapter}|${headings.unnumbered})\\b`, "i");
  }

  push(sentence: RawSentence): RawSentence[] {
    if (sentence.speaker !== undefined || sentence.columns || sentence.tokens.length === 0) return [sentence];
    // In a live feed, a label may have come word by word, and so have been missed at the start of its line.
    const labelled = sentence.label ?? (sentence.opensParagraph ? labelOf(sentence.text)?.voice : undefined);
    const heading = labelled ? null : PLAY_HEADING.exec(sentence.text);
    const label = (labelled?.speaker ?? heading?.[1])?.replace(/\.$/, "");
    if (label === undefined || sentence.section || !this.#isSpeaker(label, labelled !== undefined)) {
      const over = ++this.#sinceHeading > LONGEST_SPEECH || (sentence.opensParagraph && this.#spoken && !this.#inPlay);
      // Where turns are timed, each has a label, so one lasts until the next.
      if (sentence.section || (over && this.#voice?.time === undefined)) this.#voice = undefined;
      this.#spoken = true;
      return [this.#voice ? { ...sentence, ...this.#voice } : sentence];
    }

    // Capitals alone may be a title or a shout. They are a heading once names recur and follow each other closely.
    const bare = heading ? sentence.text.slice(heading[0].length).trim() === "" : sentence.tokens.at(-1)!.form === ":";
    const close = this.#sinceHeading <= LONGEST_SPEECH;
    if (!labelled && bare) this.#inPlay = this.#known.size > 1 && (this.#inPlay || (close && this.#known.has(label)));
    if (this.#known.size < MAX_KNOWN && (bare || labelled)) this.#known.add(detach(label));
    if (!labelled && !this.#inPlay && (!bare || this.#voice?.time !== undefined))
      return [this.#voice?.time === undefined ? sentence : { ...sentence, ...this.#voice }];
    const time = labelled?.time ?? sentence.time;
    this.#voice =
      labelled || this.#inPlay ? { speaker: detach(label), ...(time !== undefined && { time }) } : undefined;
    this.#sinceHeading = 0;
    this.#spoken = !bare;
    return [{ ...sentence, ...this.#voice, opensParagraph: sentence.opensParagraph || this.#inPlay }];
  }

  /** "C:" is a speaker after "A:" and "B:", where "IV." and "II:" number something. */
  #isSpeaker(label: string, hasColon: boolean): boolean {
    const isNumeral = NUMERAL.test(label) && !(hasColon && /(?:^| )\p{Lu}$/u.test(label) && this.#known.size > 0);
    return !isNumeral && !this.#division.test(label) && !NOT_SPEAKERS.test(fold(label));
  }
}
