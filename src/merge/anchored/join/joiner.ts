import type { Mention } from "../../../inference/mentions.js";
import type { Language } from "../../../language/language.js";
import type { Entity } from "../../entity.js";
import { mayJoin } from "../constraints.js";
import { choiceOf, decide } from "../decisions.js";
import type { Answer, Said } from "../dialogue/dialogue.js";
import { areHalvesOfOneName, isSameName, Kinship, kinships } from "../names/compare.js";
import type { Name } from "../names/parse.js";
import { Odds } from "../odds.js";
import type { Registry } from "../registry.js";
import type { Scene } from "../scene.js";
import { CALLS, FAR, FEW, LIKELY, NEGLIGIBLE, SHORTLIST, SURE } from "../tuning.js";
import { affinity, entityEvidence, pairEvidence } from "./evidence.js";

/**
 * Joins people who began apart, such as "Rachel" and "Mrs. Lynde". A join cannot be undone and a late one costs little,
 * so it must be sure, until no more evidence can come.
 */
export class Joiner {
  readonly #scene: Scene;
  /** The size at which each was last weighed. */
  readonly #weighed = new WeakMap<Entity, number>();
  /** People with no name, who are weighed a last time when the text has left them. */
  readonly #unnamed = new Set<Entity>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Takes in a window whose mentions are placed. */
  review(mentions: readonly Mention[], said: readonly Said[], answers: readonly Answer[]): void {
    const scene = this.#scene;
    const people = mentions.filter((mention) => scene.ownerOf(mention)!.isPerson);
    const claimed = this.#noteMentions(people);
    this.#noteDialogue(said, answers);
    for (const entity of new Set([...people.map((mention) => scene.ownerOf(mention)!), ...claimed])) {
      if (!entity.isNamed) this.#unnamed.add(entity);
      const hasGrown = entity.profile.size >= Math.SQRT2 * (this.#weighed.get(entity) ?? 0);
      if (entity.isNamed ? hasGrown : claimed.has(entity)) this.#weigh(entity, false);
    }
    const now = mentions.at(-1)?.position ?? 0;
    for (const entity of this.#unnamed) {
      if (entity.fate === "known" && now - entity.lastSeen < FAR / 2) continue;
      this.#unnamed.delete(entity);
      if (!entity.isNamed && (entity.profile.size > 1 || isKnownPerson(entity, scene.language)))
        this.#weigh(entity, entity.profile.size <= FEW);
    }
  }

  finish(): void {
    const people = this.#scene.memory.all().filter((entity) => entity.isPerson);
    for (const entity of people.sort((a, b) => a.profile.size - b.profile.size))
      if (entity.isNamed || entity.profile.size > FEW || this.#unnamed.has(entity)) this.#weigh(entity, true);
  }

  /** Returns the unnamed entities that a name was linked to. */
  #noteMentions(people: readonly Mention[]): Set<Entity> {
    const scene = this.#scene;
    const { ledger, memory, beliefs } = scene;
    const [named, claimed] = [new Set<Entity>(), new Set<Entity>()];
    people.forEach((mention, i) => {
      const entity = scene.ownerOf(mention)!;
      const links = new Odds();
      for (const { position, score } of mention.links) links.add(memory.ownerAt(position), score);
      for (const other of links.above(mention.kind === "name" ? NEGLIGIBLE / CALLS : 1 - SURE).entities) {
        const mass = links.of(other);
        ledger.note(entity, other, "links", mass);
        if (mention.kind === "name") ledger.note(entity, other, "nameLinks", mass);
        if (mention.kind === "name" && !other.isNamed && other.isPerson && mass > 0.5) claimed.add(other);
      }
      const doubt = beliefs.of([mention]);
      for (const other of doubt.entities) ledger.note(entity, other, "doubt", doubt.of(other));
      for (const position of mention.differsFrom ?? []) ledger.note(entity, memory.ownerAt(position), "differs", 1);
      const before = people
        .slice(Math.max(i - SHORTLIST / 2, 0), i)
        .filter(({ sentence }) => sentence === mention.sentence);
      for (const other of new Set(before.map((own) => scene.ownerOf(own))))
        ledger.note(entity, other, "sameSentence", 1);
      for (const other of mention.kind === "name" ? before : [])
        if (other.kind === "name") ledger.note(entity, scene.ownerOf(other), "namedInSentence", 1);
      if (mention.kind !== "name" || named.has(entity) || named.size >= FEW) return;
      for (const other of named) ledger.note(entity, other, "sameWindow", 1);
      named.add(entity);
    });
    return claimed;
  }

  #noteDialogue(said: readonly Said[], answers: readonly Answer[]): void {
    const scene = this.#scene;
    for (const { called, speaker, weight } of answers)
      scene.ledger.note(called.current, speaker.current, "answers", weight);
    said.forEach(({ turn, speaker, speakerOdds }, i) => {
      const [previous, sureness] = [said[i - 1], speakerOdds.of(speaker)];
      if (previous)
        scene.ledger.note(
          speaker?.current,
          previous.speaker?.current,
          "converse",
          sureness * previous.speakerOdds.of(previous.speaker),
        );
      if (turn.tag?.kind === "name" && previous?.turn.tag?.kind === "name")
        scene.ledger.note(speaker?.current, previous.speaker?.current, "surelyConverse", 1);
      for (const mention of turn.mentions)
        if (mention.kind === "name") scene.ledger.note(speaker?.current, scene.ownerOf(mention), "speaksOf", sureness);
    });
  }

