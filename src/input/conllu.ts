import type { AnnotatedMention } from "./annotated.js";
import { CorpusReader } from "./corpus-reader.js";

const COLUMN_COUNT = 10;
const BRACKET = /\(([^()]+)(\))?|([^()]+)\)/y;
const PART = /^(.*)\[(\d+)\/(\d+)\]$/;

/**
 * Reads CoNLL-U with CorefUD's `Entity=` annotation. Empty nodes are not tokens, so zero mentions are left out.
 * A discontinuous mention is read as the span from its first word to its last.
 */
export class ConlluReader extends CorpusReader {
  protected readonly format = "conllu";
  #fields = ["eid", "etype", "head", "other"];
  /** The multiword token that the next rows are parts of. */
  #multiword = { lastId: 0, spaceAfter: true };
  readonly #firstParts = new Map<string, AnnotatedMention>();

  protected readComment(text: string): void {
    const [, key, value] = /^#\s*([^=]*?)\s*(?:=\s*(.*))?$/.exec(text) ?? [];
    if (key === "newdoc" || key === "newdoc id") this.openDocument(value);
    else if (key === "newpar" || key === "newpar id") this.opensParagraph = true;
    else if (key === "global.Entity" && value) this.#fields = value.split("-");
    else if (key === "speaker") this.speaker = value;
  }

  protected readRow(text: string): void {
    const columns = text.split("\t");
    const [id = "", form = "", , tag = "", , , parent = "", relation = "", , misc = ""] = columns;
    if (columns.length !== COLUMN_COUNT || !/^\d+(?:[-.]\d+)?$/.test(id) || form === "") {
      throw this.error(`expected CoNLL-U: ${COLUMN_COUNT} columns between tabs, the first a word number`);
    }
    const notes = misc.split("|");
    const spaceAfter = !notes.includes("SpaceAfter=No");
    if (id.includes("-")) {
      this.#multiword = { lastId: Number(id.split("-")[1]), spaceAfter };
      return;
    }
    const isToken = !id.includes(".");
    const entities = notes.find((note) => note.startsWith("Entity="))?.slice("Entity=".length);
    if (entities) this.#readBrackets(entities, isToken ? this.position : this.position - 1);
    if (!isToken) return;

    if (/^\d+$/.test(parent)) {
      const sentenceStart = this.position - this.words.length;
      this.tree.push({ parent: parent === "0" ? -1 : sentenceStart + Number(parent) - 1, relation, tag });
    }
    const partsLeft = this.#multiword.lastId - Number(id);
    this.addWord({
      text: form,
      spaceAfter: partsLeft < 0 ? spaceAfter : partsLeft === 0 && this.#multiword.spaceAfter,
    });
    if (partsLeft === 0) this.#multiword.lastId = 0;
  }

  #readBrackets(cell: string, last: number): void {
    for (BRACKET.lastIndex = 0; BRACKET.lastIndex < cell.length;) {
      const match = BRACKET.exec(cell);
      if (!match) throw this.error(`"Entity=${cell.slice(0, 40)}" is not CorefUD's bracket notation`);
      const [, opened, closedAtOnce, closed] = match;
      const values = opened?.split("-") ?? [closed!];
      const entity = values[0]!;
      if (opened !== undefined) {
        const attributes = Object.fromEntries(values.map((value, i) => [this.#fields[i] ?? "", value]));
        const given = /^[1-9]\d*$/.test(attributes["head"] ?? "") && !PART.test(entity);
        const head = given ? this.position + Number(attributes["head"]) - 1 : undefined;
        this.openMention({ entity, first: this.position, head, attributes });
      }
      if (closedAtOnce ?? closed) this.closeMention(entity, last).forEach((mention) => this.#add(mention));
    }
  }

  #add(mention: AnnotatedMention): void {
    const [, entity, part, parts] = PART.exec(mention.entity) ?? [];
    if (entity !== undefined) {
      if (part === "1") this.#firstParts.set(entity, mention);
      if (part !== parts) return;
      mention = { ...(this.#firstParts.get(entity) ?? mention), entity, last: mention.last };
      this.#firstParts.delete(entity);
    }
    if (mention.last >= mention.first) this.mentions.push(mention);
  }
}
