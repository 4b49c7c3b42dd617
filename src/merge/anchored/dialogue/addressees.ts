import type { Entity } from "../../entity.js";
import { isDismissed } from "../constraints.js";
import { decide, logged, scaled, type Verdict } from "../decisions.js";
import { stemOf } from "../names/parse.js";
import { Odds } from "../odds.js";
import type { Scene } from "../scene.js";
import { SHORTLIST } from "../tuning.js";
import { actorsAround, type Setting } from "./speakers.js";
import { isCall, neighbours, otherParty } from "./speeches.js";
import { isAddress } from "./turns.js";

/** Whom a turn is said to, once the window's speakers are known. */
export function weighAddressee(setting: Setting, speaker: Odds, scene: Scene): Verdict {
  const { turn, speeches, at, stage } = setting;
  const { beliefs, language, registry } = scene;
  const speech = speeches[at]!;
  const [previous, second] = neighbours(speeches, at, -1);
  const [next, afterNext] = neighbours(speeches, at, 1);
  const { before, after, earlier } = actorsAround(setting);
  const addresses = turn.mentions.filter((mention) => isAddress(mention, language));
  const nouns = addresses.filter(({ kind }) => kind === "noun");
  const lastOwn = speeches.findLast((other, i) => i < at && other.speaker.best === speaker.best);
  const relation = nouns.map(({ word }) => language.relations.get(word)).find(Boolean);
  const own = {
    calledHere: beliefs.of(turn.mentions.filter((mention) => isCall(mention, language))),
    called: speech.called,
    youLinked: beliefs.of(addresses),
    firstYouLinked: beliefs.along(addresses[0]?.links ?? []),
    addressedInSpeech: speech.addressee,
    addressedBySpeaker: lastOwn?.addressee ?? new Odds(),
    spokeEarlier: otherParty(speeches, at, -1, speaker),
    speaksLater: otherParty(speeches, at, 1, speaker),
    inParagraph: beliefs.of([...before, ...after]),
    inEarlierNarration: beliefs.of(earlier),
  };
  const relatives = speaker.best ? registry.of(speaker.best).relativesBy(relation) : new Odds();
  const found = [...Object.values(own), relatives].flatMap((odds) => odds.top(SHORTLIST / 2));
  const candidates = [...new Set([...found, ...stage, scene.narrator])].filter(
    (entity): entity is Entity => entity?.fate === "known" && entity !== speaker.best && !isDismissed(entity),
  );
  const shared = {
    hasYou: addresses.length > nouns.length,
    hasNoun: nouns.length > 0,
    hasCall: speech.called.size > 0,
    bondBefore: previous.bond,
    bondAfter: next.bond,
    asks: speech.asks,
    sureOfSpeaker: speaker.of(speaker.best),
    labelled: turn.label !== undefined,
    length: scaled(turn.end - turn.start),
  };
  const evidenceFor = (entity: Entity): Record<string, number | boolean>[] => {
    const ownEvidence: Record<string, number> = {};
    for (const name in own) ownEvidence[name] = own[name as keyof typeof own].of(entity);
    const conversation = {
      logYouLinked: logged(own.youLinked.of(entity)),
      maySpeak: speaker.of(entity),
      isSpokenOf: speech.spokenOf.of(entity),
      wasSpokenOf: previous.speech.spokenOf.of(entity) * previous.bond,
      isRelative: relatives.best === entity,
      sameGender: speech.callGender * scene.genderOf(entity),
      wasCalledSo: scaled(
        Math.max(0, ...nouns.map(({ word }) => registry.of(entity).heads.count(stemOf(word, language)))),
      ),
      spokePrevious: previous.speech.speaker.of(entity) * previous.bond,
      spokeSecond: second.speech.speaker.of(entity) * second.bond,
      wasAddressed: previous.speech.addressee.of(entity) * previous.bond,
      speaksNext: next.speech.speaker.of(entity) * next.bond,
      speaksAfterNext: afterNext.speech.speaker.of(entity) * afterNext.bond,
      isCalledAfterNext: afterNext.speech.called.of(entity) * afterNext.bond,
    };
    return [ownEvidence, conversation, scene.standing(entity, turn.start)];
  };
  return decide(scene.judge, { decision: "addressee", subject: turn, candidates, shared: [shared], evidenceFor });
}