  #weigh(entity: Entity, isLast: boolean): void {
    if (entity.fate !== "known") return;
    const scene = this.#scene;
    const { registry, ledger, language } = scene;
    this.#weighed.set(entity, entity.profile.size);
    const affinities = Odds.from(ledger.partnersOf(entity), (other) => affinity(ledger.between(entity, other)));
    const { names, heads } = registry.of(entity);
    const kin = entity.isNamed
      ? names
          .flatMap(({ name }) => registry.byName(name))
          .filter(
            (other) =>
              other.isPerson &&
              names.some(({ name }) => Math.max(...kinships(name, registry.of(other), language)) > Kinship.unrelated),
          )
      : registry.byNoun(heads.ranked()[0]?.[0] ?? "");
    // Each pair is weighed from one side: the unnamed or the smaller.
    const outranks = (other: Entity): boolean =>
      other.isNamed === entity.isNamed ? other.profile.size >= entity.profile.size : other.isNamed;
    const candidates = [...new Set([...affinities.above(NEGLIGIBLE).top(SHORTLIST), ...kin])].filter(
      (other) => outranks(other) && mayJoin(entity, other, scene),
    );
    const verdict = decide(scene.judge, {
      decision: entity.isNamed ? "namedJoin" : "unnamedJoin",
      subject: entity,
      candidates,
      shared: entityEvidence(entity, candidates, scene),
      evidenceFor: (other) => pairEvidence(entity, other, scene),
    });
    const other = choiceOf(verdict, !entity.isNamed && isKnownPerson(entity, language));
    const [namesake, second] = isLast && !other ? candidates.filter((one) => areNamesakes(entity, one, scene)) : [];
    if (namesake && !second) scene.unite(entity, namesake);
    if (!other) return;
    // Names that have nothing in common wait for the whole book, and so does someone unnamed who is established.
    const isClose = entity.isNamed ? kin.includes(other) : entity.profile.size <= FEW;
    const chance = verdict.odds.of(other);
    if (isLast ? isClose || !entity.isNamed || chance >= LIKELY : isClose && chance >= SURE) scene.unite(entity, other);
  }
}

/** Two rows that a reader would take for a slip. Two people who are often near each other are also named in one sentence. */
function areNamesakes(entity: Entity, other: Entity, { registry, ledger }: Scene): boolean {
  const [mine, theirs] = [registry.of(entity), registry.of(other)];
  const { namedInSentence, sameWindow } = ledger.between(entity, other);
  if (!mine.names[0] || namedInSentence >= Math.max(CALLS, sameWindow / (CALLS + 1))) return false;
  const isSame = theirs.commonNames.some((name) => isSameName(mine.names[0]!.name, name));
  return (
    isSame ||
    areHalvesOfOneName(mine, theirs) ||
    isOnlyBearer(entity, other, registry) ||
    isOnlyBearer(other, entity, registry)
  );
}

/** Whether one is usually "Per", and the other is the only person who is often "Per" with a surname. */
function isOnlyBearer(short: Entity, full: Entity, registry: Registry): boolean {
  const given = registry.of(short).names[0]?.name;
  if (given?.parts.length !== 1 || given.title) return false;
  // "Mrs. Per Lund" is not called Per.
  const holdsIt = ({ parts, title }: Name): boolean =>
    parts.length > 1 && parts[0] === given.parts[0] && !(title?.gender === "she" && title.takes === "family");
  const bearers = registry
    .byName(given)
    .filter((entity) => entity.isPerson && registry.of(entity).commonNames.some(holdsIt));
  return bearers.length === 1 && bearers[0] === full;
}

/** One person who is only a few pronouns or definite descriptions. */
function isKnownPerson({ nouns, profile }: Entity, language: Language): boolean {
  const opening = nouns.ranked()[0]?.[0].toLowerCase().split(" ")[0];
  const isDefinite = opening === undefined || language.definite.has(opening) || language.relations.has(opening);
  return isDefinite && profile.plurality <= 0 && profile.size <= FEW;
}
