import type { CorefEvent, MentionEvent } from "../events.js";

/** UTF-16 indices into a sentence's text, and an entity. */
export type Mark = readonly [from: number, to: number, entity: number];
export type Tie = readonly [source: number, target: number, weight: number];

/** Events, cut down to what a page draws. */
export type Step =
  | readonly ["sentence", text: string, opensParagraph: 0 | 1, marks: readonly Mark[]]
  | readonly ["entity", id: number, name: string, isPerson: 0 | 1, isNamed: 0 | 1, aliases: readonly string[]]
  | readonly ["merge", from: number, into: number]
  | readonly ["section", title: string]
  | readonly ["edges", ties: readonly Tie[]];

/** Runs in Node for `--format html`, and in the browser for the live page. */
export class StepMaker {
  readonly #mentions: MentionEvent[] = [];
  #paragraph = -1;
  /** Keeps the ids of several documents apart. */
  #base = 0;
  #next = 0;

  id(entity: number): number {
    this.#next = Math.max(this.#next, this.#base + entity + 1);
    return this.#base + entity;
  }

  push(event: CorefEvent): Step[] {
    switch (event.type) {
      case "document":
        [this.#base, this.#paragraph] = [this.#next, -1];
        return this.#base > 0 ? [["section", event.doc]] : [];
      case "section":
        return [["section", event.title]];
      case "merge":
        return [["merge", this.id(event.from), this.id(event.into)]];
      case "entity": {
        const isNamed = event.kind === "name" || (event.final && event.narrator);
        if (event.final && !isNamed) return [];
        return [
          [
            "entity",
            this.id(event.entity),
            event.name,
            event.class === "person" ? 1 : 0,
            isNamed ? 1 : 0,
            event.final ? event.aliases : [],
          ],
        ];
      }
      case "mention":
        this.#mentions.push(event);
        return [];
      case "sentence": {
        const marks = this.#mentions.splice(0).map(({ start, text, entity }): Mark => {
          const { from } = event.tokens.find((token) => token.start === start)!;
          return [from, from + text.length, this.id(entity)];
        });
        const opens = event.paragraph !== this.#paragraph;
        this.#paragraph = event.paragraph;
        return [["sentence", event.text, opens ? 1 : 0, marks]];
      }
      default:
        return [];
    }
  }
}
