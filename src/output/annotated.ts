import type { CorefEvent, SentenceEvent } from "../events.js";
import { asRead } from "../text/markup.js";
import { Collector, mentionsInOrder, type ResolvedEntity } from "./collector.js";
import { tokenSpan, type Format, type TokenSpan } from "./format.js";

export interface Marked extends TokenSpan {
  readonly entity: ResolvedEntity;
}

export interface MarkedSentence extends SentenceEvent {
  /** In text order, the outer of two nested ones first. */
  readonly marks: readonly Marked[];
}

/** A format that writes a whole document's sentences with their final entities, and so holds it until it ends. */
export function wholeDocument(write: (doc: string, sentences: MarkedSentence[]) => Iterable<string>): Format {
  const collector = new Collector();
  const sentences: SentenceEvent[] = [];
  return {
    *push(event: CorefEvent) {
      if (event.type === "sentence" && event.tokens.length > 0) sentences.push(asRead(event));
      for (const resolution of collector.push(event)) {
        const marked = sentences.splice(0).map((sentence) => ({ ...sentence, marks: [] as Marked[] }));
        for (const { entity, mention } of mentionsInOrder(resolution)) {
          const sentence = marked[mention.sentence]!;
          sentence.marks.push({ entity, ...tokenSpan(sentence, mention) });
        }
        yield* write(resolution.doc, marked);
      }
    },
  };
}

/** For each token, the brackets that open and close there, in an order that nests. */
export function brackets(
  { tokens, marks }: MarkedSentence,
  opening: (mark: Marked) => string,
  closing: (mark: Marked) => string,
): string[][] {
  const cells = tokens.map((): string[] => []);
  for (const mark of marks) cells[mark.first]!.push(`(${opening(mark)}${mark.first === mark.last ? ")" : ""}`);
  for (const mark of marks.toReversed()) if (mark.first < mark.last) cells[mark.last]!.push(`${closing(mark)})`);
  return cells;
}

export function wordAt({ text, tokens }: SentenceEvent, at: number): string {
  return text.slice(tokens[at]!.from, tokens[at]!.to);
}
