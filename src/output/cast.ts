import type { FinalEntityEvent } from "../events.js";
import { csvFormat, type Row } from "./csv.js";
import type { Format } from "./format.js";

const HEADER = ["doc", "name", "aliases", "pronouns", "mentions", "quotes", "first", "last", "narrator"];

/** A row for each named person and the narrator, the most mentioned first. `--cast` reads it back. */
export function castFormat(): Format {
  const extents = new Map<number, { first: number; last: number }>();
  const rows: { mentions: number; row: Row }[] = [];
  const extend = (id: number, first: number, last: number): void => {
    const known = extents.get(id) ?? { first, last };
    extents.set(id, { first: Math.min(known.first, first), last: Math.max(known.last, last) });
  };
  const finish = ({
    doc,
    entity,
    name,
    kind,
    class: type,
    aliases,
    pronouns,
    mentions,
    quotes,
    narrator,
  }: FinalEntityEvent): void => {
    const { first = null, last = null } = extents.get(entity) ?? {};
    extents.delete(entity);
    if (type !== "person" || (kind !== "name" && !narrator)) return;
    rows.push({
      mentions,
      row: [doc, name, aliases.join("; "), pronouns, mentions, quotes, first, last, narrator ? "yes" : "no"],
    });
  };

  return csvFormat(HEADER, (event) => {
    if (event.type === "mention") extend(event.entity, event.start, event.end);
    else if (event.type === "entity" && event.final) finish(event);
    else if (event.type === "merge") {
      const gone = extents.get(event.from);
      if (gone) extend(event.into, gone.first, gone.last);
      extents.delete(event.from);
    }
    return event.type === "end"
      ? rows
          .splice(0)
          .sort((a, b) => b.mentions - a.mentions)
          .map(({ row }) => row)
      : [];
  });
}
