import type { Markup, Spelling } from "./types.js";

/** What is needed here of a `sentence` event. */
interface Marked {
  readonly text: string;
  readonly tokens: readonly { readonly from: number; readonly to: number }[];
  readonly reading?: Spelling | undefined;
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

const ESCAPES: Readonly<Record<Exclude<Markup, "fixed">, (text: string) => string>> = {
  plain: (text) => text,
  html: (text) => text.replace(/[&<>]/g, (mark) => ENTITIES[mark]!),
  // An underscore inside a word, and an ampersand that starts no entity, mean nothing to Markdown.
  markdown: (text) =>
    text
      .replace(/[\\`*[\]<|~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)|^[#>+-]/gu, "\\$&")
      .replace(/^(\d+)([.)] )/, "$1\\$2"),
  "quoted-printable": (text) => quotedPrintable(text, "utf8"),
  "quoted-printable-latin1": (text) => quotedPrintable(text.replace(/’/g, "'"), "latin1"),
};

function quotedPrintable(text: string, encoding: BufferEncoding): string {
  return text.replace(/[^ -<>-~]+/g, (run) =>
    Buffer.from(run, encoding).toString("hex").toUpperCase().replace(/../g, "=$&"),
  );
}

/** The sentence as the model read it, with decoded words and no markup. Its tokens keep their offsets in the source. */
export function asRead<Sentence extends Marked>(sentence: Sentence): Sentence {
  const { reading } = sentence;
  if (!reading) return sentence;
  const tokens = sentence.tokens.map((token, i) => ({
    ...token,
    from: reading.tokens[i]!.from,
    to: reading.tokens[i]!.to,
  }));
  return { ...sentence, text: reading.text, tokens };
}

/** Whether a token must stay as it is: it is in code or a block quotation, or has markup inside it. */
export function isFixed({ reading }: Marked, at: number): boolean {
  return reading?.tokens[at]!.markup === "fixed";
}

/** Plain words as they must be written in place of a token, so that the file stays valid and shows just them. */
export function escapeAt({ reading }: Marked, at: number, words: string): string {
  const markup = reading?.tokens[at]!.markup ?? "plain";
  return markup === "fixed" ? words : ESCAPES[markup](words);
}
