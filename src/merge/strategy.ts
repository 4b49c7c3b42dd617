import type { Mention, ScoredWindow } from "../inference/mentions.js";
import type { Character } from "../cast.js";
import type { Sentence } from "../text/types.js";
import type { Entity } from "./entity.js";

export interface Placement {
  readonly window: ScoredWindow;
  /** The window's local entities, by the linker alone, in order of first mention. */
  readonly locals: () => Mention[][];
}

export interface Attribution {
  readonly speaker: Entity;
  /** The probability that the speaker is right. */
  readonly score: number;
  readonly addressee?: Entity | undefined;
}

/** Decides which of a window's local entities are known and which are new. One serves one document and its memory. */
export interface MergeStrategy {
  /** Puts every mention of the window into the memory. */
  place(placement: Placement): void | Promise<void>;
  /** The last chance to join entities. */
  finish?(): void | Promise<void>;
  /** An entity has left memory. */
  forget?(entity: Entity): void;
  /** Who speaks a quote of the latest window, for a strategy that knows better than the model's pointer. */
  attributionOf?(turn: number): Attribution | undefined;
  /** The probability that a mention of the latest window is in the right entity, for one that can improve on that of its links. */
  certaintyOf?(mention: Mention, chained: number): number;
  narratorOf?(sentence: Sentence): Entity | undefined;
  addCast?(characters: readonly Character[]): void;
}

/** Each row's best column, where that scores over zero and no other row has it as its best with a higher score. */
export function bestOnly<Column>(rows: readonly (readonly [Column, number])[][]): (Column | undefined)[] {
  const best = rows.map((row) =>
    row.reduce<readonly [Column, number] | undefined>((a, b) => (b[1] > (a?.[1] ?? 0) ? b : a), undefined),
  );
  return best.map((choice, i) => {
    const beaten = best.some(
      (other, j) =>
        choice && other && other[0] === choice[0] && (other[1] > choice[1] || (other[1] === choice[1] && j < i)),
    );
    return beaten ? undefined : choice?.[0];
  });
}
