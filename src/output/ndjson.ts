import type { Format, FormatOptions } from "./format.js";

/** One event a line. */
export function ndjsonFormat({ withText }: FormatOptions): Format {
  // A sentence's events go out in one write.
  let held = "";
  return {
    push(event) {
      if (withText || (event.type !== "sentence" && event.type !== "corrections")) held += `${JSON.stringify(event)}\n`;
      if (event.type === "mention" || (event.type === "entity" && !event.final) || held === "") return [];
      const lines = held;
      held = "";
      return [lines];
    },
    flush: () => (held === "" ? [] : [held]),
  };
}
