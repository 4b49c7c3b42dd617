import type { Language } from "../language/language.js";
import { detach, fold } from "./forms.js";
import type { RawSentence } from "./types.js";

const NAME_WORD = String.raw`\p{Lu}[\p{L}\p{M}'’-]{0,24}\.?`;
/** "Dana Reyes: …" or "Speaker 2: …", as in a transcript. */
export const LABELLED_LINE = new RegExp(
  String.raw`^\s*(${NAME_WORD}(?: ${NAME_WORD}){0,2}(?: \d{1,2})?):(?=\s|$)`,
  "u",
);
/** "DER PRINZ." or "EMILIA leise.", as in a play. */
const PLAY_HEADING = /^\s*(\p{Lu}{2,24}\.?(?: \p{Lu}{2,24}){0,2})(?:\s*\.?\s*$|,? [(\p{Ll}])/u;
const NOT_SPEAKERS =
  /^(?:note|notes|title|author|date|subject|from|to|cc|re|source|example|warning|summary|ps|p\.s\.|hinweis|titel|autor|datum|betreff|von|an|quelle|beispiel)$/;
/** Sentences for which a label holds without another heading, once headings have shown themselves a pattern. */
const LONGEST_SPEECH = 60;
const MAX_KNOWN = 500;

/** Gives the sentences of a play or transcript the speaker that their heading names. */
export class SpeakerHeadings {
  readonly #notSpeaker: RegExp;
  readonly #known = new Set<string>();
  #speaker: string | undefined;
  #sinceHeading = Infinity;
  /** Whether the speaker has said something after the heading. */
  #spoken = false;
  #inPlay = false;

  constructor({ headings }: Language) {
    this.#notSpeaker = new RegExp(
      `\\b(?:${headings.part}|${headings.chapter}|${headings.unnumbered}|[ivxlc]+)\\b`,
      "i",
    );
  }

  push(sentence: RawSentence): RawSentence[] {
    if (sentence.speaker !== undefined || sentence.columns || sentence.tokens.length === 0) return [sentence];
    const labelled = sentence.opensParagraph ? LABELLED_LINE.exec(sentence.text) : null;
    const heading = labelled ?? PLAY_HEADING.exec(sentence.text);
    const label = heading?.[1]!.replace(/\.$/, "");
    if (label === undefined || sentence.section || this.#notSpeaker.test(label) || NOT_SPEAKERS.test(fold(label))) {
      const over = sentence.opensParagraph && this.#spoken && !this.#inPlay;
      if (++this.#sinceHeading > LONGEST_SPEECH || over || sentence.section) this.#speaker = undefined;
      this.#spoken = true;
      return [this.#speaker === undefined ? sentence : { ...sentence, speaker: this.#speaker }];
    }

    // Capitals alone may be a title or a shout. They are a heading once names recur and follow each other closely.
    const bare = sentence.text.slice(heading![0].length).trim() === "";
    const close = this.#sinceHeading <= LONGEST_SPEECH;
    if (!labelled && bare) this.#inPlay = this.#known.size > 1 && (this.#inPlay || (close && this.#known.has(label)));
    if (this.#known.size < MAX_KNOWN && (bare || labelled)) this.#known.add(detach(label));
    if (!labelled && !bare && !this.#inPlay) return [sentence];
    this.#speaker = labelled || this.#inPlay ? detach(label) : undefined;
    this.#sinceHeading = 0;
    this.#spoken = !bare;
    return [{ ...sentence, speaker: this.#speaker, opensParagraph: sentence.opensParagraph || this.#inPlay }];
  }
}
