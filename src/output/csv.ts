import { stringify } from "csv-stringify/sync";
import type { CorefEvent } from "../events.js";
import type { Format } from "./format.js";

export type Row = readonly (string | number | null)[];

/** A table with one header, however many documents follow. A cell that a spreadsheet would run gets a leading `'`. */
export function csvFormat(header: readonly string[], rowsFor: (event: CorefEvent) => Iterable<Row>): Format {
  let pending: Row[] = [header];
  const take = (): string[] => {
    const rows = pending;
    pending = [];
    return rows.length === 0 ? [] : [stringify(rows as Row[], { escape_formulas: true, quoted_match: /\r|\n/ })];
  };
  return {
    *push(event) {
      for (const row of rowsFor(event)) if (pending.push(row) >= 1000) yield* take();
      if (event.type === "end") yield* take();
    },
    flush: take,
  };
}
