import { createHash } from "node:crypto";
import { fileNameOf } from "../cast.js";
import { StepMaker } from "../page/model/steps.js";
import { bookPageEnd, bookPageStart } from "../page/shell.js";
import type { Format } from "./format.js";

/** One self-contained page. The text travels as JSON with no "<" in it, and the page only ever sets it as text. */
export function htmlFormat(): Format {
  const [steps, digest] = [new StepMaker(), createHash("sha256")];
  let started = false;
  const start = (title: string): string[] => (started ? [] : ((started = true), [bookPageStart(title)]));
  return {
    *push(event) {
      if (event.type === "document") yield* start(fileNameOf(event.doc));
      const lines = steps.push(event).map((step) => `${JSON.stringify(step).replace(/</g, "\\u003c")}\n`);
      if (lines.length === 0) return;
      digest.update(lines.join(""));
      yield lines.join("");
    },
    flush: () => [...start("coref-stream"), bookPageEnd(digest.digest("hex").slice(0, 32))],
  };
}
