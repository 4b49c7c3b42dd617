import type { Mention } from "../../inference/mentions.js";
import { inQuote } from "../../text/types.js";
import type { Entity } from "../entity.js";
import { linkMass, novelty } from "../local.js";
import { FADE, isCall, peopleNamed, recent, Scores, type Scene, type Spoken } from "./scene.js";
import { TUNING } from "./tuning.js";
import type { Turn } from "./turns.js";

const BEAM = 6;

/** The likeliest speakers of a window's turns, by a beam search that goes on from `last`. */
export function chooseSpeakers(turns: readonly Turn[], last: Spoken | undefined, scene: Scene): Spoken[] {
  const called = turns.map(({ mentions }) =>
    mentions.filter((mention) => isCall(mention, scene)).flatMap(({ position }) => scene.ownerAt(position) ?? []),
  );
  let beam = [last];
  turns.forEach((turn, i) => {
    const next = turns[i + 1];
    const isAnswered = next && next.paragraph !== turn.paragraph && next.start - turn.end < FADE / 3;
    const own = ownEvidence(turn, isAnswered ? called[i + 1]! : [], scene);
    const readings = beam.flatMap((before) =>
      [...withContext(own, before, turn, scene)].map(([speaker, points]): Spoken => {
        const score = (before?.score ?? 0) + points + (speaker?.isNamed ? TUNING.speaker.named : 0);
        return { turn, speaker, called: called[i]!, before, score };
      }),
    );
    beam = readings.sort((a, b) => b.score - a.score).slice(0, BEAM);
  });
  return recent(beam[0], turns.length).reverse();
}

/** What speaks for each speaker of a turn, whoever spoke before. */
function ownEvidence(turn: Turn, answeredAs: readonly Entity[], scene: Scene): Scores {
  if (turn.label !== undefined) return new Scores([[scene.labelled(turn.label), 0]]);
  const weights = TUNING.speaker;
  const scores = new Scores([[undefined, weights.nobody]]);
  for (const { position, score } of turn.passages.flatMap(({ links }) => links)) {
    const weight = isTag(scene.mentionAt(position), turn, scene) ? weights.tag : weights.pointer;
    scores.add(scene.ownerAt(position), (score * weight) / turn.passages.length);
  }

  const selves = turn.mentions.filter(({ pronoun }) => pronoun === "i");
  if (selves[0]) {
    const masses = linkMass(selves, (position) => (position < turn.start ? scene.ownerAt(position) : undefined));
    const total = [...masses.values()].reduce((sum, mass) => sum + mass, novelty(selves[0])) || 1;
    for (const [entity, mass] of masses) scores.add(entity, (weights.links * mass) / total);
    scores.add(scene.ownerAt(selves[0].position), (weights.links * novelty(selves[0])) / total);
  }
  for (const entity of new Set(answeredAs)) scores.add(entity, weights.isAnswered);
  for (const entity of peopleNamed(turn.mentions, turn, scene)) scores.add(entity, weights.spokenOf);
  return scores;
}

/** Whether a mention is in the narration that goes with a turn. The model's pointer does not see paragraphs. */
function isTag(mention: Mention | undefined, { paragraph, sentences }: Turn, scene: Scene): boolean {
  if (!mention || inQuote(mention.turn)) return false;
  const { index, tokens } = mention.sentence;
  const introduces = index === sentences.first - 1 && /^[:,—]$/.test(tokens.at(-1)!.form);
  if (introduces) return true;
  return scene.hasParagraphs
    ? mention.sentence.paragraph === paragraph
    : index >= sentences.first - 1 && index <= sentences.last + 1;
}

/** Adds what speaks for each speaker, given one reading of the turns before. */
function withContext(own: Scores, before: Spoken | undefined, turn: Turn, scene: Scene): Scores {
  if (!before || turn.label !== undefined) return own;
  const weights = TUNING.speaker;
  const scores = new Scores(own);
  const previous = before.speaker?.current;
  const gap = turn.start - before.turn.end - 1;
  const closeness = Math.exp(-gap / FADE);
  const history = recent(before);
  const together = scene.hasParagraphs
    ? turn.paragraph === before.turn.paragraph
    : turn.sentences.first === before.turn.sentences.last;

  if (turn.quote === before.turn.quote || (!before.turn.closed && gap === 0)) scores.add(previous, weights.runsOn);
  else if (together && gap > 0) scores.add(previous, weights.sameParagraph * closeness);
  else if (scene.hasParagraphs || gap === 0) {
    const other = history.find(({ speaker }) => speaker !== before.speaker)?.speaker;
    const lastSpeech = history.filter(
      (spoken) => spoken.turn.paragraph === before.turn.paragraph && spoken.speaker === before.speaker,
    );
    scores.add(previous, turn.paragraph - before.turn.paragraph <= 1 ? weights.repeats * closeness : 0);
    scores.add(other?.current, weights.alternates * closeness);
    scores.add(lastSpeech.flatMap(({ called }) => called)[0]?.current, weights.wasAddressed * closeness);
  }
  for (const speaker of new Set(history.map((spoken) => spoken.speaker?.current)))
    scores.add(speaker, weights.spokeLately * closeness);
  return scores;
}
