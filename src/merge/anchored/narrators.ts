import type { Section } from "../../cast.js";
import type { Mention } from "../../inference/mentions.js";
import { detach, fold, isWord } from "../../text/forms.js";
import { inQuote, type Sentence } from "../../text/types.js";
import { Entity } from "../entity.js";
import { isDismissed } from "./constraints.js";
import type { Answer, Said } from "./dialogue/dialogue.js";
import { Odds } from "./odds.js";
import { isIntroduction, type Roles } from "./roles.js";
import type { Scene } from "./scene.js";
import { CALLS, FAR, FEW, SHORTLIST } from "./tuning.js";

/** A stretch of text with one narrator, and what it shows of who that is. */
class Telling {
  narrator: Entity | undefined;
  /** How often each person is called, as the narrator, and how often the narration names them. */
  votes = new Odds();
  narrated = new Odds();

  constructor(readonly isLetter: boolean) {}

  /** Also follows joins, and keeps only the greatest amounts. */
  absorb(other?: Telling): void {
    for (const field of ["votes", "narrated"] as const)
      this[field] = new Odds()
        .addAll(this[field])
        .addAll(other?.[field])
        .keepTop(FEW * FEW);
  }

  /** The narrator is nobody whom the narration names. */
  support(entity: Entity | undefined): number {
    return this.votes.of(entity) - CALLS * this.narrated.of(entity);
  }

  /** The longer someone has narrated, the more stray votes there are for others. */
  get favourite(): Entity | undefined {
    const least = Math.min(0.5 + (this.narrator?.current?.profile.uses("i") ?? 0) / (FEW * FEW), 2 * CALLS);
    const people = this.votes.entities.filter((entity) => entity.fate === "known" && !isDismissed(entity));
    return Odds.from(people, (entity) => this.support(entity)).above(least).best;
  }

  /** Who it is, or is likely to be. */
  get teller(): Entity | undefined {
    return this.narrator?.current?.isNamed ? this.narrator.current : this.favourite;
  }
}

/**
 * Gives each section a narrator of its own, who becomes the one before unless the section shows otherwise: by speaking
 * of that one in the third person, or by calling, heading or signing with another name.
 */
export class Narrators {
  readonly #scene: Scene;
  readonly #roles: Roles;
  #section: Section = { section: 0, title: "" };
  /** The position at which the section's heading has ended. */
  #bodyStart = 0;
  #present = new Telling(false);
  #past: Telling | undefined;
  #headingVotes = CALLS;
  #hasChanged = false;
  #signer: Entity | undefined;

  constructor(scene: Scene, roles: Roles) {
    this.#scene = scene;
    this.#roles = roles;
  }

  /** Whether a sentence opens a section, or is a heading such as "Dr. Seward's Diary" within one. */
  opens(sentence: Sentence): boolean {
    return sentence.section !== undefined || this.#headsDocument(sentence);
  }

  open(sentence: Sentence): void {
    const { section, position, tokens } = sentence;
    const title = section ?? spelt(sentence);
    this.#close(this.#scene.language.headings.letter.test(fold(title)));
    if (section !== undefined) this.#section = { section: this.#section.section + 1, title: detach(section) };
    this.#bodyStart = position + (section?.match(/[\p{L}\p{N}]+|\S/gu)?.length ?? tokens.length);
    this.#headingVotes = this.#scene.language.headings.document.test(fold(title)) ? FEW : CALLS;
  }

