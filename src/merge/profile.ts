import { ENTITY_CLASSES, type EntityClass, type Pronouns } from "../events.js";
import type { Mention } from "../inference/mentions.js";
import { PRONOUN_GROUPS, type Language, type PronounGroup } from "../language/language.js";
import { isWord } from "../text/forms.js";
import { inQuote } from "../text/types.js";

const CLASSES = 0;
const GROUPS = CLASSES + ENTITY_CLASSES.length;
const HE = GROUPS + PRONOUN_GROUPS.length;
const SHE = HE + 1;
const NARRATED = SHE + 1;
const PLURAL = NARRATED + 1;
const SINGULAR = PLURAL + 1;
const NOTHING = Array.from({ length: SINGULAR + 1 }, () => 0);
const OTHER = CLASSES + ENTITY_CLASSES.indexOf("other");
const PERSON = CLASSES + ENTITY_CLASSES.indexOf("person");

/** 1 where a pronoun or a noun shows a man, and -1 a woman. */
export function genderShownBy({ kind, pronoun, word, label, turn, sentence }: Mention, language: Language): number {
  // At the start of a spoken sentence, "Sie" may as well be "you".
  const mayBePolite = (inQuote(turn) || sentence.speaker !== undefined) && language.pronouns.get(label) === "you";
  const thirdPerson = (pronoun === "he" || pronoun === "she") && !mayBePolite;
  const gender = (thirdPerson ? language.genders : kind === "noun" ? language.genderedNouns : undefined)?.get(word);
  return gender === undefined ? 0 : gender === "he" ? 1 : -1;
}

/** 1 where a mention's form shows several, and -1 one. */
export function numberShownBy({ kind, pronoun, word }: Mention, { pluralNoun, inflection }: Language): number {
  if (kind !== "pronoun") return kind === "name" || !pluralNoun ? 0 : pluralNoun.test(word) ? 1 : -1;
  if (pronoun === "we" || pronoun === "they") return 1;
  return pronoun === "you" || pronoun === "other" || (pronoun === "she" && inflection) ? 0 : -1;
}

/** As in "Halloa!" and "By Jove!", which the model takes for names. */
function isExclamation({ kind, word, first, last, sentence }: Mention, language: Language): boolean {
  const form = (at: number): string => sentence.tokens[at]?.form ?? "";
  if (kind !== "name" || last - first > 1 || isWord(form(last + 1))) return false;
  return language.exclamations.has(word) || (language.oaths.has(form(first - 1)) && form(last + 1) === "!");
}

/** Sums over a set of mentions: of their classes, their pronouns and their gender. */
export class Profile {
  size = 0;
  readonly #sums: number[] = NOTHING.slice();

  add(mention: Mention, language: Language): void {
    const sums = this.#sums;
    this.size++;
    // Some corpora leave things unmarked, so the model may take a thing for no mention.
    if (isExclamation(mention, language)) sums[OTHER]!++;
    else for (let i = 0; i < mention.labels.length; i++) sums[i === 0 ? OTHER : CLASSES + i - 1]! += mention.labels[i]!;
    sums[GROUPS + PRONOUN_GROUPS.indexOf(mention.pronoun)]!++;
    const [gender, number] = [genderShownBy(mention, language), numberShownBy(mention, language)];
    if (gender !== 0) sums[gender > 0 ? HE : SHE]!++;
    if (number !== 0) sums[number > 0 ? PLURAL : SINGULAR]!++;
    const isThirdPerson = mention.kind === "name" || mention.pronoun === "he" || mention.pronoun === "she";
    if (isThirdPerson && !inQuote(mention.turn)) sums[NARRATED]!++;
  }

  absorb(other: Profile): void {
    this.size += other.size;
    other.#sums.forEach((value, i) => (this.#sums[i]! += value));
  }

  /** How often the narration speaks of it by name, or as "he" or "she". */
  get narrated(): number {
    return this.#sums[NARRATED]!;
  }

  get personShare(): number {
    return this.#sums[PERSON]! / (this.size || 1);
  }

  /** The probability that a mention with these labels has the class of one of these. */
  agreement(labels: ArrayLike<number>): number {
    let sum = 0;
    for (let i = 1; i < labels.length; i++) sum += labels[i]! * this.#sums[CLASSES + i - 1]!;
    return sum / (this.size || 1);
  }

  share(name: EntityClass): number {
    return this.#sums[CLASSES + ENTITY_CLASSES.indexOf(name)]! / (this.size || 1);
  }

  bestClass(among: readonly EntityClass[] = ENTITY_CLASSES): EntityClass {
    return among.reduce((best, name) => (this.share(name) > this.share(best) ? name : best));
  }

  uses(group: PronounGroup): number {
    return this.#sums[GROUPS + PRONOUN_GROUPS.indexOf(group)]!;
  }

  /** From -1, for a woman, to 1 for a man. It is near 0 while there is little to go by. */
  get maleness(): number {
    return this.#lean(HE, SHE);
  }

  /** From -1, for one, to 1 for several. */
  get plurality(): number {
    return this.#lean(PLURAL, SINGULAR);
  }

  get isSingular(): boolean {
    return this.#sums[SINGULAR]! > 0 && this.#sums[PLURAL] === 0;
  }

  #lean(towards: number, from: number): number {
    const sums = this.#sums;
    return (sums[towards]! - sums[from]!) / (sums[towards]! + sums[from]! + 0.5);
  }

  get pronouns(): Pronouns | null {
    const best = (["he", "she", "it", "they"] as const).reduce((a, b) => (this.uses(b) > this.uses(a) ? b : a));
    return this.uses(best) > 0 ? best : null;
  }
}
