import type { Language } from "../../language/language.js";
import { fold } from "../../text/forms.js";
import type { Link, Mention, ScoredWindow } from "../mentions.js";
import { checkLinks } from "./agreement.js";
import { readAppositions } from "./appositions.js";
import { readBrackets } from "./brackets.js";
import { linkCoordinations } from "./coordinations.js";
import { Drafts, type Draft } from "./draft.js";
import { markFirms, mendHeading, mendNames } from "./names.js";
import { applyPersonPrior, preferLinks } from "./preferences.js";
import { Terms } from "./terms.js";

const SENTENCES_BEFORE = 3;

/**
 * Corrects the model by what the wording itself says: how far a name goes, which mentions are set beside each other as
 * one, and which links cannot hold. It must see a document's windows in order.
 */
export class Rereader {
  readonly #language: Language;
  readonly #terms = new Terms();
  /** The mentions that links can still reach, by position. */
  readonly #known = new Map<number, Draft>();
  readonly #moved = new Map<number, number>();
  /** The latest sentences that have mentions. */
  #before: Drafts[] = [];
  #horizon = 0;

  constructor(language: Language) {
    this.#language = language;
  }

  push(window: ScoredWindow): ScoredWindow {
    // LitBank and OntoNotes, which come as CoNLL-2012, keep appositions apart and have their own rules for spans.
    if (window.sentences[0]?.columns?.format === "conll") return window;
    const sentences = bySentence(window.mentions).map((mentions) => this.#read(mentions));
    linkCoordinations(this.#before.at(-1), sentences);
    const mentions = sentences.flatMap((drafts) => drafts.mentions);
    for (const mention of mentions) this.#known.set(mention.position, mention);
    for (const drafts of sentences) {
      for (const mention of drafts.mentions) this.#link(drafts, mention);
      this.#before = [...this.#before.slice(1 - SENTENCES_BEFORE), drafts];
    }
    for (const passage of window.passages) passage.links = this.#redirected(passage.links, Infinity);
    const repeated = window.repeated.filter(({ position }) => !this.#moved.has(position));

    this.#horizon = window.horizon;
    for (const kept of [this.#known, this.#moved])
      for (const position of kept.keys()) if (position < window.horizon) kept.delete(position);
    return { ...window, mentions, repeated };
  }

  #read(mentions: readonly Mention[]): Drafts {
    const drafts = new Drafts(mentions, this.#language, this.#moved);
    mendHeading(drafts);
    mendNames(drafts, (word) =>
      this.#known
        .values()
        .some((other) => other.kind === "name" && !other.isFirm && fold(other.label).split(" ").includes(word)),
    );
    this.#terms.apply(drafts, this.#horizon);
    markFirms(drafts, this.#terms.firms);
    for (const alias of readBrackets(drafts)) this.#terms.define(alias);
    readAppositions(drafts);
    for (const mention of drafts.mentions) if (mention.isFirm) this.#terms.addFirm(mention);
    return drafts;
  }

  #link(drafts: Drafts, mention: Draft): void {
    if (mention.sameAs === undefined) preferLinks(drafts, mention, { before: this.#before, known: this.#known });
    mention.links = this.#redirected(mention.links, mention.position);
    if (mention.sameAs === undefined) checkLinks(drafts, mention, this.#known);
    else mention.sameAs = mention.links[0]?.position;
    if (mention.kind !== "pronoun") return;
    applyPersonPrior(mention);
    const best = mention.links.find(({ score }) => score > 0.5);
    const antecedent = best && this.#known.get(best.position)!;
    mention.root = antecedent?.kind === "pronoun" ? antecedent.root : antecedent;
  }

  /** The links as they are now that some mentions have become part of others, or stand beside a name. */
  #redirected(links: readonly Link[], before: number): readonly Link[] {
    const isUntouched = ({ position }: Link): boolean =>
      position < before && this.#known.has(position) && !this.#known.get(position)!.beside;
    if (links.every(isUntouched)) return links;
    const scores = new Map<number, number>();
    for (const link of links) {
      let { position } = link;
      while (this.#moved.has(position)) position = this.#moved.get(position)!;
      const name = this.#known.get(position)?.beside?.position ?? Infinity;
      if (name < before && name > position) position = name;
      if (position < before && this.#known.has(position))
        scores.set(position, (scores.get(position) ?? 0) + link.score);
    }
    return [...scores].map(([position, score]) => ({ position, score })).sort((a, b) => b.score - a.score);
  }
}

function bySentence(mentions: readonly Mention[]): Mention[][] {
  const groups: Mention[][] = [];
  for (const mention of mentions) {
    if (groups.at(-1)?.[0]!.sentence === mention.sentence) groups.at(-1)!.push(mention);
    else groups.push([mention]);
  }
  return groups;
}
