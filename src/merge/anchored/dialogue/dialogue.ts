import type { Mention } from "../../../inference/mentions.js";
import { Entity } from "../../entity.js";
import { isDismissed } from "../constraints.js";
import { choiceOf, nearness, type Verdict } from "../decisions.js";
import { Odds } from "../odds.js";
import type { Roles } from "../roles.js";
import type { Scene } from "../scene.js";
import { SHORTLIST, SURE } from "../tuning.js";
import { weighAddressee } from "./addressees.js";
import { weighSpeaker, type Setting } from "./speakers.js";
import { isCall, neighbours, Speech } from "./speeches.js";
import { isAddress, isVocative, type Turn } from "./turns.js";

/** A turn with its parties. */
export interface Said {
  readonly turn: Turn;
  readonly speaker: Entity | undefined;
  readonly speakerOdds: Odds;
  addresseeOdds: Odds;
  addressee: Entity | undefined;
}

/** A name that was called out just before or after someone else spoke, and so may be that speaker's. */
export interface Answer {
  readonly called: Entity;
  readonly caller: Entity | undefined;
  readonly speaker: Entity;
  readonly weight: number;
  readonly speaksAfter: boolean;
}

/** How a mention stands to the turn that it is in, or beside, or after. */
export interface Talk {
  readonly speaker: Odds;
  readonly addressee: Odds;
  /** By the turn's nearest call. */
  readonly called: Odds;
  readonly isInside: boolean;
  readonly isAddress: boolean;
  readonly sharesParagraph: boolean;
  readonly nearness: number;
}

/** Follows a section's conversations from window to window. */
export class Dialogue {
  readonly #scene: Scene;
  readonly #roles: Roles;
  #speeches: Speech[] = [];
  /** The latest speech of the window before, which narration may go on from. */
  #carried: Speech | undefined;

  constructor(scene: Scene, roles: Roles) {
    this.#scene = scene;
    this.#roles = roles;
  }

