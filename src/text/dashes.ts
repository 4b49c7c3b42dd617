import type { Language } from "../language/language.js";
import { isCapitalised, isWord } from "./forms.js";
import type { RawSentence } from "./types.js";

/** For this many paragraphs after clear speech, a short dash is taken to open speech and not an item of a list. */
const DIALOGUE_REACH = 8;
/** The most words of a tag's subject, as in "the old miller said". */
const MAX_SUBJECT = 3;
const PAUSE = /^(?:[,!?—]|\.\.+)$/;
const SHORT_DASH = /(?:^|\n)[ \t]*[-–][ \t]*$/;

/**
 * Finds the speech in a paragraph that opens with a dash: "— Where have you been? said Anna." It has no closing mark,
 * so it runs to its speech tag, and goes on after that unless what follows reads as narration.
 */
export class DashedSpeech {
  /** Whether the current paragraph is such speech. */
  active = false;
  readonly #language: Language;
  #speaking = false;
  #afterOutcry = false;
  #sinceDialogue = Infinity;

  constructor(language: Language) {
    this.#language = language;
  }

  /** For each token, whether it is spoken. Undefined outside such a paragraph. */
  push(sentence: RawSentence): boolean[] | undefined {
    if (sentence.opensParagraph) this.#speaking = this.active = this.#opensSpeech(sentence);
    if (!this.active) return undefined;
    const forms = sentence.tokens.map(({ form }) => form);
    const tagMayOpen = this.#afterOutcry && !sentence.opensParagraph;
    if (!this.#speaking) this.#speaking = forms[0] === "—" || !this.#isNarration(forms);
    this.#afterOutcry = /^[!?]$/.test(forms.at(-1) ?? "");

    const spoken = forms.map(() => this.#speaking);
    const tag = this.#speaking ? this.#tagIn(forms, tagMayOpen) : -1;
    if (tag < 0) return spoken;
    const resumes = forms.findIndex(
      (form, at) => at > tag && (form === "—" || (forms[at - 1] === "," && this.#goesOn(forms.slice(at)))),
    );
    this.#speaking = resumes > 0;
    return spoken.fill(false, forms[tag - 1] === "—" ? tag - 1 : tag, resumes > 0 ? resumes : undefined);
  }

  #opensSpeech({ text, tokens, speaker, columns }: RawSentence): boolean {
    this.#sinceDialogue++;
    const first = tokens[0]!;
    const hasDash = first.form === "—";
    // A hyphen is a bullet to the segmenter, so it is no token.
    const isShort = SHORT_DASH.test(text.slice(0, hasDash ? first.to : first.from));
    if ((!hasDash && !isShort) || speaker !== undefined || columns) return false;
    const forms = tokens.slice(hasDash ? 1 : 0).map(({ form }) => form);
    if (!/^[\p{Lu}.]/u.test(forms[0] ?? "") || isWord(forms.at(-1)!)) return false;
    const isClear = this.#tagIn(forms, false) > 0 || (hasDash && (!isShort || /^[!?]$/.test(forms.at(-1)!)));
    if (!isClear && this.#sinceDialogue > DIALOGUE_REACH) return false;
    this.#sinceDialogue = 0;
    return true;
  }

  /** Where the sentence's first speech tag starts, or -1. */
  #tagIn(forms: readonly string[], mayOpen: boolean): number {
    return forms.findIndex(
      (_, at) => (at === 0 ? mayOpen : at > 1 && PAUSE.test(forms[at - 1]!)) && this.#isTag(forms, at),
    );
  }

  #isTag(forms: readonly string[], at: number): boolean {
    const { speechVerbs, capitalisesNouns } = this.#language;
    const words = forms.slice(at, at + MAX_SUBJECT + 1);
    const verb = words.findIndex((form) => speechVerbs.has(form));
    if (verb <= 0) return verb === 0;
    // German turns a tag round, so there a subject before the verb is part of the speech.
    if (capitalisesNouns || !words.slice(0, verb).every(isWord) || this.#groupOf(words[0]!) === "you") return false;
    const subject = words.slice(0, verb);
    const isPhrase = subject.every(isCapitalised) || this.#language.definite.has(subject[0]!.toLowerCase());
    const next = forms[at + verb + 1] ?? ".";
    const endsThere = (!isWord(next) && next !== "?") || /^(?:to|with|in|as|at|and|\p{Ll}+ly)$/u.test(next);
    return (isPhrase || (verb === 1 && this.#groupOf(subject[0]!) !== undefined)) && endsThere;
  }

  /** Whether the rest of a sentence, after its tag and a comma, is speech again. */
  #goesOn(forms: readonly string[]): boolean {
    return !/^\p{Ll}+(?:ing|ly|end)$/u.test(forms[0]!) && this.#soundsSpoken(forms);
  }

  #soundsSpoken(forms: readonly string[]): boolean {
    return forms.some((form) => /^[!?]$/.test(form) || /^(?:i|you|we)$/.test(this.#groupOf(form) ?? ""));
  }

  #isNarration(forms: readonly string[]): boolean {
    return !this.#soundsSpoken(forms) && forms.some((form) => /^s?he$/.test(this.#groupOf(form) ?? ""));
  }

  #groupOf(form: string): string | undefined {
    return this.#language.pronouns.get(form.toLowerCase());
  }
}
