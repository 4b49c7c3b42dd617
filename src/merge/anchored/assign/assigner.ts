import type { Mention } from "../../../inference/mentions.js";
import { inQuote } from "../../../text/types.js";
import { Entity } from "../../entity.js";
import { novelty } from "../../local.js";
import { genderShownBy, numberShownBy } from "../../profile.js";
import { mayMean } from "../constraints.js";
import { choiceOf, decide, type Verdict } from "../decisions.js";
import type { Talk } from "../dialogue/dialogue.js";
import { nameOf } from "../names/parse.js";
import { Odds } from "../odds.js";
import type { Scene } from "../scene.js";
import { CALLS, FEW, NEGLIGIBLE, SHORTLIST, SURE } from "../tuning.js";
import { candidateEvidence, hasArticle, mentionEvidence, wordingRank, type Case } from "./evidence.js";

/** Gives one window's mentions their entities. */
export class Assigner {
  readonly #scene: Scene;
  readonly #mentions: readonly Mention[];
  readonly #indices: Map<number, number>;
  /** The positions of the mentions that are not yet placed, and of those among them that have been weighed. */
  readonly #open: Set<number>;
  readonly #drafted = new Set<number>();
  /** From a position to that of a later mention that the wording makes the same. */
  readonly #equals: Map<number | undefined, number>;
  #later = new Map<number, Odds>();
  #stage: readonly Entity[] = [];

  constructor(scene: Scene, mentions: readonly Mention[]) {
    this.#scene = scene;
    this.#mentions = mentions;
    this.#indices = new Map(mentions.map(({ position }, i) => [position, i]));
    this.#equals = new Map(mentions.map(({ sameAs, position }) => [sameAs, position]));
    this.#open = new Set(mentions.filter((mention) => !scene.ownerOf(mention)).map(({ position }) => position));
  }

