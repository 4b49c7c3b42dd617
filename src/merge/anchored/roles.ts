import { checkCastSize, narratorsOf, type Character, type Section } from "../../cast.js";
import type { Mention } from "../../inference/mentions.js";
import { detach, fold } from "../../text/forms.js";
import { inQuote } from "../../text/types.js";
import { Entity } from "../entity.js";
import { hasArticle } from "./assign/evidence.js";
import { isDismissed, mayJoin } from "./constraints.js";
import type { Answer, Said } from "./dialogue/dialogue.js";
import { isHeading, isVocative } from "./dialogue/turns.js";
import { Kinship, kinship, kinships } from "./names/compare.js";
import { nameOf, parseName } from "./names/parse.js";
import type { Scene } from "./scene.js";
import { FEW } from "./tuning.js";

/** The entities that are known by rule: the user's characters and labelled speakers. */
export class Roles {
  readonly #scene: Scene;
  readonly #cast = new Map<string, Entity>();
  readonly #narrators: Character[] = [];
  /** By the key of a name or alias. One that two characters share leads to neither. */
  readonly #characters = new Map<string, Entity | undefined>();
  readonly #speakers = new Map<string, Entity>();
  /** The same, by their labels' keys without an article. */
  readonly #spokenOf = new Map<string, Entity>();
  #castSize = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  addCast(characters: readonly Character[]): void {
    const { memory, registry, language } = this.#scene;
    checkCastSize((this.#castSize += characters.length));
    for (const character of characters) {
      const labels = [character.name, ...(character.aliases ?? [])].filter(
        (label) => language.pronouns.get(label.toLowerCase()) !== "i",
      );
      const met = labels.flatMap((label) => registry.holders(parseName(label, language)));
      const entity = met.find((known) => !known.character) ?? new Entity();
      entity.character = character;
      memory.pin(entity);
      this.#cast.set(character.name, entity);
      if (character.narrator) this.#narrators.push(character);
      for (const label of labels) {
        const key = this.#keyOf(label);
        const isShared = this.#characters.has(key) && this.#characters.get(key) !== entity;
        this.#characters.set(key, isShared ? undefined : entity);
        registry.own(entity, parseName(label, language), FEW);
      }
    }
  }

  character(name: string | undefined): Entity | undefined {
    return name === undefined ? undefined : this.#cast.get(name)?.current;
  }

  /** Those who the user says may narrate a section. */
  narratorsOf(section: Section): Entity[] {
    const named = narratorsOf(this.#narrators, section).flatMap(({ name }) => this.character(name) ?? []);
    return named.filter((entity) => !isDismissed(entity));
  }

  labelled(label: string): Entity {
    const known = this.#speakers.get(label)?.current;
    if (known) return known;
    const { memory, registry, language } = this.#scene;
    const name = parseName(label, language);
    // In a chat, "Anna K." is written so because there is another Anna. A play's capitals give the full name only at times.
    const isFree = ({ speakerLabel }: Entity): boolean =>
      speakerLabel === undefined || [label, speakerLabel].every((text) => /^[\p{Lu}\p{M}ß .'’-]{3,}$/u.test(text));
    const kin = (this.#isAnonymous(label) ? [] : registry.byName(name)).filter(
      (entity) => isFree(entity) && Math.max(...kinships(name, registry.of(entity), language)) >= Kinship.given,
    );
    const entity = memory.place(
      [],
      this.#characters.get(this.#keyOf(label))?.current ?? kin.find((own) => this.#fitsLabel(own, label)),
    );
    entity.speakerLabel ??= detach(label);
    registry.own(entity, name);
    this.#speakers.set(detach(label), entity);
    this.#spokenOf.set(detach(this.#bareKeyOf(label)), entity);
    return entity;
  }

  /** Places a mention that has its entity whatever its links say. */
  placeStated(mention: Mention): void {
    const { speaker } = mention.sentence;
    const isLabel = mention.given === undefined && isHeading(mention.sentence, mention.last);
    const entity = isLabel ? this.labelled(speaker!) : (this.character(mention.given) ?? this.#meantBy(mention));
    if (entity)
      this.#scene.place(isLabel && this.#isAnonymous(speaker!) ? { ...mention, isAlias: true } : mention, entity);
  }

  /** A speaker with no name gets the one that they give as theirs. One labelled "A" or "Caller" also gets the one that they answer to. */
  nameSpeakers(said: readonly Said[], answers: readonly Answer[]): void {
    const scene = this.#scene;
    const give = (named: Entity | undefined, speaker: Entity | undefined): void => {
      if (
        named &&
        speaker?.names.size === 0 &&
        !speaker.isNarrator &&
        !speaker.character &&
        mayJoin(named, speaker, scene)
      )
        if (speaker.speakerLabel === undefined || this.#isAnonymous(speaker.speakerLabel)) scene.unite(named, speaker);
    };
    for (const { turn, speaker } of said)
      for (const mention of turn.mentions)
        if (isIntroduction(mention, scene, turn.label !== undefined)) give(scene.ownerOf(mention), speaker?.current);
    for (const { called, speaker, speaksAfter } of answers)
      if (speaker.speakerLabel !== undefined && (speaksAfter || this.#speakers.size === 2))
        give(called.current, speaker.current);
  }

  forget(entity: Entity): void {
    if (!entity.speakerLabel) return;
    for (const speakers of [this.#speakers, this.#spokenOf])
      for (const [key, speaker] of speakers) if (!speaker.current) speakers.delete(key);
  }

  #meantBy(mention: Mention): Entity | undefined {
    const { language } = this.#scene;
    const { kind, label, sentence } = mention;
    const { speaker, addressee } = sentence;
    if (kind === "pronoun") {
      const party = mention.pronoun === "i" ? speaker : mention.pronoun === "you" ? addressee : undefined;
      return party === undefined || inQuote(mention.turn) ? undefined : this.labelled(party);
    }
    const character = this.#castSize > 0 ? this.#characters.get(this.#keyOf(label))?.current : undefined;
    if (character || speaker === undefined) return character;
    // A letter's greeting and its signature.
    const isParty = (party: string | undefined): boolean =>
      party !== undefined && kinship(nameOf(mention, language), parseName(party, language), language) >= Kinship.family;
    const party =
      kind === "name" && addressee !== undefined && isVocative(mention, language) && [addressee, speaker].find(isParty);
    if (party) return this.labelled(party);
    // Where a speaker is labelled "THE PRINCE", that is who "the prince" and "Prince" are.
    const fits = mention.first === mention.last || hasArticle(mention, language);
    return fits && label.length > 1 ? this.#spokenOf.get(this.#bareKeyOf(label))?.current : undefined;
  }

  /** Of two labels, one must be the other with more words: "MR. HALE" and "HALE" may be father and son. */
  #fitsLabel({ speakerLabel }: Entity, label: string): boolean {
    if (speakerLabel === undefined) return true;
    const [short, long] = [speakerLabel, label]
      .map((text) => parseName(text, this.#scene.language))
      .sort((a, b) => a.parts.length - b.parts.length);
    return short!.parts.every((part, i) => part === long!.parts[i]);
  }

  #isAnonymous(label: string): boolean {
    return /^\p{L}$|\d$/u.test(label) || this.#scene.language.speakerRoles.has(fold(label).split(/[\s_]/)[0]!);
  }

  #bareKeyOf(label: string): string {
    const { language } = this.#scene;
    const [opening, ...rest] = label.split(" ");
    return parseName(
      rest.length > 0 && language.definite.has(opening!.toLowerCase()) ? rest.join(" ") : label,
      language,
    ).key;
  }

  #keyOf(label: string): string {
    const { language } = this.#scene;
    const titles = fold(label)
      .split(/[\s.]+/)
      .filter((word) => language.titles.has(word) || language.definite.has(word));
    return `${titles.map((word) => language.titles.get(word)?.id ?? word).join(" ")}|${parseName(label, language).key}`;
  }
}

/** Whether a name follows "my name is" or, where that is `enough`, "I am". */
export function isIntroduction(
  { kind, sentence, first, last }: Mention,
  { language }: Scene,
  enough: boolean,
): boolean {
  if (kind !== "name" || sentence.tokens[last + 1]?.form === "'s") return false;
  const before = sentence.tokens
    .slice(Math.max(first - FEW, 0), first)
    .map(({ form }) => form.toLowerCase())
    .join(" ");
  return language.introductions.sure.test(before) || (enough && language.introductions.likely.test(before));
}
