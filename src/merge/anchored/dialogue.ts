import type { Mention } from "../../inference/mentions.js";
import { inQuote } from "../../text/types.js";
import type { Entity } from "../entity.js";
import { linkMass, novelty } from "../local.js";
import { TUNING } from "./tuning.js";
import { isVocative, type Turn } from "./turns.js";

const BEAM = 6;
/** The turns that are remembered from earlier windows. */
const HISTORY = 6;
/** Tokens of narration over which a conversation's order fades. */
const FADE = 120;

type Party = Entity | undefined;

/** A turn with its speaker, and the turns before it. */
interface Spoken {
  readonly turn: Pick<Turn, "quote" | "paragraph" | "sentences" | "start" | "end" | "closed">;
  readonly speaker: Party;
  /** Whom it addresses by name. */
  readonly called: readonly Entity[];
  readonly before: Spoken | undefined;
  readonly score: number;
  addressee?: Party;
}

export interface Scene {
  /** The entity of an earlier mention, or the one that the model's links suggest for this window's. */
  readonly ownerAt: (position: number) => Entity | undefined;
  readonly mentionAt: (position: number) => Mention | undefined;
  readonly labelled: (label: string) => Entity;
  /** False for corpus files that mark none. */
  readonly hasParagraphs: boolean;
}

/** Decides who speaks each turn, and to whom. */
export class Dialogue {
  #last: Spoken | undefined;

  /** The speaker of each turn, and through `assign`, the entity of each "I" and "you". */
  resolve(turns: readonly Turn[], scene: Scene, assign: (mentions: Mention[], entity: Party) => Entity): Party[] {
    const called = turns.map(({ mentions }) =>
      mentions.filter((m) => m.kind === "name" && isVocative(m)).flatMap((m) => scene.ownerAt(m.position) ?? []),
    );
    let beam = [this.#last];
    turns.forEach((turn, i) => {
      const next = turns[i + 1];
      const own = ownEvidence(
        turn,
        next && next.paragraph !== turn.paragraph && next.start - turn.end < FADE / 3 ? called[i + 1]! : [],
        scene,
      );
      beam = beam
        .flatMap((before) => extend(before, turn, called[i]!, own, scene))
        .sort((a, b) => b.score - a.score)
        .slice(0, BEAM);
    });
    const path = recent(beam[0], turns.length).reverse();

    const speakers = path.map((spoken, i) => {
      const selves = turns[i]!.mentions.filter(({ pronoun }) => pronoun === "i");
      const continued = spoken.before?.turn.quote === spoken.turn.quote ? spoken.before.speaker?.current : undefined;
      return selves.length > 0 ? assign(selves, spoken.speaker ?? continued) : spoken.speaker;
    });
    path.forEach((spoken, i) => {
      const answer = path.slice(i + 1).find(({ speaker }) => speaker !== spoken.speaker);
      for (const mention of turns[i]!.mentions.filter(isAddress)) {
        const inherited = Object.assign(spoken, { speaker: speakers[i] });
        spoken.addressee = assign([mention], addresseeOf(mention, turns[i]!, inherited, answer, scene));
      }
      Object.assign(spoken, { speaker: speakers[i] });
    });
    this.#last = recent(beam[0], HISTORY).reduceRight<Spoken | undefined>(
      (before, { turn: { quote, paragraph, sentences, start, end, closed }, ...rest }) => ({
        ...rest,
        turn: { quote, paragraph, sentences, start, end, closed },
        before,
        score: 0,
      }),
      undefined,
    );
    return speakers;
  }
}

/** "You", or a noun such as "sir" that stands for it. */
export function isAddress(mention: Mention): boolean {
  return mention.pronoun === "you" || (mention.kind === "noun" && isVocative(mention));
}

/** Latest first. */
function recent(last: Spoken | undefined, count: number): Spoken[] {
  const list: Spoken[] = [];
  for (let spoken = last; spoken && list.length < count; spoken = spoken.before) list.push(spoken);
  return list;
}

class Scores extends Map<Party, number> {
  add(party: Party, points: number): void {
    if (party) this.set(party, (this.get(party) ?? 0) + points);
  }
}

/** What speaks for each speaker of a turn, whoever spoke before. */
function ownEvidence(turn: Turn, answeredAs: readonly Entity[], scene: Scene): Scores {
  const weights = TUNING.speaker;
  const scores = new Scores([[undefined, weights.nobody]]);
  if (turn.label !== undefined) return new Scores([[scene.labelled(turn.label), 0]]);
  for (const passage of turn.passages) {
    for (const { position, score } of passage.links) {
      const mention = scene.mentionAt(position);
      const near =
        mention &&
        Math.max(turn.sentences.first - mention.sentence.index, mention.sentence.index - turn.sentences.last) <= 1;
      const isTag =
        mention &&
        !inQuote(mention.turn) &&
        (scene.hasParagraphs ? mention.sentence.paragraph === turn.paragraph : near);
      scores.add(scene.ownerAt(position), (score * (isTag ? weights.tag : weights.pointer)) / turn.passages.length);
    }
  }
  const selves = turn.mentions.filter(({ pronoun }) => pronoun === "i");
  const outside = (position: number): Party => (position < turn.start ? scene.ownerAt(position) : undefined);
  const masses = linkMass(selves, outside);
  const total = [...masses.values()].reduce((sum, mass) => sum + mass, selves[0] ? novelty(selves[0]) : 0);
  for (const [entity, mass] of masses) scores.add(entity, (weights.links * mass) / total);
  if (selves[0]) scores.add(scene.ownerAt(selves[0].position), (weights.links * novelty(selves[0])) / (total || 1));
  for (const entity of new Set(answeredAs)) scores.add(entity, weights.isAnswered);
  for (const entity of spokenOf(turn, scene, true)) scores.add(entity, weights.spokenOf);
  return scores;
}