  /** Finds each turn's parties, and places its "I" and the subject of its tag. */
  resolve(turns: readonly Turn[], mentions: readonly Mention[]): { said: Said[]; answers: Answer[] } {
    const scene = this.#scene;
    const speeches = (this.#speeches = this.#speeches.slice(-SHORTLIST));
    for (const speech of speeches) speech.refresh();
    this.#carried = speeches.at(-1);
    const known = speeches.length;
    const stage = turns[0] ? scene.registry.onStage(turns[0].start) : [];
    const runningOn = new Set<Turn>();
    const settings = turns.map((turn): Setting => {
      if (!turn.tag && speeches.at(-1)?.runsInto(turn)) runningOn.add(turn);
      if (!speeches.at(-1)?.goesOnWith(turn)) speeches.push(new Speech(turn.start));
      speeches.at(-1)!.add(turn, scene);
      return { turn, speeches, at: speeches.length - 1, mentions, stage };
    });

    const foreseen: Odds[] = [];
    const restOf = (i: number): Odds | undefined =>
      settings[i + 1]?.at === settings[i]!.at ? foreseen[i + 1] : undefined;
    for (let i = settings.length - 1; i > 0; i--) {
      const verdict = this.#statedSpeaker(turns[i]!) ?? weighSpeaker(settings[i]!, restOf(i), false, scene);
      foreseen[i] = speeches[settings[i]!.at]!.foreseen = verdict.odds;
    }
    const said = settings.map((setting, i) => {
      const { turn, at } = setting;
      const kept = runningOn.has(turn) ? keptSpeaker(speeches[at]!) : undefined;
      return this.#give(setting, this.#statedSpeaker(turn) ?? kept ?? weighSpeaker(setting, restOf(i), true, scene));
    });
    said.forEach((own, i) => {
      const label = own.turn.label === undefined ? undefined : own.turn.first.addressee;
      const verdict =
        label === undefined
          ? weighAddressee(settings[i]!, own.speakerOdds, scene)
          : stated(this.#roles.labelled(label));
      own.addressee = choiceOf(verdict);
      own.addresseeOdds = speeches[settings[i]!.at]!.addressee = verdict.odds;
    });
    return { said, answers: speeches.flatMap((_, at) => (at < known ? [] : this.#answersAt(at))) };
  }

  talkAround(mention: Mention, said: readonly Said[]): Talk {
    const { beliefs, language } = this.#scene;
    const { position, sentence } = mention;
    const at = said.findLastIndex(({ turn }) => turn.start <= position);
    const previous = at < 0 ? undefined : said[at];
    const inside = previous?.turn.mentions.includes(mention) ? previous : undefined;
    const beside = [previous, said[at + 1]].find(
      (own) => own?.turn.first.paragraph === sentence.paragraph && (sentence.paragraph > 0 || !sentence.columns),
    );
    const own = inside ?? beside ?? previous;
    const addresses = !!inside && isAddress(mention, language);
    const calls = addresses ? inside.turn.mentions.filter((other) => isCall(other, language)) : [];
    const distance = (other: Mention): number => Math.abs(other.position - position);
    return {
      speaker: new Odds().addAll(own?.speakerOdds ?? this.#carried?.speaker),
      addressee: new Odds().addAll(own?.addresseeOdds ?? this.#carried?.addressee),
      called: beliefs.of([calls.sort((a, b) => distance(a) - distance(b))[0]]),
      isInside: !!inside,
      isAddress: addresses,
      sharesParagraph: !!(inside ?? beside),
      nearness: nearness(position - (own?.turn.end ?? this.#carried?.end ?? -Infinity)),
    };
  }

  /** By the user's word, a label, or a tag whose subject is already placed, as a name is. */
  #statedSpeaker({ given, label, tag }: Turn): Verdict | undefined {
    const tagged = this.#scene.ownerOf(tag);
    const entity =
      this.#roles.character(given) ??
      (label === undefined ? undefined : this.#roles.labelled(label)) ??
      (tagged && !isDismissed(tagged) ? tagged : undefined);
    return entity && stated(entity);
  }

  #give({ turn, speeches, at }: Setting, verdict: Verdict): Said {
    const scene = this.#scene;
    const own = [turn.tag, ...turn.mentions.filter(({ pronoun }) => pronoun === "i")].filter(
      (mention): mention is Mention => !!mention && !scene.ownerOf(mention),
    );
    // A stranger who speaks is mostly introduced, so an untagged line goes to the likeliest of the known, unless all together are unlikely.
    const isKnown = !turn.tag && verdict.none < 0.5;
    let speaker = isKnown ? verdict.odds.best : choiceOf(verdict, turn.tag?.kind !== "noun");
    if (!speaker && own.length > 0) verdict.odds.add((speaker = new Entity()), verdict.none);
    speeches[at]!.speaker = verdict.odds;
    if (speaker) {
      for (const mention of own) scene.place(mention, speaker, verdict.odds, true);
      const dossier = scene.registry.of(speaker);
      dossier.spoke.add(turn.start);
      if (turn.tag && (turn.tag.kind !== "pronoun" || turn.tag.pronoun === "i")) dossier.tagged++;
      for (const mention of turn.mentions)
        if (isVocative(mention, scene.language)) dossier.calls.add(mention.label.toLowerCase());
    }
    return { turn, speaker, speakerOdds: verdict.odds, addressee: undefined, addresseeOdds: new Odds() };
  }

  /** Between a speech and the one before it. */
  #answersAt(at: number): Answer[] {
    const [{ speech: first, bond }] = neighbours(this.#speeches, at, -1);
    const second = this.#speeches[at]!;
    return [second, first].flatMap((spoken) => {
      const calling = spoken === second ? first : second;
      const [speaker, caller] = [spoken.speaker.best, calling.speaker.best];
      if (!speaker || speaker === caller) return [];
      const weight = bond * spoken.speaker.of(speaker);
      const named = calling.called.entities.filter((called) => calling.called.of(called) > 0.5);
      return named.map((called) => ({ called, caller, speaker, weight, speaksAfter: spoken === second }));
    });
  }
}

/** A quote that is never closed keeps its speaker from paragraph to paragraph, if it was surely theirs. */
function keptSpeaker({ speaker }: Speech): Verdict | undefined {
  return speaker.of(speaker.best) > SURE ? { odds: speaker, none: 1 - speaker.total } : undefined;
}

function stated(entity: Entity): Verdict {
  return { odds: Odds.certain(entity), none: 0 };
}
