import type { Mention, ScoredWindow } from "../../inference/mentions.js";
import type { Language } from "../../language/language.js";
import { inQuote } from "../../text/types.js";
import type { Character } from "../../cast.js";
import type { Entity } from "../entity.js";
import type { EntityMemory } from "../memory.js";
import type { MergeStrategy, Placement } from "../strategy.js";
import { isAddress } from "./addressees.js";
import { candidatesFor, type Candidate } from "./candidates.js";
import { Dialogue } from "./dialogue.js";
import { formGroups, givenGroups, type Group, type Knowledge } from "./groups.js";
import { Joiner, type Hints } from "./joins.js";
import { Kinship, parseName, type Name } from "./names.js";
import { Registry } from "./registry.js";
import { Relations } from "./relations.js";
import { Roles } from "./roles.js";
import type { Scorer } from "./scorer.js";
import { TUNING } from "./tuning.js";
import { isVocative, turnsOf, type Turn } from "./turns.js";
import { UnmarkedSpeech } from "./unmarked.js";

/** An unnamed entity with more mentions is not merged into a named one on the word of one window. */
const MAX_ABSORBED = 40;

/** Names anchor identity, a trained scorer decides the rest, and dialogue is worked out turn by turn. */
export class AnchoredMerge implements MergeStrategy {
  readonly #knowledge: Knowledge;
  readonly #scorer: Scorer;
  readonly #roles: Roles;
  readonly #joiner: Joiner;
  readonly #relations: Relations;
  readonly #unmarked: UnmarkedSpeech;
  readonly #dialogue = new Dialogue();
  #speakers = new Map<number, Entity | undefined>();
  #hasParagraphs = false;

  constructor(memory: EntityMemory, scorer: Scorer) {
    const registry = new Registry(memory.language);
    const names = new WeakMap<Mention, Name>();
    const nameOf = (mention: Mention): Name =>
      names.get(mention) ?? names.set(mention, parseName(mention.label, memory.language)).get(mention)!;
    this.#roles = new Roles(memory, registry);
    this.#knowledge = { memory, registry, nameOf, fixedFor: (mention) => this.#roles.fixedFor(mention) };
    this.#joiner = new Joiner(this.#knowledge);
    this.#relations = new Relations(this.#knowledge);
    this.#unmarked = new UnmarkedSpeech(memory.language);
    this.#scorer = scorer;
  }

  place({ window: scored, locals, gold }: Placement): void {
    if (gold) return void this.#placeGroups(givenGroups(locals(), this.#knowledge), new Set(), true);
    const { window, turns: unmarked } = this.#unmarked.read(scored);
    this.#hasParagraphs ||= window.sentences.some(({ paragraph, columns }) => paragraph > 0 || !columns);
    const { language } = this.#knowledge.memory;
    const turns = [...turnsOf(window), ...unmarked].sort((a, b) => a.start - b.start);
    const spoken = new Set(
      turns.flatMap(({ mentions }) =>
        mentions.filter((m) => m.pronoun === "i" || (isAddress(m, language) && !this.#roles.fixedFor(m))),
      ),
    );
    const suggested = this.#placeGroups(formGroups(window.mentions, this.#knowledge), spoken);
    const hints = this.#placeDialogue(window, turns, spoken, suggested);
    this.#joiner.review(window.mentions, hints);
    this.#relations.review(window.mentions, (from, into) => this.#joiner.join(from, into));
  }

  finish(): void {
    this.#joiner.finish();
  }

  speakerOf(turn: number): Entity | undefined {
    return this.#speakers.get(turn)?.current;
  }

  addCast(characters: readonly Character[]): void {
    this.#roles.addCast(characters);
  }

  forget(entity: Entity): void {
    this.#knowledge.registry.forget(entity);
    this.#joiner.forget(entity);
    this.#roles.forget(entity);
    this.#relations.forget(entity);
  }

  /** Places all but the `spoken` mentions, and returns the entity that each of those would have had, by position. */
  #placeGroups(groups: Group[], spoken: ReadonlySet<Mention>, oneToOne = false): Map<number, Entity> {
    const narration = ({ mentions }: Group): number =>
      mentions.filter(({ pronoun, turn }) => pronoun === "i" && !inQuote(turn)).length;
    const [narrating] = groups
      .filter(
        (group) =>
          narration(group) > 0 && group.profile.narrated === 0 && (!group.attached || group.attached.isNarrator),
      )
      .sort((a, b) => narration(b) - narration(a));
    if (narrating) narrating.fixed ??= this.#roles.narrator;

    const suggested = new Map<number, Entity>();
    const taken = new Set<Entity>();
    const rank = ({ fixed, names }: Group): number => (fixed ? 0 : names.length > 0 ? 1 : 2);
    for (const group of groups.sort((a, b) => rank(a) - rank(b))) {
      group.attached = group.attached?.current;
      const entity = this.#add(
        group.mentions.filter((mention) => !spoken.has(mention)),
        group.fixed?.current ?? this.#choose(group, taken, oneToOne),
      );
      const { attached } = group;
      const isNamedNow =
        attached &&
        attached !== entity &&
        (entity.isNamed || entity.isNarrator) &&
        (group.names.length > 0 || group.fixed);
      if (isNamedNow && !attached.isNamed && !attached.isNarrator && attached.profile.size <= MAX_ABSORBED)
        this.#joiner.join(attached, entity);
      for (const mention of group.mentions) if (spoken.has(mention)) suggested.set(mention.position, entity);
      taken.add(entity);
    }
    return suggested;
  }

