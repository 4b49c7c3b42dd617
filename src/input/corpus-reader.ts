import { CorefError } from "../errors.js";
import { endsLine } from "../text/lines.js";
import { sentenceOf, type GivenWord } from "../text/tokenised.js";
import type { Columns, Line } from "../text/types.js";
import type { AnnotatedMention, CorpusItem, TreeNode } from "./annotated.js";

const MAX_ROW_LENGTH = 1 << 20;
const MAX_SENTENCE_ROWS = 10_000;

type OpenMention = Omit<AnnotatedMention, "last"> & { readonly line: number };

/** What CoNLL-2012 and CoNLL-U share: a token a row, a blank line after a sentence, and mentions in brackets. */
export abstract class CorpusReader {
  /** Tokens so far in this document. */
  protected position = 0;
  protected speaker: string | undefined;
  protected opensParagraph = true;
  protected words: GivenWord[] = [];
  protected tree: TreeNode[] = [];
  protected mentions: AnnotatedMention[] = [];
  readonly #name: string;
  readonly #open = new Map<string, OpenMention[]>();
  #items: CorpusItem[] = [];
  #inDocument = false;
  #documents = 0;
  #lineNumber = 0;
  #row = "";
  #lines: string[] = [];

  /** `name` is the file's, for messages and for a document that has no id. */
  constructor(name: string) {
    this.#name = name;
  }

  protected abstract readonly format: Columns["format"];
  protected abstract readComment(text: string): void;
  protected abstract readRow(text: string): void;

  push(line: Line): CorpusItem[] {
    this.#row += line.text;
    if (this.#row.length > MAX_ROW_LENGTH) {
      throw new CorefError("ERR_LIMIT", `${this.#name} has a line of over ${MAX_ROW_LENGTH} characters.`);
    }
    if (endsLine(line.text)) this.#readLine();
    return this.#items.splice(0);
  }

  flush(): CorpusItem[] {
    this.#readLine();
    if (this.#documents === 0) this.openDocument();
    this.closeDocument();
    return this.#items.splice(0);
  }

  #readLine(): void {
    const text = this.#row.trim();
    const line = this.#row.replace(/[\r\n]+$/, "");
    this.#row = "";
    this.#lineNumber++;
    if (text === "") return this.#endSentence();
    if (text.startsWith("#")) this.readComment(text);
    else {
      if (!this.#inDocument) this.openDocument();
      this.readRow(text);
    }
    if (this.#lines.push(line) > MAX_SENTENCE_ROWS) {
      throw this.error(`a sentence has over ${MAX_SENTENCE_ROWS} lines. Put a blank line after each sentence`);
    }
  }

  protected addWord(word: GivenWord): void {
    this.words.push(word);
    this.position++;
  }

  protected openDocument(doc = this.#name): void {
    this.closeDocument();
    this.#items.push({ type: "open", doc });
    this.#inDocument = true;
    this.#documents++;
  }

  protected closeDocument(): void {
    if (!this.#inDocument) return;
    this.#endSentence();
    const unclosed = [...this.#open.values()][0]?.[0];
    if (unclosed) this.unbalanced(`a mention of entity ${unclosed.entity} is never closed`, unclosed.line);
    this.#items.push({ type: "close" });
    this.#inDocument = false;
    this.position = 0;
    this.opensParagraph = true;
  }

  protected openMention(mention: Omit<AnnotatedMention, "last">): void {
    const stack = this.#open.get(mention.entity) ?? [];
    this.#open.set(mention.entity, [...stack, { ...mention, line: this.#lineNumber }]);
  }

  protected closeMention(entity: string, last: number): AnnotatedMention[] {
    const stack = this.#open.get(entity);
    if (!stack) {
      this.unbalanced(`a mention of entity ${entity} is closed but was never opened`, this.#lineNumber);
      return [];
    }
    const { line: _, ...mention } = stack.pop()!;
    if (stack.length === 0) this.#open.delete(entity);
    return [{ ...mention, last }];
  }

  protected unbalanced(problem: string, line: number): void {
    throw this.error(problem, line);
  }

  protected error(problem: string, line = this.#lineNumber): CorefError {
    return new CorefError("ERR_SYNTAX", `${this.#name}, line ${line}: ${problem}.`);
  }

  #endSentence(): void {
    if (this.words.length === 0) return;
    const tree = this.tree.length === this.words.length ? this.tree : undefined;
    const columns = { format: this.format, lines: this.#lines.splice(0) };
    const sentence = sentenceOf(this.words, this.opensParagraph, this.speaker);
    this.#items.push({ ...sentence, mentions: this.mentions, tree, columns });
    [this.words, this.tree, this.mentions] = [[], [], []];
    this.speaker = undefined;
    this.opensParagraph = false;
  }
}
