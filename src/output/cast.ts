import { sectionList } from "../cast.js";
import type { CorefEvent, EntityClass, FinalEntityEvent } from "../events.js";
import { isCharacter } from "./characters.js";
import { csvFormat, type Row } from "./csv.js";
import type { Format } from "./format.js";

const HEADER = "doc name aliases pronouns mentions quotes first last narrator class key".split(" ");

/** Someone with no name is listed only with this share of the main character's mentions. A novel has many a "the man". */
const UNNAMED_SHARE = 0.025;
/** For a narrator with no name. A book that has none may still have a stray "I". */
const NARRATOR_SHARE = 0.0025;

/** Where an entity is mentioned, and the sections that it narrates. */
interface Extent {
  first: number;
  last: number;
  readonly narrates: Set<number>;
}

/** Gathers one document's characters. */
class CastList {
  readonly #classes: readonly EntityClass[] | undefined;
  readonly #extents = new Map<number, Extent>();
  readonly #characters: { entity: FinalEntityEvent; extent: Extent }[] = [];
  #section = 0;

  constructor(classes?: readonly EntityClass[]) {
    this.#classes = classes;
  }

  push(event: CorefEvent): void {
    if (event.type === "section") this.#section = event.section;
    else if (event.type === "mention") this.#extend(event.entity, event.start, event.end);
    else if (event.type === "sentence" && event.narrator !== undefined)
      this.#extentOf(event.narrator).narrates.add(this.#section);
    else if (event.type === "merge") {
      const { first, last, narrates } = this.#extentOf(event.from);
      this.#extend(event.into, first, last);
      for (const section of narrates) this.#extentOf(event.into).narrates.add(section);
      this.#extents.delete(event.from);
    } else if (event.type === "entity" && event.final) {
      if (isCharacter(event, this.#classes))
        this.#characters.push({ entity: event, extent: this.#extentOf(event.entity) });
      this.#extents.delete(event.entity);
    }
  }

  rows(): Row[] {
    const hasSeveralNarrators = this.#characters.filter(({ entity }) => entity.narrator).length > 1;
    const most = this.#characters.reduce((top, { entity }) => Math.max(top, entity.mentions), 0);
    return this.#characters
      .filter(
        ({ entity: { kind, narrator, mentions } }) =>
          kind === "name" || mentions >= most * (narrator ? NARRATOR_SHARE : UNNAMED_SHARE),
      )
      .sort((a, b) => b.entity.mentions - a.entity.mentions)
      .map(({ entity, extent: { first, last, narrates } }) => [
        entity.doc,
        entity.name,
        entity.aliases.join("; "),
        entity.pronouns,
        entity.mentions,
        entity.quotes,
        ...(first <= last ? [first, last] : [null, null]),
        !entity.narrator ? "no" : hasSeveralNarrators && narrates.size > 0 ? sectionList(narrates) : "yes",
        entity.class,
        entity.key ?? null,
      ]);
  }

  #extentOf(id: number): Extent {
    return this.#extents.getOrInsertComputed(id, () => ({ first: Infinity, last: -Infinity, narrates: new Set() }));
  }

  #extend(id: number, first: number, last: number): void {
    const extent = this.#extentOf(id);
    extent.first = Math.min(extent.first, first);
    extent.last = Math.max(extent.last, last);
  }
}

/** A row for each character, the most mentioned first. `--cast` reads it back. */
export function castFormat(): Format {
  let list = new CastList();
  return csvFormat(HEADER, (event) => {
    if (event.type === "document") list = new CastList(event.classes);
    list.push(event);
    return event.type === "end" ? list.rows() : [];
  });
}
