import type { Mention } from "../../inference/mentions.js";
import type { Gender, Language } from "../../language/language.js";
import type { Entity } from "../entity.js";
import { isVocative, type Turn } from "./turns.js";

/** The turns that are remembered from earlier windows. */
export const HISTORY = 6;
/** Tokens of narration over which a conversation's order fades. */
export const FADE = 120;

/** Undefined is someone unknown. */
export type Party = Entity | undefined;

/** What the dialogue's reading can look up. */
export interface Scene {
  /** The entity of a placed mention, or the one that the model's links suggest for any other. */
  readonly ownerAt: (position: number) => Party;
  readonly mentionAt: (position: number) => Mention | undefined;
  readonly labelled: (label: string) => Entity;
  readonly genderOf: (entity: Entity) => Gender | undefined;
  readonly language: Language;
  /** False for corpus files that mark none. */
  readonly hasParagraphs: boolean;
}

/** A turn with its speaker, and the turns before it. */
export interface Spoken {
  readonly turn: Omit<Turn, "mentions" | "passages">;
  /** Whom it addresses by name. */
  readonly called: readonly Entity[];
  readonly before: Spoken | undefined;
  readonly score: number;
  speaker: Party;
  addressee?: Party;
}

export class Scores extends Map<Party, number> {
  add(party: Party, points: number): void {
    if (party) this.set(party, (this.get(party) ?? 0) + points);
  }
}

/** Latest first. */
export function recent(last: Spoken | undefined, count = HISTORY): Spoken[] {
  const list: Spoken[] = [];
  for (let spoken = last; spoken && list.length < count; spoken = spoken.before) list.push(spoken);
  return list;
}

export function isCall(mention: Mention, { language }: Scene): boolean {
  return mention.kind === "name" && isVocative(mention, language);
}

/** The people that some of a turn's mentions name, unless the speaker is giving their own name. */
export function peopleNamed(mentions: readonly Mention[], turn: Turn, scene: Scene): Set<Party> {
  const isOwnName = ({ links }: Mention): boolean =>
    links.some(
      ({ position, score }) => score > 0.5 && position >= turn.start && scene.mentionAt(position)?.pronoun === "i",
    );
  const names = mentions.filter((mention) => mention.kind === "name" && !isOwnName(mention));
  return new Set(names.map(({ position }) => scene.ownerAt(position)));
}
