import { countWhile } from "../../sorted.js";
import type { Span } from "./book.js";
import type { Figure, Story } from "./story.js";
import type { Ranking, Tie } from "./ties.js";

/** What the reader has chosen. Figures go by their id, and spans by their index. */
export interface Focus {
  readonly who?: number | undefined;
  /** The other end of a tie. */
  readonly with?: number | undefined;
  /** What is followed in place of mentions: speech, the paragraphs of a tie, or the doubtful spans. */
  readonly only?: Ranking | "doubtful" | undefined;
  readonly mark?: number | undefined;
}

/** The spans that Next and Previous go through, and what to call them. */
export interface Trail {
  readonly label: string;
  readonly spans: readonly Span[];
  /** Those whose spans stand out. */
  readonly figures: readonly Figure[];
}

export function trailOf(story: Story, focus: Focus, ties: () => readonly Tie[]): Trail | undefined {
  const [who, other] = [story.figure(focus.who), story.figure(focus.with)];
  if (focus.only === "doubtful") {
    const spans = (who?.spans ?? story.book.spans).filter((span) => story.isDoubtful(span));
    return { label: who ? `Doubtful for ${who.name}` : "Doubtful", spans, figures: who ? [who] : [] };
  }
  const tie = who && other && who !== other && ties().find(({ pair }) => pair.includes(who) && pair.includes(other));
  if (!tie) {
    const isSpeech = focus.only === "speech";
    const spans = who?.spans.filter(({ kind }) => (kind === "quote") === isSpeech) ?? [];
    return who && { label: isSpeech ? `${who.name} speaks` : who.name, spans, figures: [who] };
  }
  const by = focus.only ?? "speech";
  const label = `${who.name} and ${other.name} ${by === "speech" ? "talk" : "meet"}`;
  return { label, spans: tie[by], figures: [who, other] };
}

/** The span after or before another, or after or before an offset. The ends join. */
export function stepFrom(spans: readonly Span[], from: Span | number, by: 1 | -1): Span | undefined {
  const before = countWhile(spans, ({ start, index }) =>
    typeof from === "number" ? start < from : index < from.index + (by === 1 ? 1 : 0),
  );
  return spans.at(by === 1 ? before % spans.length : before - 1);
}

/** For a span that is chosen by itself: its owner's mentions, or their speech if it is a quote. */
export function focusOn(story: Story, span: Span): Focus {
  return { who: story.ownerOf(span)?.id, only: span.kind === "quote" ? "speech" : undefined, mark: span.index };
}
