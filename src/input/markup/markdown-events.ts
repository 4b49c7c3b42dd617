import type { postprocess } from "micromark";
import { LANGUAGES } from "../../language/index.js";
import { labelOf } from "../../text/labels.js";
import type { Markup } from "../../text/types.js";
import { ElementReader } from "./elements.js";
import { isProse, looksLikeCode } from "./plain.js";
import type { Reading } from "./reading.js";
import { readEscaped } from "./references.js";
import type { ReaderContext } from "./stage.js";
import { HTML } from "./vocabularies.js";

export type MarkdownEvent = ReturnType<typeof postprocess>[number];
type Token = MarkdownEvent[1];

/** Some Markdown, parsed. */
export interface Part {
  readonly events: readonly MarkdownEvent[];
  readonly text: string;
  /** Where `text` starts in the source, and how much of it is to be read. */
  readonly origin: number;
  readonly to: number;
  /** Whether its first paragraph may be the rest of one that has been read. */
  readonly continues: boolean;
}

const BLOCKS =
  /^(?:paragraph|atxHeading|setextHeading|table(?:Header|Data)|code(?:Fenced|Indented)|htmlFlow|thematicBreak|listItemPrefix)$/;
const UNSEEN = /^(?:definition|resource|reference|image|tableDelimiterRow|setextHeadingLine)$/;
const INLINE_CODE_TAG = /^<\/?(?:code|kbd|samp|tt)\b/i;
const NAME = /^[\p{L}\p{N}]+(?:[-_ ][\p{L}\p{N}]+){0,3}$/u;
/** The most that the tokeniser takes for one token between code marks. */
const MAX_CODE_LENGTH = 80;

