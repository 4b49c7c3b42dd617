import type { ErrorEvent } from "../events.js";
import { Collector } from "./collector.js";
import type { Format } from "./format.js";

/** Stands in for the result of a record that failed. */
export function errorLine({ doc, code, message }: ErrorEvent): string {
  return `${JSON.stringify({ doc, error: { code, message } })}\n`;
}

/** A document's `Resolution` as one line. */
export function jsonFormat(): Format {
  const collector = new Collector();
  return {
    *push(event) {
      if (event.type === "error") yield errorLine(event);
      for (const { entities, ...rest } of collector.push(event)) {
        yield `${JSON.stringify(rest).slice(0, -1)},"entities":[`;
        for (const [i, entity] of entities.entries()) yield (i === 0 ? "" : ",") + JSON.stringify(entity);
        yield "]}\n";
      }
    },
  };
}
