import type { Character } from "../../cast.js";
import type { Mention, ScoredWindow } from "../../inference/mentions.js";
import { inQuote, type Sentence } from "../../text/types.js";
import type { Entity } from "../entity.js";
import type { EntityMemory } from "../memory.js";
import type { Attribution, MergeStrategy, Placement } from "../strategy.js";
import { Assigner } from "./assign/assigner.js";
import { certaintyOf } from "./assign/certainty.js";
import type { Judge } from "./decisions.js";
import { Dialogue, type Said } from "./dialogue/dialogue.js";
import { turnsOf } from "./dialogue/turns.js";
import { UnmarkedSpeech } from "./dialogue/unmarked.js";
import { Joiner } from "./join/joiner.js";
import { Narrators } from "./narrators.js";
import { Roles } from "./roles.js";
import { Scene } from "./scene.js";

/** Names anchor identity, the dialogue is worked out around them, and the other mentions follow from both. */
export class AnchoredMerge implements MergeStrategy {
  readonly #scene: Scene;
  readonly #roles: Roles;
  readonly #narrators: Narrators;
  readonly #joiner: Joiner;
  readonly #unmarked: UnmarkedSpeech;
  #dialogue: Dialogue;
  /** Of the latest window. */
  #said: Said[] = [];
  #narrating = new Map<Sentence, Entity | undefined>();
  #horizon = 0;

  constructor(memory: EntityMemory, judge: Judge) {
    this.#scene = new Scene(memory, judge);
    this.#roles = new Roles(this.#scene);
    this.#narrators = new Narrators(this.#scene, this.#roles);
    this.#joiner = new Joiner(this.#scene);
    this.#unmarked = new UnmarkedSpeech(memory.language);
    this.#dialogue = new Dialogue(this.#scene, this.#roles);
  }

  place({ window }: Placement): void {
    this.#scene.beliefs.forgetBefore(this.#horizon);
    [this.#said, this.#narrating, this.#horizon] = [[], new Map(), window.horizon];
    for (const part of cutBefore(window, (sentence) => this.#narrators.opens(sentence))) {
      if (this.#narrators.opens(part.sentences[0]!)) {
        // A conversation may go on in the next chapter, but another narrator's is another one.
        if (this.#scene.narrator) this.#dialogue = new Dialogue(this.#scene, this.#roles);
        this.#narrators.open(part.sentences[0]!);
      }
      this.#read(part);
    }
  }

  #read(scored: ScoredWindow): void {
    const scene = this.#scene;
    const { window, turns: unmarked } = this.#unmarked.read(scored);
    const { mentions, sentences } = window;
    const turns = [...turnsOf(window, scene.language), ...unmarked].sort((a, b) => a.start - b.start);
    const tags = new Set(turns.map(({ tag }) => tag));
    const spoken = new Set(turns.flatMap((turn) => turn.mentions));

    for (const { speaker, addressee } of sentences)
      for (const label of [speaker, addressee]) if (label !== undefined) this.#roles.labelled(label);
    for (const mention of mentions) this.#roles.placeStated(mention);
    const assigner = new Assigner(scene, mentions);
    assigner.sweep((mention) => mention.kind === "name" && assigner.settle(mention));
    assigner.sweep((mention) => {
      if (spoken.has(mention) || inQuote(mention.turn)) return;
      if (mention.pronoun === "i") this.#narrators.place(mention, tags.has(mention));
      if (scene.ownerOf(mention)) return;
      if (tags.has(mention) || (turns.length > 0 && mention.kind === "pronoun"))
        assigner.draft(mention, tags.has(mention));
      else assigner.settle(mention, mention.kind === "pronoun" ? this.#dialogue.talkAround(mention, []) : undefined);
    });
    const { said, answers } = this.#dialogue.resolve(turns, mentions);
    assigner.sweep((mention) => assigner.settle(mention, this.#dialogue.talkAround(mention, said)));

    for (const mention of mentions) this.#equate(mention);
    for (const sentence of sentences) this.#narrating.set(sentence, scene.narrator);
    this.#said.push(...said);
    this.#roles.nameSpeakers(said, answers);
    this.#narrators.review(mentions, said, answers);
    this.#joiner.review(mentions, said, answers);
  }

  /** Two mentions that the wording makes one are one entity, unless they are two people who are each known. */
  #equate(mention: Mention): void {
    const scene = this.#scene;
    const [own, other] = [scene.ownerOf(mention)!, scene.memory.ownerAt(mention.sameAs ?? -1)];
    const isKnown = (entity: Entity): boolean => !!entity.character || (entity.isPerson && entity.profile.size > 1);
    if (other && !(isKnown(own) && isKnown(other))) scene.unite(own, other);
  }

  finish(): void {
    this.#narrators.finish();
    this.#joiner.finish();
  }

  certaintyOf(mention: Mention, chained: number): number {
    return certaintyOf(mention, chained, this.#scene);
  }

  attributionOf(quote: number): Attribution | undefined {
    const said = this.#said.findLast(({ turn }) => turn.quote === quote);
    const speaker = said?.speaker?.current;
    return speaker && { speaker, score: said!.speakerOdds.of(said!.speaker), addressee: said!.addressee };
  }

  narratorOf(sentence: Sentence): Entity | undefined {
    return this.#narrating.get(sentence)?.current;
  }

  addCast(characters: readonly Character[]): void {
    this.#roles.addCast(characters);
  }

  forget(entity: Entity): void {
    this.#scene.registry.forget(entity);
    this.#scene.ledger.forget(entity);
    this.#roles.forget(entity);
  }
}

function cutBefore(window: ScoredWindow, opens: (sentence: Sentence) => boolean): ScoredWindow[] {
  const parts: Sentence[][] = [];
  for (const sentence of window.sentences)
    if (parts.length > 0 && !opens(sentence)) parts.at(-1)!.push(sentence);
    else parts.push([sentence]);
  if (parts.length === 1) return [window];
  return parts.map((sentences) => ({
    ...window,
    sentences,
    mentions: window.mentions.filter(({ sentence }) => sentences.includes(sentence)),
  }));
}
