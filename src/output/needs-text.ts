import { CorefError } from "../errors.js";
import type { Format } from "./format.js";

/** The formats that `sentence` events add nothing to. */
const WITHOUT_TEXT = new Set(["json", "mentions", "cast"]);

/** Saved events may lack the text. A format that needs it then says so, and does not write an empty result. */
export function checkingForText(name: string, withText: boolean | undefined, format: Format): Format {
  if (WITHOUT_TEXT.has(name) || (name === "events" && !withText)) return format;
  let hasText = false;
  return {
    ...format,
    push(event) {
      if (event.type === "document" || event.type === "sentence") hasText = event.type === "sentence";
      const isPastASentence = event.type === "mention" ? event.sentence > 0 : event.type === "end" && event.words > 0;
      if (isPastASentence && !hasText)
        throw new CorefError(
          "ERR_SYNTAX",
          `The events of ${event.doc} lack its text, which --format ${name} needs. Save them with --with-text.`,
        );
      return format.push(event);
    },
  };
}
