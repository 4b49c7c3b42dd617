import { ENTITY_CLASSES } from "../events.js";
import { MENTION_ROW } from "./features.js";

/** "none", then the classes. */
export const LABEL_COUNT = ENTITY_CLASSES.length + 1;
/** How likely a word must be to head a mention. Tuned on LitBank dev. */
const THRESHOLD = 0.5;

/** The words that head a mention, in order. Of two spans that are equal or cross, the likelier is kept. */
export function selectHeads(labels: Float32Array, rows: Int32Array): number[] {
  const none = (word: number): number => labels[word * LABEL_COUNT]!;
  const start = (word: number): number => rows[word * MENTION_ROW.width + MENTION_ROW.start]!;
  const end = (word: number): number => rows[word * MENTION_ROW.width + MENTION_ROW.end]!;
  const crosses = (a: number, b: number): boolean => start(a) < start(b) && start(b) <= end(a) && end(a) < end(b);
  const clash = (a: number, b: number): boolean =>
    (start(a) === start(b) && end(a) === end(b)) || crosses(a, b) || crosses(b, a);

  const likely = Array.from({ length: labels.length / LABEL_COUNT }, (_, word) => word).filter(
    (word) => none(word) < 1 - THRESHOLD,
  );
  const kept: number[] = [];
  for (const word of likely.sort((a, b) => none(a) - none(b))) {
    if (!kept.some((other) => clash(word, other))) kept.push(word);
  }
  return kept.sort((a, b) => a - b);
}
