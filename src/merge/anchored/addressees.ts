import type { Mention } from "../../inference/mentions.js";
import type { Language } from "../../language/language.js";
import { linkMass, novelty } from "../local.js";
import { FADE, isCall, peopleNamed, recent, Scores, type Party, type Scene, type Spoken } from "./scene.js";
import { TUNING } from "./tuning.js";
import { isVocative, type Turn } from "./turns.js";

/** "You", or a noun such as "sir" that stands for it. */
export function isAddress(mention: Mention, language: Language): boolean {
  return mention.pronoun === "you" || (mention.kind === "noun" && isVocative(mention, language));
}

/** Whom such a mention means. `answer` is the next turn of someone else. */
export function addresseeOf(
  mention: Mention,
  turn: Turn,
  spoken: Spoken,
  answer: Spoken | undefined,
  scene: Scene,
): Party {
  const weights = TUNING.addressee;
  const scores = new Scores([[undefined, weights.nobody * novelty(mention)]]);
  for (const [entity, mass] of linkMass([mention], scene.ownerAt)) scores.add(entity, weights.links * mass);
  scores.add(scene.ownerAt(mention.position), (weights.links * novelty(mention)) / 2);

  const distance = ({ position }: Mention): number => Math.abs(position - mention.position);
  const [call] = turn.mentions.filter((other) => isCall(other, scene)).sort((a, b) => distance(a) - distance(b));
  if (call) scores.add(scene.ownerAt(call.position), weights.vocative);
  for (const entity of peopleNamed(
    turn.mentions.filter((other) => !isCall(other, scene)),
    turn,
    scene,
  ))
    scores.add(entity, weights.spokenOf);

  const history = recent(spoken.before);
  const near = (from: Spoken, to: Spoken): number => Math.exp(-(to.turn.start - from.turn.end) / FADE / 2);
  const other = history.findIndex(({ speaker }) => speaker?.current !== spoken.speaker);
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

  // "Madam" is not said to a man.
  const calls = mention.kind === "noun" ? [mention] : turn.mentions.filter((other) => isAddress(other, scene.language));
  const gender = calls.map(({ word }) => scene.language.genderedNouns.get(word)).find(Boolean);
  for (const party of scores.keys())
    if (gender && party && (scene.genderOf(party) ?? gender) !== gender) scores.delete(party);

  if (spoken.speaker) scores.delete(spoken.speaker);
  return [...scores].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}
