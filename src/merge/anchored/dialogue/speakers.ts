import type { Mention } from "../../../inference/mentions.js";
import { inQuote } from "../../../text/types.js";
import type { Entity } from "../../entity.js";
import { genderShownBy } from "../../profile.js";
import { wordingRank } from "../assign/evidence.js";
import { isDismissed, mayMean } from "../constraints.js";
import { decide, earliness, logged, scaled, type Verdict } from "../decisions.js";
import { Odds } from "../odds.js";
import type { Scene } from "../scene.js";
import { SHORTLIST } from "../tuning.js";
import { neighbours, otherParty, type Speech } from "./speeches.js";
import { isPossessor, isVocative, type Turn } from "./turns.js";

/** A turn in its conversation. */
export interface Setting {
  readonly turn: Turn;
  readonly speeches: readonly Speech[];
  /** The index of the turn's speech. */
  readonly at: number;
  /** The window's mentions. */
  readonly mentions: readonly Mention[];
  readonly stage: readonly Entity[];
}

/** The people in the narration around a turn. */
export function actorsAround({
  turn,
  mentions,
  speeches,
  at,
}: Setting): Record<"before" | "after" | "earlier", Mention[]> {
  const { first, last, start, end } = turn;
  const people = mentions.filter(
    (m) => !inQuote(m.turn) && m.labels[1]! > 0.5 && m.position > (speeches[at - 1]?.end ?? -1),
  );
  const hasParagraphs = first.paragraph > 0 || !first.columns;
  const isBeside = ({ sentence }: Mention): boolean =>
    hasParagraphs
      ? sentence.paragraph === first.paragraph
      : sentence.index >= first.index - 1 && sentence.index <= last.index;
  return {
    before: people.filter((mention) => mention.position < start && isBeside(mention)),
    after: people.filter((mention) => mention.position > end && isBeside(mention)),
    earlier: people.filter((mention) => mention.position < start && !isBeside(mention)),
  };
}

/**
 * Who speaks a turn. It is asked twice: first from the window's end backwards, knowing only the turns that follow, and
 * then forwards, with those answers and all that went before. `rest` is the first answer for the speech's next turn.
 */
