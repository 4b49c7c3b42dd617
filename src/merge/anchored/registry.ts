import type { Mention } from "../../inference/mentions.js";
import type { Gender, Language } from "../../language/language.js";
import { detach } from "../../text/forms.js";
import type { Entity } from "../entity.js";
import { Tally } from "../tally.js";
import { addTo, type Vector } from "../vectors.js";
import { indexWords, Kinship, kinshipWithAll, parseName, type Name } from "./names.js";

const MAX_NAMES = 12;
const MAX_HEADS = 6;
/** The most entities that one word of a name, or one noun, leads to. The rarest name, or the oldest noun, drops out. */
const MAX_PER_NAME = 16;
const MAX_PER_NOUN = 4;
/** A name that shares no part with an entity's own must be linked to it in this many windows to become one of them. */
const LOANS_TO_OWN = 4;

interface OwnName {
  readonly name: Name;
  count: number;
}

/** What `anchored` knows of an entity beyond the memory. */
export class Dossier {
  readonly own = new Map<string, OwnName>();
  readonly loans = new Tally(MAX_HEADS);
  readonly heads = new Tally(MAX_HEADS);
  /** The index entries that lead here. */
  readonly entries = new Set<string>();
  vector: Vector | undefined;

  /** The commonest first. */
  get names(): Name[] {
    return [...this.own.values()].sort((a, b) => b.count - a.count).map(({ name }) => name);
  }
}

/** Finds entities by their names and nouns, however long ago they were seen. */
export class Registry {
  readonly #language: Language;
  readonly #dossiers = new Map<Entity, Dossier>();
  readonly #index = new Map<string, Set<Entity>>();

  constructor(language: Language) {
    this.#language = language;
  }

  of(entity: Entity): Dossier {
    const dossier = this.#dossiers.get(entity) ?? new Dossier();
    this.#dossiers.set(entity, dossier);
    return dossier;
  }

  /** By the user's word, else by its usual title, else by its pronouns. */
  genderOf(entity: Entity): Gender | undefined {
    const given = entity.character?.pronouns;
    if (given === "he" || given === "she") return given;
    let lean = 0;
    for (const { name, count } of this.of(entity).own.values())
      lean += name.gender === "he" ? count : name.gender === "she" ? -count : 0;
    const pronouns = entity.profile.gender(this.#language.genderEvidence + 1);
    const outvoted = pronouns !== undefined && entity.profile.uses(pronouns) > 10 * Math.abs(lean);
    return lean === 0 || outvoted ? pronouns : lean > 0 ? "he" : "she";
  }

  byName(name: Name): Entity[] {
    return [
      ...new Set(indexWords(name, this.#language).flatMap((word) => [...(this.#index.get(`name ${word}`) ?? [])])),
    ];
  }

  /** Those that have been called so, or that have it as a title. */
  byNoun(word: string): Entity[] {
    const title = this.#language.titles.get(word);
    return [...(this.#index.get(`noun ${word}`) ?? []), ...((title && this.#index.get(`name ${title.id}`)) ?? [])];
  }

  /** The entity that has most often had this very name. */
  holder(name: Name): Entity | undefined {
    const uses = (entity: Entity): number => this.of(entity).own.get(name.key)?.count ?? 0;
    return this.byName(name)
      .filter(uses)
      .sort((a, b) => uses(b) - uses(a))[0];
  }

  /** The closest that any of these names stands to an entity's, or a conflict if one has one and none is the same. */
  kinship(names: readonly Name[], entity: Entity): Kinship | undefined {
    const own = this.of(entity).names;
    if (names.length === 0 || own.length === 0) return undefined;
    const all = names.map((name) => kinshipWithAll(name, own, this.#language));
    return all.includes(Kinship.conflict) && !all.includes(Kinship.same)
      ? Kinship.conflict
      : (Math.max(...all) as Kinship);
  }

  /** Notes one window's mentions of an entity. */
  record(entity: Entity, mentions: readonly Mention[], nameOf: (mention: Mention) => Name): void {
    const dossier = this.of(entity);
    const names = new Map<string, OwnName>();
    for (const mention of mentions) {
      dossier.vector = addTo(dossier.vector, mention.vector);
      if (mention.kind === "name") {
        const name = nameOf(mention);
        names.set(name.key, { name, count: (names.get(name.key)?.count ?? 0) + 1 });
      } else if (mention.kind === "noun") {
        dossier.heads.add(mention.word);
        this.#enter(`noun ${mention.word}`, entity, MAX_PER_NOUN);
      }
    }
    for (const { name, count } of [...names.values()].sort((a, b) => b.count - a.count)) {
      const kinship = this.kinship([name], entity) ?? Kinship.same;
      const related = kinship >= Kinship.family;
      if (kinship === Kinship.unrelated || kinship === Kinship.indirect) dossier.loans.add(name.key);
      if (related || dossier.loans.count(name.key) >= LOANS_TO_OWN) this.own(entity, name, count);
    }
  }

  own(entity: Entity, name: Name, count: number): void {
    const { own } = this.of(entity);
    const known = own.get(name.key);
    if (known) known.count += count;
    else {
      const rarest = own.size < MAX_NAMES ? undefined : [...own.values()].reduce((a, b) => (b.count < a.count ? b : a));
      if (rarest) own.delete(rarest.name.key);
      const key = detach(name.key);
      own.set(key, { name: { ...name, key, parts: name.parts.map(detach) }, count });
    }
    for (const word of [...indexWords(name, this.#language), ...(name.title ? [name.title.id] : [])])
      this.#enter(`name ${word}`, entity, MAX_PER_NAME);
  }

  ownLabel(entity: Entity, label: string, count: number): void {
    this.own(entity, parseName(label, this.#language), count);
  }

  join(from: Entity, into: Entity): void {
    const [gone, kept] = [this.of(from), this.of(into)];
    this.forget(from);
    for (const { name, count } of gone.own.values()) this.own(into, name, count);
    kept.heads.absorb(gone.heads);
    if (gone.vector) kept.vector = addTo(kept.vector, gone.vector);
  }

  forget(entity: Entity): void {
    for (const entry of this.#dossiers.get(entity)?.entries ?? []) this.#leave(entry, entity);
    this.#dossiers.delete(entity);
  }

  #enter(text: string, entity: Entity, limit: number): void {
    const { entries } = this.of(entity);
    const entry = entries.has(text) ? text : detach(text);
    const entities = this.#index.get(entry) ?? new Set();
    entities.delete(entity);
    this.#index.set(entry, entities.add(entity));
    entries.add(entry);
    if (entities.size > limit) {
      const others = [...entities].slice(0, -1);
      this.#leave(
        entry,
        text.startsWith("noun") ? others[0]! : others.reduce((a, b) => (b.profile.size < a.profile.size ? b : a)),
      );
    }
    if (entries.size > MAX_NAMES * 8)
      this.#leave([...entries].find((old) => old.startsWith("noun")) ?? [...entries][0]!, entity);
  }

  #leave(entry: string, entity: Entity): void {
    const entities = this.#index.get(entry);
    entities?.delete(entity);
    if (entities?.size === 0) this.#index.delete(entry);
    this.#dossiers.get(entity)?.entries.delete(entry);
  }
}
