/** Watches the merge at work on a labelled text, and writes down each question that it faces with the right answers. */
import type { Mention } from "../../../src/inference/mentions.js";
import type { Language } from "../../../src/language/language.js";
import type { Decision, Evidence, Judge, Question } from "../../../src/merge/anchored/decisions.js";
import { isAddress, isVocative, type Turn } from "../../../src/merge/anchored/dialogue/turns.js";
import { Entity } from "../../../src/merge/entity.js";
import { EntityMemory } from "../../../src/merge/memory.js";
import { Tally } from "../../../src/merge/tally.js";
import { DEFAULTS } from "../../../src/options.js";
import { inQuote } from "../../../src/text/types.js";
import type { Labels } from "./labels.js";

const CERTAIN = 4;
const NAME_WEIGHT = 1000;
const NOUN_WEIGHT = 10;
/** How far an unmarked mention of a novel is believed to be none of the marked characters. */
const UNMARKED = { name: 1, quotedNoun: 0.2, narratedNoun: 0.05, you: 0.1, speaker: 0.1, join: 0.15 };

type Features = Readonly<Record<string, number>>;

export interface Lesson {
  readonly decision: Decision;
  readonly shared: Evidence;
  readonly options: readonly { readonly evidence: Evidence; readonly isRight: boolean }[];
  readonly noneIsRight: boolean;
  readonly weight: number;
  /** The probability that the pupil gave to the right answers. */
  readonly known: number;
}

function importanceOf({ profile }: Entity): number {
  return Math.log2(1 + profile.size);
}

/** Keeps count of the gold entities that each entity's mentions belong to. */
export class Teacher extends EntityMemory {
  readonly #labels: Labels;
  readonly #tallies = new WeakMap<Entity, Tally>();
  /** The gold entity of the first mention with each of an entity's descriptions. */
  readonly #wordings = new WeakMap<Entity, Map<string, string | undefined>>();
  readonly #tags = new Map<number, string>();

  constructor(language: Language, labels: Labels, mentions: readonly Mention[]) {
    super(language, DEFAULTS.maxEntities);
    this.#labels = labels;
    // The novels' gold marks the pronoun of a tag, but not the noun of "said the old man".
    for (const { kind, sentence, first, last, turn, position } of mentions) {
      const isTag = [first - 1, last + 1].some((at) => language.speechVerbs.has(sentence.tokens[at]?.form ?? ""));
      const follows = sentence.tokens.slice(Math.max(first - 2, 0), first).some((token) => token.turn < turn);
      const speaker = labels.speakers.get(turn - 1);
      if (kind === "noun" && isTag && follows && speaker) this.#tags.set(position, speaker);
    }
  }

