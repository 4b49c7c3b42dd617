import { MENTION_ROW, PASSAGE_ROW, WORD_COLUMNS } from "./features.js";
import type { Piece } from "./pieces.js";
import type { Encoded } from "./tasks.js";

/** Pieces that a GPU reads at once. The graph of a format 2 folder may compare all their words, so more would fill its memory. */
export const BATCH_SIZE = 16;

const SUBWORD_COLUMNS = [WORD_COLUMNS.indexOf("first"), WORD_COLUMNS.indexOf("last")];

/** Several pieces as one. `subwords` and `marks` have a row for each, padded to the longest. */
export function joinPieces(pieces: readonly Piece[]): Piece & { readonly lengths: Int32Array } {
  const lengths = Int32Array.from(pieces, ({ subwords }) => subwords.length);
  const longest = Math.max(...lengths);
  const [subwords, marks] = [new Int32Array(pieces.length * longest), new Int32Array(pieces.length * longest)];
  const [words, passages]: [number[], number[]] = [[], []];
  pieces.forEach((piece, i) => {
    subwords.set(piece.subwords, i * longest);
    marks.set(piece.marks, i * longest);
    passages.push(...piece.passages.map((word) => word + words.length / WORD_COLUMNS.length));
    piece.words.forEach((value, at) =>
      words.push(SUBWORD_COLUMNS.includes(at % WORD_COLUMNS.length) ? value + i * longest : value),
    );
  });
  return { subwords, marks, words: Int32Array.from(words), passages: Int32Array.from(passages), lengths };
}

/** Each piece's rows of the joined pieces' output. */
export function splitEncoded(all: Encoded, pieces: readonly Piece[]): Encoded[] {
  const totals = {
    words: all.mentions.length / MENTION_ROW.width,
    passages: all.passageRows.length / PASSAGE_ROW.width,
  };
  const ends = { words: 0, passages: 0 };
  return pieces.map((piece) => {
    const starts = { ...ends };
    ends.words += piece.words.length / WORD_COLUMNS.length;
    ends.passages += piece.passages.length / 2;
    const rows = <T extends Float32Array | Int32Array>(table: T, of: keyof typeof totals): T => {
      const width = table.length / (totals[of] || 1);
      return table.slice(starts[of] * width, ends[of] * width) as T;
    };
    return {
      labels: rows(all.labels, "words"),
      kinds: rows(all.kinds, "words"),
      vectors: rows(all.vectors, "words"),
      mentions: rows(all.mentions, "words"),
      passageVectors: rows(all.passageVectors, "passages"),
      passageRows: rows(all.passageRows, "passages"),
    };
  });
}