/** Tells a reading which of the parser's tokens are words, and where the blocks and headings are. */
export function readMarkdownEvents(reading: Reading, part: Part, context: ReaderContext): void {
  const { events, text, origin, to } = part;
  let continues = part.continues && !/^\s*>/.test(text);
  /** A token whose insides are passed over. */
  let passed: Token | undefined;
  /** How many block quotations and `<code>` tags are open. */
  let [quotations, inCode, level] = [0, false, 1];
  const moveTo = (token: Token, markup: Markup = "markdown"): number => {
    reading.skip(origin + token.start.offset);
    reading.markup = quotations > 0 || inCode ? "fixed" : markup;
    return origin + Math.min(token.end.offset, to);
  };

  for (const [kind, token] of events) {
    const { type } = token;
    if (kind === "enter" && token.start.offset >= to) break;
    if (passed) {
      if (passed === token) passed = undefined;
      continue;
    }
    if (type === "blockQuote") quotations += kind === "enter" ? 1 : -1;
    if (kind === "exit") {
      if (/^(?:atx|setext)Heading$/.test(type)) {
        reading.endTitle((title) => ({ section: title.replace(/^#+ /, ""), level }));
        reading.leave("paragraph");
      }
      continue;
    }
    const source = text.slice(token.start.offset, Math.min(token.end.offset, to));
    if (BLOCKS.test(type)) {
      if (!continues || type !== "paragraph") reading.leave("paragraph");
      else if (/^\s+$/.test(reading.ahead(origin + token.start.offset))) reading.keep(origin + token.start.offset);
      continues = inCode = false;
    }

    if (type === "codeIndented" && context.guessed && isIndentedText(source)) reading.keep(moveTo(token, "plain"));
    else if (type === "codeFenced" && context.guessed && origin + token.start.offset === 0 && wrapsText(source))
      readWrapped(reading, moveTo(token, "plain"), source);
    else if (type === "codeFenced" || type === "codeIndented") readCodeBlock(reading, moveTo(token));
    else if (type === "listItemPrefix") {
      readItemMark(reading, moveTo(token), source);
      continues = true;
    } else if (type === "htmlFlow") readHtml(reading, moveTo(token), context.name);
    else if (type === "codeText") readCode(reading, moveTo(token, "fixed"));
    else if (type === "htmlText") {
      if (INLINE_CODE_TAG.test(source)) inCode = !source.startsWith("</");
      if (/^<br\b/i.test(source)) reading.leave("line");
      // "<dana> …" opens a turn in a chat's log.
      else if (isNickname(source, text, token)) reading.keep(moveTo(token));
    } else if (type === "autolink") reading.leave("space");
    else if (!UNSEEN.test(type)) {
      if (type === "data") readWords(reading, moveTo(token), isLinkLabel(text, token));
      else if (type === "characterEscape") reading.put(moveTo(token), source.slice(1));
      else if (type === "characterReference") readEscaped(reading, moveTo(token));
      else if (type === "lineEnding") reading.leave("line");
      else if (type === "atxHeading" || type === "setextHeading") {
        level = /^#+/.exec(source)?.[0].length ?? (/=\s*$/.test(source) ? 1 : 2);
        // In a text that need not be Markdown, a rule under several lines ends a scene.
        if (!context.guessed || token.end.line - token.start.line < 2) reading.beginTitle();
        if (context.keepsHeadingMarks && type === "atxHeading")
          reading.keep(moveTo(token) - source.replace(/^#+\s*/, "").length);
      }
      continue;
    }
    passed = token;
  }
  // White space at the end shows the later stages that the last word, or its paragraph, is whole.
  reading.skip(origin + text.slice(0, to).trimEnd().length);
  if (reading.position < origin + to && !reading.atParagraph) reading.join();
  reading.keep(origin + to);
}

function isNickname(tag: string, text: string, { start, end }: Token): boolean {
  const opensLine = start.column === 1 && text[end.offset] === " ";
  return opensLine && /^<[\w-]+>$/.test(tag) && tag !== "<br>" && !text.includes(`</${tag.slice(1)}`);
}

/** In "[her notes]" and "[her notes][]", the words are also what finds the link's target. */
function isLinkLabel(text: string, { start, end }: Token): boolean {
  const around = text.slice(Math.max(start.offset - 1, 0), end.offset + 3);
  return /^\[[^\]]*\](?![(]|\[[^\]])/.test(around);
}

function readWords(reading: Reading, to: number, fixed: boolean): void {
  if (fixed) reading.markup = "fixed";
  reading.keep(to);
}

/** Books indent their letters and verse, and some every paragraph. */
function isIndentedText(block: string): boolean {
  const lines = block.split(/[\r\n]+/);
  return (
    lines.some(isProse) || (lines.some((line) => /^\s*["'“‘„»«—]?\p{Lu}/u.test(line)) && !lines.some(looksLikeCode))
  );
}

/** A text that was copied from a chat may be in a fence as a whole. */
function wrapsText(block: string): boolean {
  const [, firstLine] = /^(?:`+|~+) ?(?:|text|txt|plain\w*)\s*[\r\n]\s*(.*)/.exec(block) ?? [];
  return firstLine !== undefined && (isProse(firstLine) || labelOf(firstLine)?.voice.time !== undefined);
}

function readWrapped(reading: Reading, to: number, block: string): void {
  reading.skip(reading.position + block.search(/[\r\n]/));
  reading.keep(to - (block.length - block.replace(/[\r\n][`~]+\s*$/, "").length));
}

function readCodeBlock(reading: Reading, to: number): void {
  reading.keepCode(to);
  reading.leave("paragraph");
}

/** The segmenter passes over a bullet, but would take a number for a sentence. */
function readItemMark(reading: Reading, to: number, mark: string): void {
  if (/^\d/.test(mark)) reading.keepCode(to);
  else reading.put(to, `${mark[0]} `);
}

/** A name is read as a word. Other code keeps its marks, which make it one token. */
function readCode(reading: Reading, to: number): void {
  const [, opening = "", code = ""] = /^(`+\s*)(.*?)\s*`+$/s.exec(reading.ahead(to)) ?? [];
  const isPronoun = Object.values(LANGUAGES).some(({ pronouns }) => pronouns.has(code.toLowerCase()));
  if (NAME.test(code) && !isPronoun) {
    reading.skip(reading.position + opening.length);
    reading.keep(reading.position + code.length);
  } else {
    const shown = code.replace(/\s+/g, " ").replace(/[`']/g, "’");
    reading.put(to, `\`${shown.length > MAX_CODE_LENGTH ? "…" : shown || "…"}\``);
  }
}

function readHtml(reading: Reading, to: number, name: string): void {
  const elements = new ElementReader(reading, HTML, name, reading.markup === "fixed" ? "fixed" : "html");
  elements.write(reading.ahead(to));
  elements.end();
  reading.leave("paragraph");
}