  #choose(group: Group, taken: ReadonlySet<Entity>, oneToOne: boolean): Entity | undefined {
    const { memory, registry } = this.#knowledge;
    const all = candidatesFor(group, taken, this.#knowledge).filter(({ entity }) => !oneToOne || !taken.has(entity));
    const isPerson = group.profile.share("person") > 0.5;
    const bears = ({ entity, kinship }: Candidate): boolean =>
      kinship === Kinship.same &&
      (entity.profile.share("person") > 0.5 === isPerson || entity.profile.size > 10 * group.profile.size);
    // A known name is never a new entity, nor a stranger's.
    const anchored = all.some(bears);
    // Nor is it that of the holder's husband or wife, whose name it is part of.
    const holder = group.names.map((name) => registry.holder(name)).find(Boolean);
    const gender = holder && registry.genderOf(holder);
    const fits = ({ entity, kinship }: Candidate): boolean =>
      kinship !== undefined &&
      kinship > Kinship.doubtful &&
      !(gender && (registry.genderOf(entity) ?? gender) !== gender);
    const candidates = anchored ? all.filter(fits) : all;
    if (candidates.length === 0) return undefined;
    const scores = this.#scorer(group, candidates).map((score, i) => score + bonusFor(candidates[i]!, isPerson));
    const best = Math.max(...scores);
    const top = candidates[scores.indexOf(best)]!.entity;
    return anchored || best > leastScore(group, top, memory.language) ? top : undefined;
  }

  /** Whoever the narrator's partner calls by name may be the narrator, and people seldom speak their own names. */
  #placeDialogue(
    window: ScoredWindow,
    turns: Turn[],
    spoken: ReadonlySet<Mention>,
    suggested: Map<number, Entity>,
  ): Hints {
    const { memory, registry } = this.#knowledge;
    const mentions = new Map(window.mentions.map((mention) => [mention.position, mention]));
    const scene = {
      ownerAt: (position: number) => memory.ownerAt(position) ?? suggested.get(position)?.current,
      mentionAt: (position: number) => mentions.get(position),
      labelled: (label: string) => this.#roles.labelled(label),
      genderOf: (entity: Entity) => registry.genderOf(entity),
      language: memory.language,
      hasParagraphs: this.#hasParagraphs,
    };
    const speakers = this.#dialogue.resolve(turns, scene, (some, entity) =>
      this.#add(
        some.filter((mention) => spoken.has(mention)),
        entity,
      ),
    );
    this.#speakers = new Map(turns.map(({ quote }, i) => [quote, speakers[i]]));
    const hints: Hints = { same: [], apart: [] };
    turns.forEach((turn, i) => {
      const narrator = [speakers[i - 1], speakers[i + 1]].find(
        (speaker) => speaker?.isNarrator && speaker !== speakers[i],
      );
      for (const mention of turn.mentions.filter(({ kind }) => kind === "name")) {
        const named = memory.ownerAt(mention.position)!;
        if (narrator && isVocative(mention, memory.language)) hints.same.push([named, narrator]);
        if (speakers[i]) hints.apart.push([named, speakers[i]]);
      }
    });
    return hints;
  }

  #add(mentions: readonly Mention[], known: Entity | undefined): Entity {
    const { memory, registry, nameOf } = this.#knowledge;
    const entity = memory.place(mentions, known);
    registry.record(entity, mentions, nameOf);
    return entity;
  }
}

function bonusFor({ kinship = Kinship.unrelated, hasTitle }: Candidate, isPerson: boolean): number {
  if (!isPerson) return 0;
  if (hasTitle) return TUNING.bonus.title;
  return kinship >= Kinship.given ? TUNING.bonus.given : kinship === Kinship.family ? TUNING.bonus.family : 0;
}

function leastScore({ mentions, names, profile }: Group, entity: Entity, language: Language): number {
  if (mentions[0]!.pronoun === "he" || mentions[0]!.pronoun === "she") return TUNING.least.pronoun;
  const isMain = entity.isNamed && entity.profile.size >= TUNING.mainCharacter;
  // "Mother" is someone else's mother with every speaker.
  const isDescription = names.length === 0 && !mentions.some(({ word }) => language.relations.has(word));
  return isMain && isDescription && profile.share("person") > 0.5 ? TUNING.least.description : 0;
}
