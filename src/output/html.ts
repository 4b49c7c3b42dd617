import { pageEnd, pageStart } from "../page/shell.js";
import { StepMaker, type Step } from "../page/steps.js";
import type { Format, FormatOptions } from "./format.js";
import { networks, summed } from "./meetings.js";

/** One self-contained page. The text travels as JSON with no "<" in it, and the page only ever sets it as text. */
export function htmlFormat({ minMentions }: FormatOptions): Format {
  const steps = new StepMaker();
  const networksOf = networks(minMentions);
  const line = (step: Step): string => `${JSON.stringify(step).replace(/</g, "\\u003c")}\n`;
  let started = false;
  const start = (title: string, lang: string): string[] =>
    started ? [] : ((started = true), [pageStart({ title, lang, live: false })]);
  return {
    *push(event) {
      if (event.type === "document") yield* start(event.doc, event.lang);
      for (const { edges } of networksOf(event)) {
        yield line([
          "edges",
          summed(edges).map(({ source, target, paragraphs, exchanges }) => [
            steps.id(source),
            steps.id(target),
            paragraphs + exchanges,
          ]),
        ]);
      }
      yield* steps.push(event).map(line);
    },
    flush: () => [...start("coref-stream", "en"), pageEnd(false)],
  };
}
