import { CorpusReader } from "./corpus-reader.js";

const WORD_COLUMN = 3;
const SPEAKER_COLUMN = 9;
const EMPTY = /^[-_*]?$/;
const STAGE_DIRECTION = "_stage";
const BRACKET = /\|?(?:\(([^()|]+)(\))?|([^()|]+)\))/y;

/**
 * Reads CoNLL-2012: the word is in the fourth column, the speaker in the tenth and coreference in the last.
 * A row may also be only a word and its coreference.
 */
export class ConllReader extends CorpusReader {
  protected readonly format = "conll";

  protected readComment(text: string): void {
    if (/^#\s*end document/.test(text)) return this.closeDocument();
    const header = /^#\s*begin document\s*(.*)$/.exec(text)?.[1];
    if (header === undefined) return;
    const [, name = header, part = "0"] = /^\((.*)\);?\s*(?:part\s+(\d+))?$/.exec(header) ?? [];
    this.openDocument(Number(part) === 0 ? name : `${name}#${Number(part)}`);
  }

  protected readRow(text: string): void {
    const columns = text.split(text.includes("\t") ? / *\t[ \t]*/ : / +/);
    const isPair = columns.length === 2;
    const word = columns[isPair ? 0 : WORD_COLUMN];
    if (word === undefined || !(isPair || /^\d+$/.test(columns[2]!))) {
      throw this.error("expected CoNLL-2012 columns (document, part, word number, word, …, coreference)");
    }
    const speaker = columns.length > SPEAKER_COLUMN + 1 ? columns[SPEAKER_COLUMN]! : "";
    if (this.words.length === 0 && !EMPTY.test(speaker) && speaker !== STAGE_DIRECTION) this.speaker = speaker;
    if (isPair || columns.length > WORD_COLUMN + 1) this.#readBrackets(columns.at(-1)!);
    this.addWord({ text: word, spaceAfter: true });
  }

  #readBrackets(cell: string): void {
    if (EMPTY.test(cell)) return;
    for (BRACKET.lastIndex = 0; BRACKET.lastIndex < cell.length;) {
      const match = BRACKET.exec(cell);
      if (!match) throw this.error(`"${cell.slice(0, 40)}" in the last column is not coreference such as (3 or 3)`);
      const [, opened, closedAtOnce, closed] = match;
      if (opened !== undefined) this.openMention({ entity: opened, first: this.position });
      if (closedAtOnce ?? closed) this.mentions.push(...this.closeMention(opened ?? closed!, this.position));
    }
  }
}
