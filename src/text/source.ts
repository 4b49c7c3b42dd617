import { inQuote, type Sentence, type Spelling } from "./types.js";

/** The file's own characters from one token to another. */
export function sourceSlice(sentence: Sentence, first: number, last: number): string {
  const { text, tokens } = sentence.source ?? sentence;
  return text.slice(tokens[first]!.from, tokens[last]!.to);
}

interface Told {
  readonly text: string;
  readonly tokens: readonly { start: number; end: number; from: number; to: number; quoted: boolean }[];
  readonly reading?: Spelling | undefined;
}

/** A sentence's text and tokens for its event. There the source comes first, and the model's reading beside it. */
export function toldAsSource(sentence: Sentence): Told {
  const { source } = sentence;
  const { text, tokens: places } = source ?? sentence;
  const tokens = sentence.tokens.map(({ start, end, turn }, i) => {
    const { from, to } = places[i]!;
    return { start, end, from, to, quoted: inQuote(turn) };
  });
  if (!source) return { text, tokens };
  const read = sentence.tokens.map(({ from, to }, i) => ({ from, to, markup: source.tokens[i]!.markup }));
  return { text, tokens, reading: { text: sentence.text, tokens: read } };
}