  /** Places an "I" outside quotes, unless it may be a thought, and its links lead to someone whom the narration speaks of. */
  place(mention: Mention, isTag: boolean): void {
    const scene = this.#scene;
    const linked = scene.beliefs.along(mention.links);
    const [given, second] = this.#roles.narratorsOf(this.#section);
    const isEstablished = [scene.narrator, this.#past?.narrator].some((one) => one && one.profile.uses("i") >= FEW);
    const mayBeSaid = mention.sentence.tokens.some(
      ({ form }) => /^[!?:]$/.test(form) || scene.language.speechVerbs.has(form),
    );
    const other = linked.of(linked.best) > 0.5 && !linked.best!.isNarrator ? linked.best!.profile : undefined;
    const isThought = !!other && other.narrated > 0 && (mayBeSaid || other.uses("i") > 0) && !scene.narrator;
    if (isThought && !isEstablished && !isTag && !given) return;
    scene.narrator ??= given && !second ? given : new Entity();
    scene.narrator.isNarrator = true;
    scene.place(mention, scene.narrator);
  }

  /** Takes in a window whose mentions are placed. */
  review(mentions: readonly Mention[], said: readonly Said[], answers: readonly Answer[]): void {
    const [scene, present] = [this.#scene, this.#present];
    const narrator = (present.narrator = scene.narrator);
    for (const mention of mentions) this.#count(mention, said);
    for (const { called, caller, speaker, weight } of narrator ? answers : [])
      present.votes.add(
        called.current,
        [narrator, called.current].includes(speaker.current) ? weight : caller?.current === narrator ? -weight : 0,
      );
    present.absorb();
    for (const one of [narrator, this.#past?.narrator?.current]) if (one) scene.memory.place([], one);
    if (!narrator || this.#roles.narratorsOf(this.#section).length === 1) return;

    if (narrator.isNamed && present.support(narrator) <= -CALLS * CALLS) return this.#close(present.isLetter);
    // Where there has been only one narrator, a section's opening is enough to go by.
    const hasOpened = (mentions.at(-1)?.position ?? 0) - this.#bodyStart > FAR / SHORTLIST;
    if (this.#goesOn() && ((hasOpened && !this.#hasChanged) || present.support(this.#past!.teller) > 0))
      this.#continue();
    else if (present.support(present.favourite) >= 2 * CALLS) this.#name(present);
  }

  finish(): void {
    this.#close(false);
    if (this.#past) this.#name(this.#past);
  }

  #close(nextIsLetter: boolean): void {
    const present = this.#present;
    present.narrator = this.#scene.narrator;
    if (present.isLetter || !this.#past) present.votes.add(this.#signer?.current, CALLS);
    present.absorb();
    if (present.narrator && this.#goesOn()) {
      this.#continue();
      this.#past!.absorb(present);
    } else if (present.narrator) {
      if (this.#past) this.#name(this.#past);
      this.#hasChanged = !!this.#past;
      this.#past = present;
    }
    if (this.#past && this.#past.support(this.#past.favourite) >= 2 * CALLS) this.#name(this.#past);
    this.#present = new Telling(nextIsLetter);
    this.#scene.narrator = this.#signer = undefined;
  }

  /** Whether the present narrator is the last one. Letters that give way to chapters have another writer. */
  #goesOn(): boolean {
    const [past, present] = [this.#past, this.#present];
    past?.absorb();
    if (!past?.narrator?.current) return false;
    const [last, own] = [past.teller, present.narrator?.current];
    if (own === past.narrator.current) return !last || present.support(last) > -CALLS * CALLS;
    if (own?.isNamed) return own === last;
    const rival = present.favourite === last ? undefined : present.favourite;
    const isKnownOther = !!rival && (rival.isNarrator || past.support(rival) < 0 || !!last);
    const isDenied =
      present.support(last) < (past.narrator.current.isNamed && !rival ? -CALLS : 0) &&
      (past.support(last) >= 1 || past.narrator.current.isNamed);
    const isReplaced = isKnownOther && present.support(rival) >= CALLS && present.votes.of(last) < 1;
    return !isDenied && !isReplaced && (past.isLetter === present.isLetter || present.support(last) > 0);
  }

  #headsDocument(sentence: Sentence): boolean {
    const { tokens, speaker } = sentence;
    if (!tokens[0]?.opensParagraph || tokens.length > FEW || speaker !== undefined || inQuote(tokens[0].turn))
      return false;
    return this.#scene.language.headings.document.test(fold(spelt(sentence)));
  }

  #continue(): void {
    this.#past!.narrator = this.#scene.unite(this.#past!.narrator!.current!, this.#scene.narrator!);
  }

  #name(telling: Telling): void {
    const [narrator, allowed] = [telling.narrator?.current, this.#roles.narratorsOf(this.#section)];
    const name = telling.favourite ?? allowed.find((one) => telling.support(one) >= 0);
    if (!narrator || !name || narrator.isNamed) return;
    // A stray "I" does not make a narrator of someone whom the book tells of at length.
    const isSure = name.isNarrator || name.character || telling.support(name) >= 2 * CALLS;
    if (isSure || name.profile.narrated <= FEW + narrator.profile.uses("i")) this.#scene.unite(narrator, name);
  }

  #count(mention: Mention, said: readonly Said[]): void {
    const scene = this.#scene;
    const { sentence, first, last, kind, position, turn } = mention;
    const entity = scene.ownerOf(mention)!;
    this.#signer = undefined;
    if (kind !== "name" || !entity.isPerson) return;
    const speech = said.find((own) => own.turn.mentions.includes(mention));
    const isOwn = speech ? speech.speaker?.current === scene.narrator : !inQuote(turn);
    const after = sentence.tokens.slice(last + 1).map(({ form }) => form);
    const { votes, narrated } = this.#present;
    if (position < this.#bodyStart) {
      // "Mara", "Dr. Seward's Diary" and "Letter from Mina to Lucy", but not "The Return of Mara".
      const isPartOfPhrase = scene.language.commonWords.has(fold(sentence.tokens[first - 1]?.form ?? ""));
      const isDocument = this.#present.isLetter || this.#headingVotes > CALLS;
      if (votes.size === 0 && (isDocument || (!isPartOfPhrase && (!isWord(after[0] ?? "") || after[0] === "'s"))))
        votes.add(entity, this.#headingVotes);
    } else if (isOwn && isIntroduction(mention, scene, !speech)) votes.add(entity, CALLS);
    else if (inQuote(turn) || speech) return;
    else if (!isWord(sentence.tokens[first - 1]?.form ?? "") && !after.some(isWord)) this.#signer = entity;
    else narrated.add(entity, 1);
  }
}

/** Without the marks of italics. */
function spelt({ tokens }: Sentence): string {
  return tokens
    .map(({ form }) => form)
    .join(" ")
    .replaceAll("_", "")
    .trim();
}