  /** Goes through the open mentions in order. Those that `visit` leaves alone believe what their links lead to. */
  sweep(visit: (mention: Mention) => void): void {
    const { beliefs, registry, memory } = this.#scene;
    for (const position of this.#open) if (memory.ownerAt(position)) this.#open.delete(position);
    this.#later = beliefs.fromLater(this.#mentions, (position) => this.#open.has(position));
    this.#stage = registry.onStage(this.#mentions[0]?.position ?? 0);
    for (const mention of this.#mentions.filter(({ position }) => this.#open.has(position))) {
      visit(mention);
      if (!memory.ownerAt(mention.position) && !this.#drafted.has(mention.position))
        beliefs.set(mention, beliefs.along(mention.links));
    }
  }

  /** Weighs a mention that the dialogue may yet bear on, unless its links will do till then. A new one is placed, so that it can speak. */
  draft(mention: Mention, isTag: boolean): void {
    if (!isTag && novelty(mention) < 0.5) return;
    const facts = this.#caseOf(mention, undefined, isTag);
    const verdict = this.#weigh(facts);
    this.#drafted.add(mention.position);
    this.#scene.beliefs.set(mention, verdict.odds);
    if (!isTag && verdict.none > SURE) this.#place(mention, this.#ungenderedFor(facts), verdict);
  }

  settle(mention: Mention, talk?: Talk): void {
    const { registry, language, ledger } = this.#scene;
    const equal = this.#equalOf(mention);
    if (equal) return this.#scene.place(mention, equal);
    const facts = this.#caseOf(mention, talk, false);
    const verdict = this.#repeated(facts) ?? this.#weigh(facts);
    const choice =
      mention.kind === "name"
        ? this.#bearerOf(mention, verdict)
        : (choiceOf(verdict, this.#isKnown(facts)) ?? obviousChoice(facts, verdict) ?? this.#ungenderedFor(facts));
    const entity = this.#place(mention, choice, verdict, talk?.isAddress);
    const relation = language.relations.get(mention.word);
    if (relation === undefined || !facts.owner || facts.owner === entity) return;
    for (const relative of facts.relatives.entities) ledger.note(entity, relative, "sameRelative", 1);
    registry.of(facts.owner).relate(relation, Odds.certain(entity));
  }

  /** The entity of the mention that the wording equates this one with. A name that has a bearer keeps it. */
  #equalOf(mention: Mention): Entity | undefined {
    const { memory, registry, language } = this.#scene;
    const entity = memory.ownerAt(mention.sameAs ?? this.#equals.get(mention.position) ?? -1);
    const isTaken =
      entity && mention.kind === "name" && !mention.isAlias && registry.holders(nameOf(mention, language)).length > 0;
    return isTaken ? undefined : entity;
  }

  /**
   * "The youth", where most of its links lead to the same words. Spread over several entities, they would lose to "new",
   * and each such loss would spread them further.
   */
  #repeated({ mention, followed, talk }: Case): Verdict | undefined {
    const scene = this.#scene;
    if (mention.kind !== "noun" || talk?.isAddress || followed.size < 2 || !hasArticle(mention, scene.language))
      return undefined;
    const same = followed.entities.filter(
      (entity) => wordingRank(mention, entity) >= 0 && mayMean(mention, entity, scene),
    );
    const { best, total } = Odds.from(same, (entity) => followed.of(entity));
    return best && total > 0.5 ? { odds: new Odds().add(best, total), none: 1 - total } : undefined;
  }

  /** A known name is never a new entity. A person gets another name here only if it is sure, and else by a join. */
  #bearerOf(mention: Mention, verdict: Verdict): Entity | undefined {
    const { registry, language } = this.#scene;
    const isPerson = mention.labels[1]! > 0.5;
    const holders = registry
      .holders(nameOf(mention, language))
      .filter((entity) => mayMean(mention, entity, this.#scene));
    const [holder] = holders
      .filter((entity) => entity.isPerson === isPerson || entity.profile.size > FEW)
      .sort((a, b) => verdict.odds.of(b) - verdict.odds.of(a));
    // A firm goes by its first word.
    const isShortFor = (entity: Entity): boolean =>
      entity.profile.bestClass() === "organization" &&
      registry.of(entity).names[0]?.name.parts[0] === nameOf(mention, language).parts.join(" ");
    const choice =
      choiceOf(verdict) ?? (holder || mention.labels[3]! < 0.5 ? undefined : verdict.odds.entities.find(isShortFor));
    if (!choice || holders.includes(choice)) return choice ?? holder;
    if (!choice.isPerson || !choice.isNamed) return holder ?? choice;
    const mayLend = holder
      ? this.#scene.genderOf(holder) * this.#scene.genderOf(choice) >= 0
      : choice.profile.size <= FEW;
    return mayLend && verdict.odds.of(choice) >= SURE ? choice : holder;
  }

  /** The model may guess a name's gender wrongly, as from "Captain". So a first "he" or "she" follows even a faint link. */
  #ungenderedFor({ mention, followed }: Case): Entity | undefined {
    const scene = this.#scene;
    const { best } = followed;
    if (mention.kind !== "pronoun" || genderShownBy(mention, scene.language) === 0) return undefined;
    const isOpen = best?.isNamed && best.isPerson && scene.genderOf(best) === 0 && mayMean(mention, best, scene);
    return isOpen && followed.of(best) > NEGLIGIBLE ? best : undefined;
  }

  /** Whether it speaks of one person as known: "she", "you", "the boy", "her father". */
  #isKnown({ mention, talk, possessor }: Case): boolean {
    const { language } = this.#scene;
    if (mention.kind === "pronoun") return ["he", "she", "you"].includes(mention.pronoun);
    if (talk?.isAddress) return numberShownBy(mention, language) <= 0;
    const isDefinite = !!possessor || hasArticle(mention, language);
    return isDefinite && mention.labels[1]! > 0.5 && numberShownBy(mention, language) <= 0;
  }

  #place(mention: Mention, known: Entity | undefined, { odds, none }: Verdict, isPresent = false): Entity {
    const entity = known ?? new Entity();
    this.#scene.place(
      mention,
      entity,
      odds.of(entity) > 0 && mention.kind !== "name" ? odds : odds.add(entity, none),
      isPresent,
    );
    return entity;
  }

