import type { Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import type { Turn } from "./dialogue/turns.js";
import { Odds } from "./odds.js";
import { FAR, FEW, NEGLIGIBLE, STRANGER_ODDS } from "./tuning.js";

export type Decision =
  "name" | "noun" | "pronoun" | "you" | "speaker" | "addressee" | "namedJoin" | "unnamedJoin" | "certainty";

/** Features by name, in parts so that none need be copied. */
export type Evidence = readonly Readonly<Record<string, number | boolean>>[];

/** Which of some entities is meant, if any? */
export interface Question {
  readonly decision: Decision;
  readonly subject: Mention | Turn | Entity;
  readonly candidates: readonly Entity[];
  /** What holds whichever candidate is meant. */
  readonly shared: Evidence;
  readonly evidenceFor: (candidate: Entity) => Evidence;
}

/** Each candidate's log odds against "none of them". */
export type Judge = (question: Question) => number[];

export interface Verdict {
  readonly odds: Odds;
  /** The probability that none of the candidates is meant. */
  readonly none: number;
}

/** One hidden layer. A feature's first weight goes straight to the score, and the others to the hidden units. */
export interface Network {
  readonly features: Readonly<Record<string, readonly number[]>>;
  readonly bias: readonly number[];
  readonly output: readonly number[];
}
export type Weights = Readonly<Record<Decision, Network>>;

export function fittedJudge(weights: Weights): Judge {
  const scorers = new Map(Object.entries(weights).map(([decision, network]) => [decision, scorerOf(network)]));
  return (question) => scorers.get(question.decision)!(question);
}

function scorerOf({ features, bias, output }: Network): Judge {
  const rows = new Map(Object.entries(features).map(([name, row]) => [name, Float64Array.from(row)]));
  const [base, sums] = [Float64Array.from(bias), Float64Array.from(bias)];
  const add = (evidence: Evidence, to: Float64Array): void => {
    for (const part of evidence) {
      for (const name in part) {
        const given = part[name]!;
        const value = given === true ? 1 : given === false ? 0 : given;
        const row = value === 0 ? undefined : rows.get(name);
        if (row) for (let i = 0; i < row.length; i++) to[i]! += value * row[i]!;
      }
    }
  };
  return ({ shared, candidates, evidenceFor }) => {
    base.set(bias);
    add(shared, base);
    return candidates.map((candidate) => {
      sums.set(base);
      add(evidenceFor(candidate), sums);
      let score = sums[0]!;
      for (let i = 0; i < output.length; i++) score += output[i]! * Math.max(sums[i + 1]!, 0);
      return score;
    });
  };
}

export function decide(judge: Judge, question: Question): Verdict {
  const scores = question.candidates.length > 0 ? judge(question) : [];
  const best = Math.max(...scores);
  const top = Math.max(0, best);
  const total = scores.reduce((sum, score) => sum + Math.exp(score - top), Math.exp(-top));
  const odds = new Odds();
  scores.forEach((score, i) => {
    const chance = Math.exp(score - top) / total;
    if (chance >= NEGLIGIBLE || score === best) odds.add(question.candidates[i], chance);
  });
  return { odds, none: Math.exp(-top) / total };
}

/** The likeliest entity, unless none is likelier. `isKnown` says that the words take their referent to be known. */
export function choiceOf({ odds, none }: Verdict, isKnown = false): Entity | undefined {
  const { best } = odds;
  const isEstablished =
    !!best && (best.isNamed || best.isNarrator) && best.profile.size > FEW && best.lastSeen > 2 * FAR;
  const isCharacter = isEstablished || best?.speakerLabel !== undefined;
  return odds.of(best) * (isKnown && isCharacter ? STRANGER_ODDS : 1) > none ? best : undefined;
}

const LOG_FAR = Math.log(1 + FAR);
const SCALED = Float64Array.from({ length: FAR }, (_, count) => Math.log(1 + count) / LOG_FAR);

/** A count as a feature, from 0 to 1. */
export function scaled(count: number): number {
  return count >= FAR ? 1 : (count | 0) === count ? SCALED[count]! : Math.log(1 + count) / LOG_FAR;
}

/** A distance in tokens as a feature: 1 for none, and 0 for a long one. */
export function nearness(distance: number): number {
  return 1 - scaled(Math.max(distance, 0));
}

/** As a feature: 1 at a document's start, and 0 once much of it lies beyond the reach of the model's links. */
export function earliness(position: number): number {
  return Math.max(1 - position / (2 * FAR), 0);
}

/** A probability's logarithm as a feature, from 0 to 1. */
export function logged(chance: number): number {
  return scaled(chance * FAR);
}
