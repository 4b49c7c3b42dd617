import type { Mention } from "../../inference/mentions.js";
import type { Language } from "../../language/language.js";
import { detach } from "../../text/forms.js";
import { inQuote } from "../../text/types.js";
import type { Entity } from "../entity.js";
import { isHeading, isVocative } from "./dialogue/turns.js";
import { Dossier } from "./dossier.js";
import { indexWords } from "./names/compare.js";
import { nameOf, stemOf, type Name } from "./names/parse.js";
import { Odds } from "./odds.js";
import { FEW, SHORTLIST } from "./tuning.js";

const PEOPLE = "people";

/** Keeps the dossiers, and finds entities by their names and nouns, however long ago they were seen. */
export class Registry {
  readonly #language: Language;
  readonly #dossiers = new Map<Entity, Dossier>();
  /** Each entry has the entities that it was last used for. */
  readonly #index = new Map<string, Set<Entity>>();

  constructor(language: Language) {
    this.#language = language;
  }

  of(entity: Entity): Dossier {
    return this.#dossiers.get(entity) ?? this.#dossiers.set(entity, new Dossier()).get(entity)!;
  }

  /** Those with this very name, its most frequent bearer first. */
  holders(name: Name): Entity[] {
    return this.#find(`key ${name.key}`).sort((a, b) => this.of(b).uses(name) - this.of(a).uses(name));
  }

  /** Those whose names may be related to this one. */
  byName(name: Name): Entity[] {
    const related = indexWords(name, this.#language).flatMap((word) => this.#find(`name ${word}`));
    return [...new Set([...this.holders(name), ...related])];
  }

  /** Those that have been called so, or that have it as a title or as the end of a name. */
  byNoun(word: string): Entity[] {
    const called = this.#find(`noun ${stemOf(word, this.#language)}`).slice(-SHORTLIST);
    return [...called, ...this.#find(`name ${this.#language.titles.get(word)?.id ?? word}`)];
  }

  /** The people who are most in the scene around a position. */
  onStage(position: number): readonly Entity[] {
    const presence = new Odds();
    for (const entity of new Set([...this.#find(PEOPLE), ...this.#find(`named ${PEOPLE}`)])) {
      const { seen, anchored, spoke } = this.of(entity);
      presence.add(entity, seen.density(position) / 2 + 2 * anchored.density(position) + spoke.density(position));
    }
    return presence.top(SHORTLIST);
  }

  record(entity: Entity, mention: Mention, isPresent: boolean): void {
    const dossier = this.of(entity);
    dossier.seen.add(mention.position);
    const isNarrated = !inQuote(mention.turn) && mention.sentence.speaker === undefined;
    if (isPresent || isNarrated) dossier.present.add(mention.position);
    const identifies =
      mention.kind === "name" ||
      (mention.kind === "noun" && !entity.isNamed) ||
      (mention.pronoun === "i" && isNarrated);
    const anchors =
      identifies && (isNarrated || isVocative(mention, this.#language) || isHeading(mention.sentence, mention.last));
    if (anchors) dossier.anchored.add(mention.position);
    dossier.adrift = anchors ? 0 : dossier.adrift + 1;
    if (mention.kind === "name" && mention.given === undefined) {
      dossier.named.add(mention.position);
      if (!isNarrated) dossier.namedInSpeech++;
      this.own(entity, nameOf(mention, this.#language));
    } else if (mention.kind === "noun") {
      const stem = stemOf(mention.word, this.#language);
      dossier.heads.add(stem);
      this.#enter(`noun ${stem}`, entity);
    }
    if (entity.isPerson && entity.profile.plurality <= 0)
      this.#enter(entity.isNamed ? `named ${PEOPLE}` : PEOPLE, entity);
  }

  own(entity: Entity, name: Name, count = 1): void {
    const isIndexed = this.of(entity).uses(name) % FEW > 0;
    this.of(entity).own(name, count);
    this.#enter(`key ${name.key}`, entity);
    // Now and then is enough to keep a frequent name among the latest of its entries.
    if (isIndexed) return;
    for (const word of indexWords(name, this.#language)) this.#enter(`name ${word}`, entity);
    if (name.title) this.#enter(`name ${name.title.id}`, entity);
  }

  join(from: Entity, into: Entity): void {
    this.of(into).absorb(this.of(from));
    const entries = [...this.of(from).entries];
    this.forget(from);
    for (const entry of entries) this.#enter(entry, into);
  }

  forget(entity: Entity): void {
    for (const entry of this.#dossiers.get(entity)?.entries ?? []) this.#leave(entry, entity);
    this.#dossiers.delete(entity);
  }

  #find(entry: string): Entity[] {
    return [...(this.#index.get(entry) ?? [])];
  }

  #enter(text: string, entity: Entity): void {
    const { entries } = this.of(entity);
    const entry = entries.has(text) ? text : detach(text);
    const entities = this.#index.get(entry) ?? this.#index.set(entry, new Set()).get(entry)!;
    entities.delete(entity);
    entities.add(entity);
    entries.add(entry);
    if (entities.size > FEW) this.#leave(entry, entities.values().next().value!);
    if (entries.size > FEW * FEW) this.#leave([...entries].find((old) => old.startsWith("noun")) ?? entry, entity);
  }

  #leave(entry: string, entity: Entity): void {
    const entities = this.#index.get(entry);
    entities?.delete(entity);
    if (entities?.size === 0) this.#index.delete(entry);
    this.#dossiers.get(entity)?.entries.delete(entry);
  }
}
