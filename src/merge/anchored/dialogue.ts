import type { Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import { addresseeOf, isAddress } from "./addressees.js";
import { recent, type Party, type Scene, type Spoken } from "./scene.js";
import { chooseSpeakers } from "./speakers.js";
import type { Turn } from "./turns.js";

/** Follows a document's conversations from window to window. */
export class Dialogue {
  #last: Spoken | undefined;

  /** Returns the speaker of each turn. `assign` puts each "I" and "you" into its entity, or into a new one. */
  resolve(turns: readonly Turn[], scene: Scene, assign: (mentions: Mention[], entity: Party) => Entity): Party[] {
    const path = chooseSpeakers(turns, this.#last, scene);
    path.forEach((spoken, i) => {
      const selves = turns[i]!.mentions.filter(({ pronoun }) => pronoun === "i");
      if (selves.length > 0) spoken.speaker = assign(selves, spoken.speaker);
    });
    path.forEach((spoken, i) => {
      const answer = path.slice(i + 1).find(({ speaker }) => speaker !== spoken.speaker);
      for (const mention of turns[i]!.mentions.filter((other) => isAddress(other, scene.language))) {
        spoken.addressee = assign([mention], addresseeOf(mention, turns[i]!, spoken, answer, scene));
      }
    });
    this.#last = recent(path.at(-1) ?? this.#last).reduceRight<Spoken | undefined>(remembered, undefined);
    return path.map(({ speaker }) => speaker);
  }
}

/** A copy without the turn's mentions, which would keep their window alive. */
function remembered(before: Spoken | undefined, spoken: Spoken): Spoken {
  const { quote, label, paragraph, sentences, start, end, closed } = spoken.turn;
  return { ...spoken, turn: { quote, label, paragraph, sentences, start, end, closed }, before, score: 0 };
}
