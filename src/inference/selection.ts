import { ENTITY_CLASSES, MENTION_KINDS } from "../events.js";
import { MENTION_ROW } from "./features.js";
import type { Encoded, EncodeTask } from "./tasks.js";

/** "none", then the classes. */
export const LABEL_COUNT = ENTITY_CLASSES.length + 1;
/** How likely a word must be to head a mention. Tuned on LitBank dev. */
const THRESHOLD = 0.5;

/** Keeps the rows of the words that head a mention, or of those at the positions `heads`. */
export function selectMentions(all: Encoded, { piece, heads }: EncodeTask): Encoded {
  for (const word of piece.pronouns ?? []) markPronoun(all, word);
  const count = all.kinds.length;
  const given = heads?.map((position) => position - all.mentions[MENTION_ROW.position]!);
  const words = given?.filter((word) => word >= 0 && word < count) ?? selectHeads(all.labels, all.mentions);
  const pick = <T extends Float32Array | Int32Array>(table: T): T => {
    const width = table.length / count;
    const some = table.slice(0, words.length * width) as T;
    words.forEach((word, i) => some.set(table.subarray(word * width, (word + 1) * width), i * width));
    return some;
  };
  return {
    ...all,
    labels: pick(all.labels),
    kinds: pick(all.kinds),
    vectors: pick(all.vectors),
    mentions: pick(all.mentions),
  };
}

function markPronoun({ labels, kinds, mentions }: Encoded, word: number): void {
  labels.fill(0, word * LABEL_COUNT, (word + 1) * LABEL_COUNT);
  labels[word * LABEL_COUNT + 1 + ENTITY_CLASSES.indexOf("person")] = 1;
  kinds[word] = MENTION_KINDS.indexOf("pronoun");
  const row = mentions.subarray(word * MENTION_ROW.width);
  row[MENTION_ROW.start] = row[MENTION_ROW.end] = row[MENTION_ROW.position]!;
}

/** The words that head a mention, in order. Of two spans that are equal or cross, the likelier is kept. */
function selectHeads(labels: Float32Array, rows: Int32Array): number[] {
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
