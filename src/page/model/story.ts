import { namesSection, sectionsNarratedBy, type Character } from "../../cast.js";
import type { EntityClass, Pronouns } from "../../events.js";
import { lastFrom, nameKey, type Book, type Span } from "./book.js";
import type { Profile } from "./steps.js";

/** A score under this many percent is worth a look. */
const DOUBTFUL = 60;

/** What the user can say of a character. */
export interface Description {
  name: string;
  aliases: readonly string[];
  pronouns: Pronouns | null;
  class: EntityClass;
  /** True for the whole text, or some sections' numbers. */
  narrates: boolean | readonly number[];
}

/** An entity as the page shows it. */
export interface Figure extends Description {
  readonly id: number;
  /** Whether its name finds it in the text. A pronoun does not, nor a description that many could have. */
  isKnownByName: boolean;
  /** Whether the user has said anything of it. */
  isEdited: boolean;
  /** Its rows in the corrections that the book was resolved with. It has several once the user has joined them. */
  readonly rows: Character[];
  /** Its mentions and quotes, in text order. */
  readonly spans: Span[];
  mentions: number;
}

/** One correction. Spans go by their index, and figures by their id. A new figure is described before it is used. */
export type Edit =
  | { readonly type: "give"; readonly span: number; readonly to: number }
  | { readonly type: "alias"; readonly span: number; readonly to: number }
  | { readonly type: "join"; readonly from: number; readonly into: number }
  | { readonly type: "describe"; readonly figure: number; readonly as: Partial<Description> };

/** A book with the user's edits applied. */
export class Story {
  readonly book: Book;
  readonly figures = new Map<number, Figure>();
  /** Named people and narrators, the most mentioned first. */
  readonly cast: readonly Figure[];
  /** The spans whose owner the user has chosen, and which no name would lead to. */
  readonly given = new Set<Span>();
  /** By span. */
  readonly #owners: (number | null)[];
  readonly #joined = new Map<number, Figure>();

  constructor(book: Book, edits: readonly Edit[] = []) {
    this.book = book;
    this.#owners = book.spans.map(({ entity }) => entity);
    const rows = new Map(book.corrections.map((row) => [row.name, row]));
    for (const [id, profile] of book.profiles)
      this.figures.set(id, this.#figureOf(id, profile, rows.get(profile.name)));
    this.#gather();
    for (const edit of edits) this.#apply(edit);
    if (edits.length > 0) this.#gather();
    this.cast = [...this.figures.values()].filter(isInCast).sort((a, b) => b.mentions - a.mentions);
  }

  figure(id: number | null | undefined): Figure | undefined {
    const joined = this.#joined.get(id ?? -1);
    return joined ? this.figure(joined.id) : this.figures.get(id ?? -1);
  }

  /** Who a mention is, or who speaks a quote. What the user has dismissed does not speak. */
  ownerOf(span: Span): Figure | undefined {
    const figure = this.figure(this.#owners[span.index]);
    return span.kind === "quote" && figure?.isEdited && figure.class !== "person" && !this.given.has(span)
      ? undefined
      : figure;
  }

  /** In percent, or undefined where the user has overruled the model. */
  scoreOf(span: Span): number | undefined {
    return this.given.has(span) || this.#owners[span.index] !== span.entity ? undefined : span.score;
  }

  /** Whether a span is marked. A thing that is mentioned once is linked to nothing. */
  isShown(span: Span): boolean {
    const owner = this.ownerOf(span);
    return span.kind === "quote" || owner!.mentions > 1 || owner!.isKnownByName || owner!.class === "person";
  }

  isDoubtful(span: Span): boolean {
    const owner = this.ownerOf(span);
    if (span.kind === "quote" && !owner) return true;
    const matters = span.kind === "quote" || isInCast(owner!) || (span.kind === "pronoun" && owner!.class === "person");
    return matters && (this.scoreOf(span) ?? 100) < DOUBTFUL;
  }

  /** An id that no figure has had. */
  get freeId(): number {
    return [...this.figures.keys(), ...this.#joined.keys()].reduce((a, b) => Math.max(a, b), -1) + 1;
  }

  #figureOf(id: number, profile: Profile, row: Character | undefined): Figure {
    const { name, kind, aliases = [], pronouns = null, narrator = false } = profile;
    const { chapters } = this.book;
    const listed = row ? sectionsNarratedBy(row) : [];
    const sections = (narrator || listed.length > 0 ? chapters : [])
      .filter((chapter) =>
        listed.length > 0 ? listed.some((item) => namesSection(item, chapter)) : chapter.narrator === id,
      )
      .map(({ section }) => section);
    const sharesTheText =
      listed.length > 0 || (narrator && chapters.some((chapter) => (chapter.narrator ?? id) !== id));
    const narrates = sharesTheText && sections.length > 0 ? sections : narrator;
    const isKnownByName = kind === "name" || profile.matters === true;
    return {
      id,
      name,
      aliases,
      pronouns,
      class: profile.class,
      narrates,
      isKnownByName,
      isEdited: false,
      rows: row ? [row] : [],
      spans: [],
      mentions: 0,
    };
  }

  #gather(): void {
    for (const figure of this.figures.values()) figure.mentions = figure.spans.length = 0;
    for (const span of this.book.spans) {
      const owner = this.ownerOf(span);
      if (owner?.spans.push(span) && span.kind !== "quote") owner.mentions++;
    }
  }

  #apply(edit: Edit): void {
    if (edit.type === "join") return this.#join(this.figure(edit.from)!, this.figure(edit.into)!);
    if (edit.type === "describe") return this.#describe(edit.figure, edit.as);
    const [span, to] = [this.book.spans[edit.span]!, this.figure(edit.to)!];
    this.#anchor(to, 1);
    if (edit.type === "alias") return this.#giveAliases([this.book.textOf(span)], to);
    this.#owners[span.index] = to.id;
    this.given.add(span);
  }

