import type { Mention } from "../../../inference/mentions.js";
import { inQuote } from "../../../text/types.js";
import { decide, earliness, logged, scaled } from "../decisions.js";
import type { Scene } from "../scene.js";
import { NARRATION_DOUBT } from "../tuning.js";

/**
 * The probability that a placed mention means what its entity is called. The decision that placed it is too hopeful, as
 * it takes the mentions before it on trust. `chained` is the probability of the links all the way back to a name.
 */
export function certaintyOf(mention: Mention, chained: number, scene: Scene): number {
  const { kind, pronoun, labels, sentence, position } = mention;
  const entity = scene.ownerOf(mention)!;
  const isLabelled = sentence.speaker !== undefined && pronoun === "i" && !inQuote(mention.turn);
  if (mention.given !== undefined || mention.sameAs !== undefined || isLabelled) return 1;
  const chance = scene.beliefs.of([mention]).of(entity);
  if (kind === "name" || entity.profile.size === 1) return chance * (1 - labels[0]!);
  const linked = scene.beliefs.along(mention.links).of(entity);
  const evidence = {
    chance,
    logDoubt: logged(Math.max(1 - chance, 0)),
    chained,
    logChainDoubt: logged(Math.max(1 - chained, 0)),
    linked,
    logLinkDoubt: logged(Math.max(1 - linked, 0)),
    noMention: labels[0]!,
    person: labels[1]!,
    isNoun: kind === "noun",
    isParty: pronoun === "i" || pronoun === "you",
    isPlural: pronoun === "we" || pronoun === "they",
    quoted: inQuote(mention.turn),
    early: earliness(position),
    isNamed: entity.isNamed,
    descriptions: entity.isNamed ? 0 : scaled(entity.nouns.size),
    mentions: scaled(entity.profile.size),
    anchoredBefore: scene.registry.of(entity).anchored.near(position),
  };
  const question = { subject: mention, candidates: [entity], shared: [], evidenceFor: () => [evidence] };
  const doubt = decide(scene.judge, { decision: "certainty", ...question }).none;
  const isNarratedPerson = (pronoun === "he" || pronoun === "she") && !inQuote(mention.turn);
  return (1 - doubt) / (1 - doubt + doubt * (isNarratedPerson ? NARRATION_DOUBT : 1));
}