  override place(mentions: readonly Mention[], known?: Entity): Entity {
    const entity = super.place(mentions, known);
    // A name says who an entity is, however many pronouns have strayed into it.
    for (const mention of mentions) {
      const gold = this.#goldOf(mention);
      const wordings = this.#wordings.get(entity) ?? this.#wordings.set(entity, new Map()).get(entity)!;
      if (mention.kind === "noun" && !wordings.has(mention.label)) wordings.set(mention.label, gold);
      if (gold !== undefined)
        this.#tallyOf(entity).add(
          gold,
          mention.kind === "name" ? NAME_WEIGHT : mention.kind === "noun" ? NOUN_WEIGHT : 1,
        );
    }
    return entity;
  }

  override join(from: Entity, into: Entity): void {
    super.join(from, into);
    this.#tallyOf(into).absorb(this.#tallyOf(from));
  }

  /** Lets `pupil` decide. Without one, the gold decides where it can, and else the model's links. */
  judge(pupil: Judge | undefined, learn: (lesson: Lesson) => void): Judge {
    return (question) => {
      const { decision, candidates, shared, evidenceFor } = question;
      const evidence = new Map(candidates.map((entity) => [entity, evidenceFor(entity)]));
      const featuresOf = (entity: Entity): Features => Object.assign({}, ...evidence.get(entity)!) as Features;
      const { right, noneIsRight, weight } = this.#answer(question, featuresOf);
      const scores =
        pupil?.({ ...question, evidenceFor: (entity) => evidence.get(entity)! }) ??
        candidates.map((entity, i) => {
          const { linked = 0, pointed = 0, uses = 0 } = featuresOf(entity);
          return (weight >= 1 ? right[i] : linked + pointed > 0.5 || uses > 0) ? CERTAIN : -CERTAIN;
        });
      const shown = candidates.flatMap((entity, i) =>
        right[i] === undefined
          ? []
          : [{ evidence: evidence.get(entity)!, isRight: right[i], odds: Math.exp(scores[i]!) }],
      );
      const sum = (options: typeof shown): number => options.reduce((total, { odds }) => total + odds, 0);
      const known = (sum(shown.filter(({ isRight }) => isRight)) + Number(noneIsRight)) / (sum(shown) + 1);
      if (weight > 0 && shown.length > 0) learn({ decision, shared, options: shown, noneIsRight, weight, known });
      return scores;
    };
  }

  /** A candidate that is neither right nor wrong is left out of the lesson. */
  #answer(
    { decision, subject, candidates }: Question,
    featuresOf: (entity: Entity) => Features,
  ): {
    right: (boolean | undefined)[];
    noneIsRight: boolean;
    weight: number;
  } {
    if (decision === "certainty") return this.#judgePlaced(subject as Mention, candidates[0]!);
    const isUnmarked = (entity: Entity): boolean =>
      this.#labels.isPartial &&
      entity.isNamed &&
      !entity.isNarrator &&
      !this.#hasMarkedName(entity) &&
      decision === "namedJoin";
    const golds = candidates.map((entity) => (isUnmarked(entity) ? undefined : this.#tallyOf(entity).ranked()[0]?.[0]));
    const gold =
      subject instanceof Entity
        ? this.#tallyOf(subject).ranked()[0]?.[0]
        : "quote" in subject
          ? this.#partyOf(subject, decision)
          : this.#goldOf(subject);
    if (
      gold === undefined ||
      (subject instanceof Entity && subject.isNamed && this.#labels.isPartial && !this.#hasMarkedName(subject))
    ) {
      const weight = this.#labels.isPartial ? this.#unmarkedWeight(decision, subject) : 0;
      // The gold lists only some forms of a name, so an unmarked "Tom Hale" may well be its "Hale".
      const mayBeForm = ({ anyFamilyName, anyConflictingName }: Features): boolean =>
        !!anyFamilyName && !anyConflictingName;
      const isKnownWrong = (entity: Entity, i: number): boolean =>
        weight > 0 && golds[i] !== undefined && !mayBeForm(featuresOf(entity));
      return {
        right: candidates.map((entity, i) => (isKnownWrong(entity, i) ? false : undefined)),
        noneIsRight: true,
        weight,
      };
    }
    // Of a character's fragments, the largest is the answer.
    const [main] = candidates.filter((_, i) => golds[i] === gold).sort((a, b) => b.profile.size - a.profile.size);
    const isStranger = (entity: Entity): boolean =>
      !!main &&
      (entity.isNamed || !entity.isPerson || decision === "speaker" || decision === "addressee" || decision === "you");
    const right = candidates.map((entity, i) =>
      golds[i] === undefined
        ? isStranger(entity)
          ? false
          : undefined
        : golds[i] === gold
          ? entity === main || undefined
          : false,
    );
    // A marked character who is not on offer has mostly been missed, and is not new.
    const isMissed = this.#labels.isPartial && !main && decision !== "name" && !(subject instanceof Entity);
    return {
      right,
      noneIsRight: !main,
      weight: isMissed ? 0.5 : subject instanceof Entity ? importanceOf(subject) : 1,
    };
  }

  /** Whether a mention is of the gold entity that its entity's name or usual description is of. */
  #judgePlaced(mention: Mention, entity: Entity): { right: boolean[]; noneIsRight: boolean; weight: number } {
    const [gold, title] = [this.#goldOf(mention), entity.title(this.language)];
    const isTitle = title.kind === "noun" && title.name === mention.label;
    const meant =
      title.kind === "noun" ? this.#wordings.get(entity)?.get(title.name) : this.#tallyOf(entity).ranked()[0]?.[0];
    const isKnown = meant !== undefined && (gold !== undefined || (this.#labels.marksThings && !isTitle));
    return { right: [gold === meant], noneIsRight: gold !== meant, weight: Number(isKnown) };
  }

  #unmarkedWeight(decision: Decision, subject: Question["subject"]): number {
    if (subject instanceof Entity)
      return subject.isNamed ? importanceOf(subject) : subject.nouns.size > 0 ? UNMARKED.join : 0;
    if ("quote" in subject) return decision === "speaker" ? UNMARKED.speaker : 0;
    if (decision === "noun") return inQuote(subject.turn) ? UNMARKED.quotedNoun : UNMARKED.narratedNoun;
    return decision === "name" || decision === "you" ? UNMARKED[decision] : 0;
  }

  #partyOf(turn: Turn, decision: Decision): string | undefined {
    const votes = new Tally(4);
    const shows = (mention: Mention): boolean =>
      decision === "speaker"
        ? mention.pronoun === "i" || mention === turn.tag
        : mention !== turn.tag && (isAddress(mention, this.language) || isVocative(mention, this.language));
    for (const mention of [...turn.mentions, ...(turn.tag ? [turn.tag] : [])].filter(shows)) {
      const gold = this.#goldOf(mention);
      if (gold !== undefined) votes.add(gold);
    }
    return (decision === "speaker" ? this.#labels.speakers.get(turn.quote) : undefined) ?? votes.ranked()[0]?.[0];
  }

  #goldOf({ position }: Mention): string | undefined {
    return this.#labels.mentions.get(position) ?? this.#tags.get(position);
  }

  #hasMarkedName(entity: Entity): boolean {
    return (this.#tallyOf(entity).ranked()[0]?.[1] ?? 0) >= NAME_WEIGHT;
  }

  #tallyOf(entity: Entity): Tally {
    return this.#tallies.get(entity) ?? this.#tallies.set(entity, new Tally(8)).get(entity)!;
  }
}