/** The people that a turn names. */
function spokenOf({ mentions }: Turn, scene: Scene, withVocatives: boolean): Set<Party> {
  const named = mentions.filter((mention) => mention.kind === "name" && (withVocatives || !isVocative(mention)));
  const isOwnName = ({ links }: Mention): boolean =>
    links.some(
      ({ position, score }) =>
        score > 0.5 && scene.mentionAt(position)?.pronoun === "i" && position >= mentions[0]!.position,
    );
  return new Set(named.filter((mention) => !isOwnName(mention)).map(({ position }) => scene.ownerAt(position)));
}

/** Each way to go on from one reading of the turns before. */
function extend(
  before: Spoken | undefined,
  turn: Turn,
  called: readonly Entity[],
  own: Scores,
  scene: Scene,
): Spoken[] {
  const weights = TUNING.speaker;
  const scores = new Scores(own);
  if (before && turn.label === undefined) {
    const [previous, gap] = [before.speaker?.current, turn.start - before.turn.end - 1];
    const closeness = Math.exp(-gap / FADE);
    const history = recent(before, HISTORY);
    const together = scene.hasParagraphs
      ? turn.paragraph === before.turn.paragraph
      : gap > 0 && turn.sentences.first === before.turn.sentences.last;
    if (turn.quote === before.turn.quote || (!before.turn.closed && gap === 0)) scores.add(previous, weights.runsOn);
    else if (together && gap > 0) scores.add(previous, weights.sameParagraph * closeness);
    else if (scene.hasParagraphs || gap === 0) {
      const adjacent = turn.paragraph - before.turn.paragraph <= 1;
      scores.add(previous, adjacent ? weights.repeats * closeness : 0);
      scores.add(
        history.find(({ speaker }) => speaker !== before.speaker)?.speaker?.current,
        weights.alternates * closeness,
      );
      const lastCalled = history
        .filter((spoken) => spoken.turn.paragraph === before.turn.paragraph && spoken.speaker === before.speaker)
        .flatMap((spoken) => spoken.called);
      scores.add(lastCalled[0]?.current, weights.wasAddressed * closeness);
    }
    for (const speaker of new Set(history.map((spoken) => spoken.speaker?.current)))
      scores.add(speaker, weights.spokeLately * closeness);
  }
  return [...scores].map(([speaker, points]) => ({
    turn,
    speaker,
    called,
    before,
    score: (before?.score ?? 0) + points + (speaker?.isNamed ? weights.named : 0),
  }));
}

function addresseeOf(mention: Mention, turn: Turn, spoken: Spoken, answer: Spoken | undefined, scene: Scene): Party {
  const weights = TUNING.addressee;
  const scores = new Scores([[undefined, weights.nobody * novelty(mention)]]);
  for (const [entity, mass] of linkMass([mention], scene.ownerAt)) scores.add(entity, weights.links * mass);
  scores.add(scene.ownerAt(mention.position), (weights.links * novelty(mention)) / 2);

  const distance = ({ position }: Mention): number => Math.abs(position - mention.position);
  const [vocative] = turn.mentions
    .filter((other) => other.kind === "name" && isVocative(other))
    .sort((a, b) => distance(a) - distance(b));
  if (vocative) scores.add(scene.ownerAt(vocative.position), weights.vocative);
  const history = recent(spoken.before, HISTORY);
  const other = history.findIndex(({ speaker }) => speaker?.current !== spoken.speaker);
  const near = (from: Spoken, to: Spoken): number => Math.exp(-(to.turn.start - from.turn.end) / FADE / 2);
  if (other >= 0)
    scores.add(
      history[other]!.speaker?.current,
      weights.spokeBefore * near(history[other]!, history[other - 1] ?? spoken),
    );
  if (answer) scores.add(answer.speaker, weights.speaksNext * near(spoken, answer));
  const earlier = history.find(
    ({ speaker, addressee, called }) => speaker?.current === spoken.speaker && (addressee ?? called[0]),
  );
  if (earlier)
    scores.add((earlier.called[0] ?? earlier.addressee)?.current, weights.addressedBefore * near(earlier, spoken));
  for (const entity of spokenOf(turn, scene, false)) scores.add(entity, weights.spokenOf);
  if (spoken.speaker) scores.delete(spoken.speaker);
  return [...scores].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}
