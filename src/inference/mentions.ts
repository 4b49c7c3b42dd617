import { MENTION_KINDS, type MentionKind } from "../events.js";
import type { Language, PronounGroup } from "../language/language.js";
import { wordingOf } from "../text/wording.js";
import { inQuote, type Sentence } from "../text/types.js";
import { MENTION_ROW, PASSAGE_ROW, pronounAt } from "./features.js";
import { LABEL_COUNT } from "./selection.js";
import type { Encoded } from "./tasks.js";

/** What the linker reads of a mention or a passage. */
export interface Linkable {
  /** Counts the document's tokens before a mention's head, which identifies it, or before a passage. */
  readonly position: number;
  readonly vector: Float32Array;
  readonly row: Int32Array;
}

/** The probability that the mention at `position` is the antecedent, or the speaker. */
export interface Link {
  readonly position: number;
  readonly score: number;
}

export interface Mention extends Linkable {
  readonly sentence: Sentence;
  /** Indices into the sentence's tokens. `last` is inside the span. */
  readonly first: number;
  readonly last: number;
  readonly head: number;
  readonly kind: MentionKind;
  readonly pronoun: PronounGroup;
  readonly turn: number;
  /** What to call it: a name without the words around it, or a phrase without its clauses. */
  readonly label: string;
  /** Its head, with no letter case or accents. */
  readonly word: string;
  /** The probabilities of being no mention, and of each class. */
  readonly labels: Float32Array;
  /** The position of an earlier mention that the wording itself makes the same, as "(HSA)" does its full name. */
  readonly sameAs?: number | undefined;
  /** The positions of earlier mentions that the wording makes different, as "the red folder" is from "the blue folder". */
  readonly differsFrom?: readonly number[] | undefined;
  /** Set on a name that only stands for a fuller one: an acronym, a ticker, a defined term, a birth name or a role. */
  readonly isAlias?: boolean | undefined;
  /** The name in the cast that the user has given this mention to. */
  readonly given?: string | undefined;
  links: readonly Link[];
}

/** A quote, or the part of it that one piece holds. */
export interface Passage extends Linkable {
  readonly turn: number;
  /** The name in the cast that the user has given this quote to. */
  readonly given?: string | undefined;
  links: readonly Link[];
}

export interface ScoredWindow {
  readonly type: "scored";
  /** Without those that the window before also had. */
  readonly sentences: readonly Sentence[];
  readonly mentions: readonly Mention[];
  readonly passages: readonly Passage[];
  /** This window's view of the mentions in the sentences that it repeats. */
  readonly repeated: readonly Mention[];
  /** No link of a later window goes to a mention before this position. */
  readonly horizon: number;
}

export function rowOf<T extends Float32Array | Int32Array>(table: T, row: number, rows: number): T {
  const width = table.length / rows;
  return table.subarray(row * width, (row + 1) * width) as T;
}

export function mentionsOf(encoded: Encoded, sentences: readonly Sentence[], language: Language): Mention[] {
  const count = encoded.labels.length / LABEL_COUNT;
  let at = 0;
  return Array.from({ length: count }, (_, i): Mention => {
    const row = rowOf(encoded.mentions, i, count);
    const position = row[MENTION_ROW.position]!;
    while (position >= sentences[at]!.position + sentences[at]!.tokens.length) at++;
    const sentence = sentences[at]!;
    const head = position - sentence.position;
    const [first, last] = [row[MENTION_ROW.start]! - sentence.position, row[MENTION_ROW.end]! - sentence.position];
    const wording = wordingOf(sentence, { first, last, head }, MENTION_KINDS[encoded.kinds[i]!]!, language);
    return {
      position,
      vector: rowOf(encoded.vectors, i, count),
      row,
      sentence,
      first,
      last,
      head,
      kind: wording.kind,
      label: wording.label,
      word: wording.word,
      pronoun: wording.kind === "pronoun" ? pronounOf(sentence, head, language) : "none",
      turn: sentence.tokens[head]!.turn,
      labels: rowOf(encoded.labels, i, count),
      links: [],
    };
  });
}

function pronounOf(sentence: Sentence, at: number, language: Language): PronounGroup {
  const [{ form, turn }, next] = [sentence.tokens[at]!, sentence.tokens[at + 1]];
  const isSpoken = inQuote(turn) || sentence.speaker !== undefined;
  const isPolite = isSpoken && language.pronouns.get(form) === "you" && language.politeVerb?.test(next?.form ?? "");
  return isPolite ? "you" : pronounAt(sentence, at, language);
}

export function passagesOf({ passageRows, passageVectors }: Encoded): Passage[] {
  const count = passageRows.length / PASSAGE_ROW.width;
  return Array.from({ length: count }, (_, i) => {
    const row = rowOf(passageRows, i, count);
    return {
      position: row[PASSAGE_ROW.start]!,
      turn: row[PASSAGE_ROW.turn]!,
      vector: rowOf(passageVectors, i, count),
      row,
      links: [],
    };
  });
}
