import { ENTITY_CLASSES, type EntityClass, type Pronouns } from "../events.js";
import type { Mention } from "../inference/mentions.js";
import { PRONOUN_GROUPS, type Gender, type Language, type PronounGroup } from "../language/language.js";
import { inQuote } from "../text/types.js";

const CLASSES = 0;
const GROUPS = CLASSES + ENTITY_CLASSES.length;
const HE = GROUPS + PRONOUN_GROUPS.length;
const SHE = HE + 1;
const NARRATED = SHE + 1;
const SIZE = NARRATED + 1;

/** Sums over a set of mentions: of their classes, their pronouns and their gender. */
export class Profile {
  size = 0;
  readonly #sums: number[] = Array.from({ length: SIZE }, () => 0);

  add(mention: Mention, language: Language): void {
    const sums = this.#sums;
    this.size++;
    // Some corpora leave things unmarked, so the model may take a thing for no mention.
    ENTITY_CLASSES.forEach(
      (name, i) => (sums[CLASSES + i]! += mention.labels[i + 1]! + (name === "other" ? mention.labels[0]! : 0)),
    );
    sums[GROUPS + PRONOUN_GROUPS.indexOf(mention.pronoun)]!++;
    // At the start of a spoken sentence, "Sie" may as well be "you".
    const isSpoken = inQuote(mention.turn) || mention.sentence.speaker !== undefined;
    const mayBePolite = isSpoken && language.pronouns.get(mention.label) === "you";
    const thirdPerson = (mention.pronoun === "he" || mention.pronoun === "she") && !mayBePolite;
    const genders = thirdPerson ? language.genders : mention.kind === "noun" ? language.genderedNouns : undefined;
    const gender = genders?.get(mention.word);
    if (gender) sums[gender === "he" ? HE : SHE]!++;
    if ((thirdPerson || mention.kind === "name") && !inQuote(mention.turn)) sums[NARRATED]!++;
  }

  absorb(other: Profile): void {
    this.size += other.size;
    other.#sums.forEach((value, i) => (this.#sums[i]! += value));
  }

  /** How often the narration speaks of it by name, or as "he" or "she". */
  get narrated(): number {
    return this.#sums[NARRATED]!;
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

  /** Undefined unless one gender has `evidence` pronouns and nouns more than twice the other's. */
  gender(evidence: number): Gender | undefined {
    const [he, she] = [this.#sums[HE]!, this.#sums[SHE]!];
    return he - 2 * she >= evidence ? "he" : she - 2 * he >= evidence ? "she" : undefined;
  }

  /** From -1, for only singular pronouns, to 1 for only plural ones. */
  get plurality(): number {
    const plural = this.uses("they") + this.uses("we");
    const singular = this.uses("he") + this.uses("she") + this.uses("it") + this.uses("i");
    return (plural - singular) / (plural + singular || 1);
  }

  get pronouns(): Pronouns | null {
    const best = (["he", "she", "it", "they"] as const).reduce((a, b) => (this.uses(b) > this.uses(a) ? b : a));
    return this.uses(best) > 0 ? best : null;
  }
}
