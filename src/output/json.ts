import { Collector } from "./collector.js";
import type { Format } from "./format.js";

/** A document's `Resolution` as one line. */
export function jsonFormat(): Format {
  const collector = new Collector();
  return {
    *push(event) {
      if (event.type === "error")
        yield `${JSON.stringify({ doc: event.doc, error: { code: event.code, message: event.message } })}\n`;
      for (const { entities, ...rest } of collector.push(event)) {
        yield `${JSON.stringify(rest).slice(0, -1)},"entities":[`;
        for (const [i, entity] of entities.entries()) yield (i === 0 ? "" : ",") + JSON.stringify(entity);
        yield "]}\n";
      }
    },
  };
}
