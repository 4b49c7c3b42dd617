import type { SentenceEvent } from "../../events.js";
import type { Change } from "../../language/grammar.js";
import type { Measure } from "../../text/offsets.js";
import type { Planned } from "./planner.js";
import type { Source } from "./referents.js";

/** `start` to `end` of the source became `replacement`, which starts at `resolvedStart` of the resolved text. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly replacement: string;
  readonly resolvedStart: number;
  readonly entity: number;
  /** The mention whose words were taken. Null for a name that the text has not had so far. */
  readonly source: Source | null;
}

export interface Rewritten {
  readonly text: string;
  readonly edits: readonly Edit[];
}

export function overlaps({ changes }: Planned, chosen: readonly Planned[]): boolean {
  const touches = (other: Change): boolean =>
    changes.some(({ first, last }) => first <= other.last && other.first <= last);
  return chosen.some((planned) => planned.changes.some(touches));
}

/** Some of a sentence's text, and where it goes in the resolved text. */
export interface Excerpt {
  readonly sentence: SentenceEvent;
  readonly from: number;
  readonly to: number;
  readonly resolvedStart: number;
}

export function applied(
  { sentence, from, to, resolvedStart }: Excerpt,
  chosen: readonly Planned[],
  measure: Measure,
): Rewritten {
  const changes = chosen.flatMap((planned) => planned.changes.map((change) => ({ ...change, planned })));
  const edits: Edit[] = [];
  let text = "";
  let copied = from;
  for (const { first, last, text: replacement, planned } of changes.sort((a, b) => a.first - b.first)) {
    const [opening, closing] = [sentence.tokens[first]!, sentence.tokens[last]!];
    text += sentence.text.slice(copied, opening.from);
    edits.push({
      start: opening.start,
      end: closing.end,
      text: sentence.text.slice(opening.from, closing.to),
      replacement,
      resolvedStart: resolvedStart + measure(text),
      entity: planned.mention.entity,
      source: planned.source,
    });
    text += replacement;
    copied = closing.to;
  }
  return { text: text + sentence.text.slice(copied, to), edits };
}
