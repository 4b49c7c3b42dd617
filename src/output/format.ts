import type { CorefEvent, MentionEvent, SentenceEvent } from "../events.js";

/** An output format: events in, text out. */
export interface Format {
  push(event: CorefEvent): Iterable<string>;
  flush?(): Iterable<string>;
}

export interface FormatOptions {
  /** For `events`: include the `sentence` events. */
  readonly withText?: boolean | undefined;
  /** For `text` and `edits`: the least score of a pronoun that is replaced. */
  readonly minScore?: number | undefined;
  /** For `network` and `edges`: the fewest mentions of a person who is a node. */
  readonly minMentions?: number | undefined;
  /** For `pretty`. */
  readonly colour?: boolean | undefined;
}

/** A mention by the indices of its sentence's tokens. `last` is inside the span. */
export interface TokenSpan {
  readonly first: number;
  readonly last: number;
  readonly head: number;
}

export function tokenSpan(
  { tokens }: Pick<SentenceEvent, "tokens">,
  { start, end, head }: Pick<MentionEvent, "start" | "end" | "head">,
): TokenSpan {
  return {
    first: tokens.findIndex((token) => token.start === start),
    last: tokens.findIndex((token) => token.end === end),
    head: tokens.findIndex((token) => token.start === head),
  };
}
