import type { Pause } from "../items.js";
import type { Language } from "../language/language.js";
import { isBoundary, LOOKAHEAD, looksFinished } from "./boundaries.js";
import { detach } from "./forms.js";
import { labelOf, type Label } from "./labels.js";
import { endsLine } from "./lines.js";
import { followsNumber } from "./quotes.js";
import { tokenise } from "./tokens.js";
import type { Line, RawSentence, RawToken, Voice } from "./types.js";

/** Longer sentences are cut, at a comma or the like if there is one. This is what bounds unpunctuated text. */
export const MAX_SENTENCE_TOKENS = 160;
/** In live mode, the most tokens that wait for their sentence to end. */
export const MAX_WAITING_TOKENS = 30;
/** A sentence ends at a gap this long, in characters. */
const MAX_GAP = 2048;
/** No one hard-wraps at a greater width, so a longer line shows that each line is a paragraph. */
const MAX_WRAPPED_WIDTH = 132;
const MIN_WRAPPED_WIDTH = 50;
/** For how many lines one such long line counts as evidence. */
const UNWRAPPED_LINES = 40;

const QUOTED_BLOCK = /^\s*(?:>\s?)+/;
const HEADING = /^\s{0,3}#{1,6}\s/;
const LIST_ITEM = /^\s*[-*+•]\s/;
const DASH_LINE = /^\s*(?:[–—―]|--(?!-))\s*[\p{Lu}.…]/u;
const RULE = /^\s*(?:[-=*_]\s*){3,}$/;
/** As "DER PRINZ." in a play. */
const SPEAKER_HEADING = /^\s*\p{Lu}{3,24}(?: \p{Lu}{2,24}){0,2}\.$/u;
const MAX_HEADINGS = 100;
const FINISHED = /[.!?…:]["'”’»«“)_*]*\s*$/;

/** Turns lines into sentences. A hard wrap is a space; a blank line or a Markdown block starts a paragraph. */
export class SentenceSegmenter {
  readonly #language: Language;
  #text = "";
  #tokens: RawToken[] = [];
  /** No sentence ends before this token. */
  #undecided = 1;
  #opensParagraph = true;
  /** The characters so far in the current line, which may come in parts. */
  #width = 0;
  #inHeading = false;
  #inDashedParagraph = false;
  /** The double quote marks in the paragraph's earlier sentences. */
  #quoteMarks = 0;
  #unwrappedLines = 0;
  /** Whether the last line ended by its writer's choice, and not by a hard wrap. */
  #afterShortLine = false;
  #voice: Voice = {};
  /** The label that goes with the next sentence. */
  #label: RawSentence["label"];
  #inTranscript = false;
  /** The title that goes with the next sentence. */
  #section: string | undefined;
  /** The first words of the speakers' headings so far. */
  readonly #headings = new Set<string>();

  constructor(language: Language) {
    this.#language = language;
  }

  push({ text, skipped, section, turn }: Line): RawSentence[] {
    const sentences: RawSentence[] = [];
    if (turn && turn.speaker !== this.#voice.speaker) sentences.push(...this.#endParagraph());
    this.#voice = turn ?? {};
    let start = 0;
    let empty = skipped === true;
    if (this.#width === 0 && !empty) {
      start = QUOTED_BLOCK.exec(text)?.[0].length ?? 0;
      const content = text.slice(start);
      empty = (content.trim() === "" && endsLine(text)) || RULE.test(content);
      this.#inHeading = section !== undefined || HEADING.test(content);
      const marker = HEADING.exec(content) ?? (this.#midSentence() ? null : LIST_ITEM.exec(content));
      const label = labelOf(content, this.#inTranscript);
      const labelled = label && (!this.#midSentence() || this.#label || label.voice.time !== undefined);
      const dashed = DASH_LINE.test(content);
      const answers = dashed && !this.#midSentence() && (this.#inDashedParagraph || this.#afterShortLine);
      if (marker || labelled || answers || this.#inHeading) sentences.push(...this.#endParagraph());
      if (this.#opensParagraph && this.#tokens.length === 0) this.#inDashedParagraph = dashed;
      this.#section = section ?? this.#section;
      start += labelled ? this.#addLabel(text, start, label) : (marker?.[0].length ?? 0);
    }
    if (!empty) this.#addTokens(tokenise(text, this.#language, start));
    else if (skipped || !this.#awaitsSpeech()) sentences.push(...this.#endParagraph());
    this.#text += text;
    this.#width += text.length;

    sentences.push(...this.#cut(LOOKAHEAD));
    if (endsLine(text)) sentences.push(...this.#endLine(text));
    if (turn?.last) {
      sentences.push(...this.flush());
      this.#voice = {};
      this.#width = 0;
    }
    if (this.#text.length - (this.#tokens.at(-1)?.to ?? 0) > MAX_GAP) sentences.push(...this.flush());
    return sentences;
  }

  pause({ long }: Pause): RawSentence[] {
    const sentences = this.#cut(1);
    // However long it takes, a name follows "Mr."
    const last = this.#tokens.at(-1)?.form ?? "";
    if (last.endsWith(".") && this.#language.prefixAbbreviations.has(last.slice(0, -1).toLowerCase())) return sentences;
    const due = long || this.#tokens.length >= MAX_WAITING_TOKENS || looksFinished(this.#tokens);
    return due ? [...sentences, ...this.#endSentence()] : sentences;
  }

  flush(): RawSentence[] {
    const sentences = this.#endSentence();
    return this.#text === "" ? sentences : [...sentences, this.#take(0)];
  }

  #addTokens(tokens: RawToken[]): void {
    const shift = this.#text.length;
    for (const { form, from, to } of tokens) this.#tokens.push({ form, from: from + shift, to: to + shift });
  }

  /** However a label is written, the model reads the name and a colon. Returns the label's length. */
  #addLabel(text: string, start: number, { voice, name, colon, end }: Label): number {
    this.#addTokens([
      ...tokenise(text.slice(0, start + name + voice.speaker.length), this.#language, start + name),
      { form: ":", from: start + colon, to: start + colon + 1 },
    ]);
    this.#label = voice;
    this.#inTranscript ||= voice.time !== undefined;
    return end;
  }

  /** A name and a time may stand in a paragraph of their own, above what was said. */
  #awaitsSpeech(): boolean {
    return this.#label?.time !== undefined && this.#tokens.at(-1)?.form === ":";
  }

  /** A dash that a hard wrap left at the start of a line is not a bullet. */
  #midSentence(): boolean {
    return this.#tokens.length > 0 && !FINISHED.test(this.#text) && !/^\s*[-*+•]\s/m.test(this.#text);
  }

  #endLine(text: string): RawSentence[] {
    const finished = FINISHED.test(text);
    this.#unwrappedLines = finished && this.#width > MAX_WRAPPED_WIDTH ? UNWRAPPED_LINES : this.#unwrappedLines - 1;
    this.#afterShortLine = this.#width < MIN_WRAPPED_WIDTH || /:\s*$/.test(text);
    this.#width = 0;
    return this.#inHeading || (finished && this.#unwrappedLines > 0 && !this.#label) ? this.#endParagraph() : [];
  }

  #endParagraph(): RawSentence[] {
    const sentences = this.#endSentence();
    this.#opensParagraph = true;
    this.#quoteMarks = 0;
    return sentences;
  }

  #marksBefore(end: number): number {
    const held = { text: this.#text, tokens: this.#tokens };
    let count = this.#quoteMarks;
    for (let at = 0; at < end; at++)
      if (held.tokens[at]!.form === '"' && (count % 2 === 1 || !followsNumber(held, at))) count++;
    return count;
  }

  /** A mark with a space on both sides opens a quote if none is open, and if it does not end its paragraph. */
  readonly #opensQuote = (at: number): boolean => {
    const { form, from, to } = this.#tokens[at]!;
    const mayOpen = form === '"' && at + 1 < this.#tokens.length && !/”|''/.test(this.#text.slice(from, to));
    return mayOpen && this.#marksBefore(at) % 2 === 0;
  };

  #endSentence(): RawSentence[] {
    const sentences = this.#cut(1);
    return this.#tokens.length === 0 ? sentences : [...sentences, this.#take(this.#tokens.length)];
  }

  /** Takes every sentence that has at least `lookahead` tokens after it. */
  #cut(lookahead: number): RawSentence[] {
    const sentences: RawSentence[] = [];
    while (this.#undecided + lookahead <= this.#tokens.length) {
      if (isBoundary(this.#tokens, this.#undecided, this.#language, this.#opensQuote) || this.#isInterrupted())
        sentences.push(this.#take(this.#undecided));
      else if (this.#undecided === MAX_SENTENCE_TOKENS) sentences.push(this.#take(clauseEnd(this.#tokens)));
      else this.#undecided++;
    }
    return sentences;
  }

  /** In a play, a speech may break off with a dash, and the next heading follow at once. */
  #isInterrupted(): boolean {
    return this.#tokens[this.#undecided - 1]!.form === "—" && this.#headings.has(this.#tokens[this.#undecided]!.form);
  }

  /** Takes `count` tokens as a sentence or, for none, the whole gap. */
  #take(count: number): RawSentence {
    const tokens = this.#tokens.slice(0, count);
    const length = tokens.at(-1)?.to ?? this.#text.length;
    const text = this.#text.slice(0, length);
    const opensParagraph = this.#opensParagraph && count > 0;
    if (this.#headings.size < MAX_HEADINGS && SPEAKER_HEADING.test(text)) this.#headings.add(detach(tokens[0]!.form));
    this.#quoteMarks = this.#marksBefore(count);
    this.#text = this.#text.slice(length);
    this.#tokens = this.#tokens
      .slice(count)
      .map(({ form, from, to }) => ({ form, from: from - length, to: to - length }));
    this.#undecided = 1;
    if (opensParagraph) this.#opensParagraph = false;
    const [section, label, { speaker, addressee, time }] = [this.#section, this.#label, this.#voice];
    this.#section = this.#label = undefined;
    return { type: "raw-sentence", text, tokens, opensParagraph, speaker, addressee, time, section, label };
  }
}

function clauseEnd(tokens: readonly RawToken[]): number {
  const after = tokens.slice(0, MAX_SENTENCE_TOKENS).findLastIndex((token) => /^[,;:—]$/.test(token.form)) + 1;
  return after > MAX_SENTENCE_TOKENS / 2 ? after : MAX_SENTENCE_TOKENS;
}
