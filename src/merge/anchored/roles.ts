import type { Mention } from "../../inference/mentions.js";
import { detach, fold } from "../../text/forms.js";
import { inQuote } from "../../text/types.js";
import { checkCastSize, type Character } from "../../cast.js";
import { Entity } from "../entity.js";
import type { EntityMemory } from "../memory.js";
import { hasArticle } from "./candidates.js";
import { Kinship, parseName } from "./names.js";
import type { Registry } from "./registry.js";
import { TUNING } from "./tuning.js";
import { isHeading } from "./turns.js";

/** A name in the user's cast weighs as much as this many mentions. */
const CAST_WEIGHT = 20;

/** The entities that are known by rule: the user's characters, labelled speakers and the narrator. */
export class Roles {
  readonly #memory: EntityMemory;
  readonly #registry: Registry;
  /** By name or alias. One that two characters share leads to neither. */
  readonly #characters = new Map<string, Entity | undefined>();
  readonly #speakers = new Map<string, Entity>();
  /** The same, by their labels' bare keys. */
  readonly #spokenOf = new Map<string, Entity>();
  #castSize = 0;
  #narrator: Entity | undefined;

  constructor(memory: EntityMemory, registry: Registry) {
    this.#memory = memory;
    this.#registry = registry;
  }

  addCast(characters: readonly Character[]): void {
    checkCastSize((this.#castSize += characters.length));
    for (const character of characters) {
      const labels = [character.name, ...(character.aliases ?? [])];
      const met = labels.flatMap((label) => this.#registry.holder(parseName(label, this.#memory.language)) ?? []);
      const entity = met.find((known) => !known.character) ?? new Entity();
      entity.character = character;
      this.#memory.pin(entity);
      for (const label of labels) {
        const key = this.#keyOf(label);
        this.#characters.set(
          key,
          this.#characters.has(key) && this.#characters.get(key) !== entity ? undefined : entity,
        );
        this.#registry.ownLabel(entity, label, CAST_WEIGHT);
      }
    }
  }

  get narrator(): Entity {
    if (!this.#narrator) {
      this.#narrator = new Entity();
      this.#narrator.isNarrator = true;
      this.#memory.pin(this.#narrator);
    }
    return this.#narrator.current!;
  }

  labelled(label: string): Entity {
    const known = this.#speakers.get(label)?.current;
    if (known) return known;
    const { language } = this.#memory;
    const name = parseName(label, language);
    // Two labels are two people, however alike: "Anna K." is written so because there is another Anna.
    const isKin = (entity: Entity): boolean =>
      !entity.speakerLabel && this.#registry.kinship([name], entity)! >= Kinship.given;
    const entity = this.#memory.place(
      [],
      this.#characters.get(this.#keyOf(label))?.current ?? this.#registry.byName(name).find(isKin),
    );
    entity.speakerLabel ??= detach(label);
    this.#registry.own(entity, name, 1);
    this.#speakers.set(detach(label), entity);
    this.#spokenOf.set(detach(this.#bareKeyOf(label)), entity);
    return entity;
  }

  /** The entity that a mention has whatever its links say. */
  fixedFor(mention: Mention): Entity | undefined {
    const { speaker } = mention.sentence;
    if (isHeading(mention.sentence, mention.last)) return this.labelled(speaker!);
    if (mention.kind !== "pronoun") return this.#characterFor(mention) ?? this.#speakerFor(mention);
    if (mention.pronoun !== "i" || inQuote(mention.turn)) return undefined;
    if (speaker !== undefined) return this.labelled(speaker);
    return (this.#narrator?.current?.profile.uses("i") ?? 0) >= TUNING.establishedNarrator ? this.narrator : undefined;
  }

  forget(entity: Entity): void {
    if (!entity.speakerLabel) return;
    for (const speakers of [this.#speakers, this.#spokenOf])
      for (const [key, speaker] of speakers) if (!speaker.current) speakers.delete(key);
  }

  #characterFor({ label }: Mention): Entity | undefined {
    return this.#castSize > 0 ? this.#characters.get(this.#keyOf(label))?.current : undefined;
  }

  /** Where a speaker is labelled "THE PRINCE", that is who "the prince" and "Prince" are. */
  #speakerFor(mention: Mention): Entity | undefined {
    if (mention.sentence.speaker === undefined) return undefined;
    const fits = mention.first === mention.last || hasArticle(mention, this.#memory.language);
    return fits ? this.#spokenOf.get(this.#bareKeyOf(mention.label))?.current : undefined;
  }

  /** With no article. */
  #bareKeyOf(label: string): string {
    const { language } = this.#memory;
    const [opening, ...rest] = label.split(" ");
    return parseName(
      rest.length > 0 && language.definite.has(opening!.toLowerCase()) ? rest.join(" ") : label,
      language,
    ).key;
  }

  #keyOf(label: string): string {
    const { language } = this.#memory;
    const titles = fold(label)
      .split(/[\s.]+/)
      .filter((word) => language.titles.has(word) || language.definite.has(word));
    return `${titles.map((word) => language.titles.get(word)?.id ?? word).join(" ")}|${parseName(label, language).key}`;
  }
}