  #describe(id: number, description: Partial<Description>): void {
    if (!this.figure(id))
      this.figures.set(id, this.#figureOf(id, { name: "", kind: "name", class: "person" }, undefined));
    const figure = this.figure(id)!;
    const { name = figure.name, aliases = figure.aliases, narrates } = description;
    const known = namesOf(figure).map(nameKey);
    const former = name !== figure.name && figure.isKnownByName && figure.name !== "" ? [figure.name] : [];
    this.#anchor(figure);
    Object.assign(figure, description, { aliases: distinct([...former, ...aliases], name) });
    const added = namesOf(figure).filter((label) => !known.includes(nameKey(label)));
    figure.isKnownByName ||= added.length > 0;
    const namesakes = added.includes(name)
      ? [...this.figures.values()].filter((other) => other.isKnownByName && nameKey(other.name) === nameKey(name))
      : [];
    for (const other of namesakes) this.#join(other, figure);
    this.#giveAliases(added, figure);
    if (narrates) this.#giveNarration(narrates, figure);
  }

  #join(from: Figure, into: Figure): void {
    if (from === into) return;
    this.#anchor(from);
    this.#anchor(into);
    if (from.isKnownByName && !into.isKnownByName) [into.name, into.isKnownByName] = [from.name, true];
    if (from.isKnownByName) into.aliases = distinct([...into.aliases, ...namesOf(from)], into.name);
    into.pronouns ??= from.pronouns;
    const sections = [from, into].flatMap(({ narrates }) => (typeof narrates === "boolean" ? [] : narrates));
    into.narrates = from.narrates === true || into.narrates === true || (sections.length > 0 && sections);
    this.figures.delete(from.id);
    this.#joined.set(from.id, into);
    into.rows.push(...from.rows);
  }

  /** The corrections can point to a figure with no name only by its mentions. */
  #anchor(figure: Figure, most = Infinity): void {
    const mentions = figure.isKnownByName || figure.narrates ? [] : figure.spans.filter(({ kind }) => kind !== "quote");
    for (const span of mentions.slice(0, most)) this.given.add(span);
    figure.isEdited = true;
  }

  /** A name that the user gives to someone is no longer anyone else's alias, and its mentions follow it. */
  #giveAliases(labels: readonly string[], to: Figure): void {
    if (labels.length === 0) return;
    const keys = new Set(labels.map(nameKey));
    to.aliases = distinct([...to.aliases, ...labels], to.name);
    for (const other of this.figures.values()) {
      if (other === to || !other.isKnownByName || !namesOf(other).some((label) => keys.has(nameKey(label)))) continue;
      const [name = other.name, ...aliases] = namesOf(other).filter((label) => !keys.has(nameKey(label)));
      if (!keys.has(nameKey(name))) Object.assign(other, { name, aliases, isEdited: true });
      else this.#join(other, to);
    }
    for (const span of labels.flatMap((label) => this.book.wordedAs(label)))
      if (span.kind !== "pronoun" && !this.given.has(span)) this.#owners[span.index] = to.id;
  }

  /** Takes the sections, and the narration's "I" in them, from whoever narrated them so far. */
  #giveNarration(sections: true | readonly number[], to: Figure): void {
    const { chapters, spans } = this.book;
    const isTaken = (section: number): boolean => sections === true || sections.includes(section);
    const quotes = spans.filter(({ kind }) => kind === "quote");
    for (const other of this.figures.values()) {
      if (other === to || !other.narrates) continue;
      if (sections === true && !other.isKnownByName) this.#join(other, to);
      for (const { kind, start, index } of other.spans) {
        const quote = quotes[lastFrom(quotes, start)];
        const isSpoken = quote !== undefined && quote.start <= start && start < quote.end;
        const { section } = chapters[lastFrom(chapters, start)]!;
        const wasOwn = other.narrates === true || other.narrates.includes(section);
        if (kind === "pronoun" && !isSpoken && wasOwn && isTaken(section)) this.#owners[index] = to.id;
      }
      if (sections === true) other.narrates = false;
      else if (other.narrates !== true) {
        const kept = other.narrates.filter((section) => !isTaken(section));
        other.narrates = kept.length > 0 && kept;
      }
      other.isEdited = true;
    }
  }
}

export function isInCast(figure: Figure): boolean {
  const { isKnownByName, narrates, isEdited, spans } = figure;
  return (
    figure.class === "person" && (isKnownByName || narrates !== false || isEdited) && (spans.length > 0 || isEdited)
  );
}

export function namesOf({ name, aliases }: Pick<Figure, "name" | "aliases">): string[] {
  return [name, ...aliases];
}

function distinct(aliases: readonly string[], name: string): string[] {
  const seen = new Set([nameKey(name)]);
  return aliases.filter((alias) => !seen.has(nameKey(alias)) && seen.add(nameKey(alias)));
}