export function weighSpeaker(setting: Setting, rest: Odds | undefined, isFinal: boolean, scene: Scene): Verdict {
  const { turn, speeches, at, mentions, stage } = setting;
  const { beliefs, language, registry } = scene;
  const speech = speeches[at]!;
  const [previous, second, third, fourth] = neighbours(speeches, at, -1);
  const [next, afterNext, thirdNext] = neighbours(speeches, at, 1);
  const spoken = (from: Speech): Odds => (isFinal ? from.speaker : new Odds());
  const partner = isFinal ? otherParty(speeches, at - 1, -1, previous.speech.speaker) : new Odds();

  const { before, after, earlier } = actorsAround(setting);
  const subjectOf = (
    some: Mention[],
    { sentence } = some.at(-1) ?? turn.mentions[0] ?? { sentence: turn.first },
  ): Odds => beliefs.of([some.find((m) => m.sentence === sentence && !isPossessor(m, mentions)) ?? some.at(-1)]);
  const pointedAt = (some: readonly Mention[]): Odds =>
    beliefs.along(turn.pointer.filter(({ position }) => some.some((mention) => mention.position === position)));
  const selves = turn.mentions.filter(({ pronoun }) => pronoun === "i");
  const calls = turn.mentions.filter((mention) => isVocative(mention, language));
  const own = {
    tag: beliefs.of([turn.tag]),
    pointed: beliefs.along(turn.pointer),
    pointedInParagraph: pointedAt([...before, ...after]),
    pointedEarlier: pointedAt(earlier),
    pointedInside: pointedAt(turn.mentions),
    actsBefore: subjectOf(before),
    opensParagraph: beliefs.of([before[0]]),
    actsAfter: beliefs.of([after[0]]),
    inParagraph: beliefs.of([...before, ...after]),
    actedEarlier: subjectOf(earlier),
    inEarlierNarration: beliefs.of(earlier),
    selfLinked: beliefs.along(selves[0]?.links ?? []),
    beganSpeech: spoken(speech),
    endsSpeech: rest ?? new Odds(),
  };
  const found = [...Object.values(own), partner, previous.speech.called, next.speech.called, afterNext.speech.foreseen];
  const recent = [previous, second, third, fourth].map((other) => other.speech.speaker.best);
  const noun = turn.tag?.kind === "noun" ? turn.tag : undefined;
  const described = noun ? registry.byNoun(noun.word).filter((entity) => wordingRank(noun, entity) >= 0) : [];
  const candidates = [
    ...new Set([
      ...found.flatMap((odds) => odds.top(SHORTLIST / 2)),
      ...recent,
      ...described,
      ...stage,
      scene.narrator,
    ]),
  ].filter(
    (entity): entity is Entity =>
      entity?.fate === "known" && !isDismissed(entity) && (!turn.tag || mayMean(turn.tag, entity, scene)),
  );
  const shared = {
    isFinal,
    hasTag: !!turn.tag,
    tagIsNoun: !!noun,
    tagIsKnown: described.length > 0,
    early: earliness(turn.start),
    tagIsNew: turn.tag ? 1 - own.tag.total : 0,
    hasActorBefore: before.length > 0,
    hasActorAfter: after.length > 0,
    hasSelf: selves.length > 0,
    length: scaled(turn.end - turn.start),
    continues: speech.start < turn.start,
    isContinued: !!rest,
    bondBefore: previous.bond,
    bondAfter: next.bond,
    followsAtOnce: previous.speech.end === turn.start - 1,
    followsQuestion: previous.speech.asks,
    inLabelledSpeech: turn.first.speaker !== undefined,
    noParagraphs: turn.first.paragraph === 0 && !!turn.first.columns,
  };
  const evidenceFor = (entity: Entity): Record<string, number | boolean>[] => {
    const gender = scene.genderOf(entity);
    const habit = Math.max(0, ...calls.map(({ label }) => registry.of(entity).calls.count(label.toLowerCase())));
    const ownEvidence: Record<string, number> = {};
    for (const name in own) ownEvidence[name] = own[name as keyof typeof own].of(entity);
    const conversation = {
      logTag: logged(own.tag.of(entity)),
      logPointed: logged(own.pointed.of(entity)),
      hasTagsWording: described.includes(entity),
      actsInUntagged: turn.tag ? 0 : own.actsBefore.of(entity),
      tagGender: turn.tag ? genderShownBy(turn.tag, language) * gender : 0,
      isCalled: speech.called.of(entity),
      isYou: speech.yous.of(entity),
      isSpokenOf: speech.spokenOf.of(entity),
      callsSo: scaled(habit),
      callsSoShare: habit / (registry.of(entity).spoke.count + 1),
      neverCallsSo: calls.length > 0 && habit === 0 ? scaled(registry.of(entity).spoke.count) : 0,
      spokePrevious: spoken(previous.speech).of(entity),
      spokePreviousClosely: spoken(previous.speech).of(entity) * previous.bond,
      spokeSecond: spoken(second.speech).of(entity),
      spokeSecondClosely: spoken(second.speech).of(entity) * second.bond,
      spokeThird: spoken(third.speech).of(entity) * third.bond,
      spokeFourth: spoken(fourth.speech).of(entity) * fourth.bond,
      isPartner: partner.of(entity),
      wasAddressed: isFinal ? previous.speech.addressee.of(entity) : 0,
      wasCalled: previous.speech.called.of(entity) * previous.bond,
      wasCalledSecond: second.speech.called.of(entity) * second.bond,
      wasCalledThird: third.speech.called.of(entity) * third.bond,
      wasYou: previous.speech.yous.of(entity) * previous.bond,
      wasSpokenOf: previous.speech.spokenOf.of(entity) * previous.bond,
      wasSpokenOfSecond: second.speech.spokenOf.of(entity) * second.bond,
      wasCalledByGender: previous.speech.callGender * gender * previous.bond,
      speaksNext: next.speech.foreseen.of(entity) * next.bond,
      speaksAfterNext: afterNext.speech.foreseen.of(entity) * afterNext.bond,
      speaksThirdNext: thirdNext.speech.foreseen.of(entity) * thirdNext.bond,
      isCalledNext: next.speech.called.of(entity) * next.bond,
      isCalledAfterNext: afterNext.speech.called.of(entity) * afterNext.bond,
      isYouNext: next.speech.yous.of(entity) * next.bond,
      isSpokenOfNext: next.speech.spokenOf.of(entity) * next.bond,
      isCalledNextByGender: next.speech.callGender * gender * next.bond,
    };
    return [ownEvidence, conversation, scene.standing(entity, turn.start)];
  };
  return decide(scene.judge, { decision: "speaker", subject: turn, candidates, shared: [shared], evidenceFor });
}
