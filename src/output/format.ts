import type { CorefEvent, MentionEvent, SentenceEvent } from "../events.js";
import { refuse } from "../options.js";

/** An output format: events in, text out. */
export interface Format {
  push(event: CorefEvent): Iterable<string>;
  flush?(): Iterable<string>;
}

export const REPLACE_CHOICES = ["pronouns", "all"] as const;
/** In words. */
export const DEFAULT_CHUNK_SIZE = 200;
export const CHUNK_SIZE_RANGE = [10, 100_000] as const;

export interface FormatOptions {
  /** For `events`: include the `sentence` events. */
  readonly withText?: boolean | undefined;
  /** For `text`, `edits` and `chunks`: the least score of a mention that is replaced. */
  readonly minScore?: number | undefined;
  /** For `text` and `edits`. `all` adds descriptions, short names, and a labelled speaker's "I" and "you". */
  readonly replace?: (typeof REPLACE_CHOICES)[number] | undefined;
  /** For `chunks`: the most words in one. */
  readonly chunkSize?: number | undefined;
  /** For `network` and `edges`: the fewest mentions of an entity that is a node. */
  readonly minMentions?: number | undefined;
  /** For `edges`: who speaks to whom, in place of who meets whom. */
  readonly directed?: boolean | undefined;
  /** For `pretty`. */
  readonly colour?: boolean | undefined;
}

export function checkFormatOptions(options: FormatOptions): FormatOptions {
  const { minScore = 0, minMentions = 1, replace = "pronouns", chunkSize = DEFAULT_CHUNK_SIZE } = options;
  const [least, most] = CHUNK_SIZE_RANGE;
  if (typeof minScore !== "number" || !(minScore >= 0 && minScore <= 1))
    refuse("minScore", "must be a number from 0 to 1");
  if (!Number.isInteger(minMentions) || minMentions < 1) refuse("minMentions", "must be a whole number from 1 up");
  if (!REPLACE_CHOICES.includes(replace)) refuse("replace", `must be one of ${REPLACE_CHOICES.join(", ")}`);
  if (!Number.isInteger(chunkSize) || chunkSize < least || chunkSize > most)
    refuse("chunkSize", `must be a whole number of words from ${least} to ${most}`);
  return options;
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