  #weigh(facts: Case): Verdict {
    const scene = this.#scene;
    const { mention, linked, talk } = facts;
    const candidates = [...new Set(this.#candidatesFor(facts))].filter(
      (entity) => mayMean(mention, entity, scene) && !(talk?.isAddress && entity === talk.speaker.best),
    );
    const [only, other] = candidates;
    if (!only) return { odds: new Odds(), none: 1 };
    // Most mentions leave nothing to weigh.
    const isKnownName =
      mention.kind === "name" && only.isPerson && scene.registry.of(only).uses(nameOf(mention, scene.language)) > CALLS;
    if (!other && isKnownName) return { odds: Odds.certain(only), none: 0 };
    if (mention.kind !== "name" && !talk?.isAddress && candidates.some((entity) => linked.of(entity) > SURE))
      return { odds: Odds.from(candidates, (entity) => linked.of(entity)).above(NEGLIGIBLE), none: novelty(mention) };
    return decide(scene.judge, {
      decision: talk?.isAddress ? "you" : mention.kind,
      subject: mention,
      candidates,
      shared: mentionEvidence(facts, candidates, scene),
      evidenceFor: (entity) => candidateEvidence(facts, entity, scene),
    });
  }

  #candidatesFor({ mention, linked, later, relatives, talk, isTag, owner }: Case): Entity[] {
    const { registry, language } = this.#scene;
    const found = [...linked.top(SHORTLIST), ...later.top(SHORTLIST), ...relatives.entities];
    if (mention.kind === "name") {
      const name = nameOf(mention, language);
      const holders = registry.holders(name);
      return holders.length > 0
        ? [...holders, ...found.filter((entity) => linked.of(entity) > 1 - SURE)]
        : [...found, ...registry.byName(name)];
    }
    if (talk?.isAddress) found.push(...talk.addressee.top(SHORTLIST / 2), ...talk.called.entities);
    const isPerson = mention.labels[1]! > 0.5;
    if (linked.of(linked.best) > SURE || (!isPerson && !isTag && linked.size === 0)) return found;
    const isKnownPerson = isPerson && mention.kind === "noun" && (!!owner || hasArticle(mention, language));
    const mayBeOnStage = isKnownPerson || isTag || mention.pronoun === "he" || mention.pronoun === "she";
    if (mayBeOnStage && !talk?.isAddress && linked.of(linked.best) < 0.5) {
      const gender = genderShownBy(mention, language);
      found.push(
        ...this.#stage.filter((entity) => entity.fate === "known" && gender * this.#scene.genderOf(entity) > -0.5),
      );
    }
    return mention.kind === "noun" ? [...found, ...registry.byNoun(mention.word)] : found;
  }

  #caseOf(mention: Mention, talk: Talk | undefined, isTag: boolean): Case {
    const scene = this.#scene;
    const at = this.#indices.get(mention.position)!;
    const before = at > 0 && this.#mentions[at - 1]!.sentence === mention.sentence ? this.#mentions[at - 1] : undefined;
    const after = this.#mentions[at + 1]?.sentence === mention.sentence ? this.#mentions[at + 1] : undefined;
    const possessor = before?.first === mention.first && before.last < mention.last ? before : undefined;
    const relation = mention.kind === "noun" ? scene.language.relations.get(mention.word) : undefined;
    // In speech, a bare "Mother" is the speaker's.
    const isSpeakers = !possessor && inQuote(mention.turn) && mention.first === mention.last;
    const owner =
      relation === undefined ? undefined : (isSpeakers ? talk?.speaker : scene.beliefs.of([possessor]))?.best;
    const followed = new Odds();
    for (const { position, score } of mention.links) followed.add(scene.memory.ownerAt(position), score);
    return {
      mention,
      talk,
      isTag,
      before,
      after,
      possessor,
      owner,
      relatives: owner ? scene.registry.of(owner).relativesBy(relation) : new Odds(),
      linked: scene.beliefs.along(mention.links),
      followed,
      later: new Odds().addAll(this.#later.get(mention.position)),
    };
  }
}

/**
 * Where the weights would make a new entity, a pronoun still follows links that outweigh that, "my mother" is still the one
 * who has been called so, and "you" is still whoever is likely being answered.
 */
function obviousChoice({ mention, followed, relatives, talk }: Case, { odds }: Verdict): Entity | undefined {
  const { best } = odds;
  if (mention.kind === "noun") return relatives.size === 1 && relatives.best === best ? best : undefined;
  const isAnswered = talk?.isAddress && talk.addressee.of(best) > (best?.speakerLabel === undefined ? 0.5 : 0);
  return isAnswered || followed.of(best) > novelty(mention) ? best : undefined;
}
