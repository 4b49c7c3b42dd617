import { CorefError } from "../../errors.js";
import { words } from "../../language/language.js";
import type { Reading } from "../markup/reading.js";
import type { Archive, XmlHandlers } from "./archive.js";
import type { Extraction } from "./container.js";

/** Deleted and moved text, a drawing's second copy, a style before its change, formulas and reading aids. */
const UNSEEN = words("del moveFrom Fallback pPrChange rPrChange oMath rt");
/** Word keeps its own styles' names in English in every language. */
const CONTENTS_STYLE = /^toc (?:\d|heading)$/;
const CODE_STYLE = /^(?:source code|html preformatted|code)$/;
const NOTES = ["word/footnotes.xml", "word/endnotes.xml"];

interface Style {
  name?: string | undefined;
  basedOn?: string | undefined;
  /** A heading's, from 1. */
  level?: number | undefined;
}

/** Reads a Word document's text with its changes accepted, and then its notes. Headers, footers and comments are unseen. */
export async function* extractDocx(archive: Archive, path: string, reading: Reading): Extraction {
  const parts = [path, ...NOTES.filter((notes) => archive.has(notes))];
  archive.checkLength(parts);
  const body = new BodyReader(reading, await stylesOf(archive));
  for (const part of parts) yield* archive.parse(part, body);
  if (reading.tail === "" && body.hasPictures)
    throw new CorefError(
      "ERR_BINARY",
      `${archive.name} has no text, only pictures. Run text recognition (OCR) on it first.`,
    );
}

function levelOf(outline: string | undefined): number | undefined {
  return Number(outline) < 6 ? Number(outline) + 1 : undefined;
}

async function stylesOf(archive: Archive): Promise<Map<string, Style>> {
  const styles = new Map<string, Style>();
  let style: Style = {};
  if (!archive.has("word/styles.xml")) return styles;
  await archive.readIndex("word/styles.xml", {
    open(name, { styleId = "", val }) {
      if (name === "style") styles.set(styleId, (style = {}));
      else if (name === "name") style.name = val?.toLowerCase();
      else if (name === "basedOn") style.basedOn = val;
      else if (name === "outlineLvl") style.level = levelOf(val);
    },
  });
  return styles;
}

class BodyReader implements XmlHandlers {
  hasPictures = false;
  readonly #reading: Reading;
  readonly #styles: ReadonlyMap<string, Style>;
  /** How deep the parser is in something unseen. */
  #unseen = 0;
  #paragraph: { level?: number | undefined; isUnseen?: boolean } = {};
  #run: { isUnseen?: boolean; isRaised?: boolean } | undefined;
  #inText = false;

  constructor(reading: Reading, styles: ReadonlyMap<string, Style>) {
    this.#reading = reading;
    this.#styles = styles;
  }

  open(name: string, { val, type }: Readonly<Record<string, string>>): void {
    const [reading, run] = [this.#reading, this.#run];
    if (this.#unseen > 0 || UNSEEN.has(name)) this.#unseen++;
    else if (name === "p") this.#endParagraph();
    else if (name === "pStyle") this.#takeStyle(val ?? "");
    else if (name === "outlineLvl") this.#setLevel(levelOf(val));
    else if (name === "r") this.#run = {};
    else if (name === "t") this.#inText = true;
    else if (name === "drawing" || name === "pict") this.hasPictures = true;
    else if (!run) return;
    else if (name === "vanish") run.isUnseen = !/^(?:0|false|off)$/.test(val ?? "");
    else if (name === "vertAlign") run.isRaised = val === "superscript";
    else if (name === "tab" || (name === "br" && (type === "page" || this.#paragraph.level))) reading.leave("space");
    else if (name === "br" || name === "cr") reading.breakLine();
    else if (name === "noBreakHyphen") this.#read("-");
  }

  close(name: string): void {
    if (this.#unseen > 0) this.#unseen--;
    else if (name === "p") this.#endParagraph();
    else if (name === "r") this.#run = undefined;
    else if (name === "t") this.#inText = false;
  }

  text(text: string): void {
    const isNoteMark = this.#run?.isRaised && !/\p{L}{2}/u.test(text);
    if (this.#inText && !this.#run?.isUnseen && !isNoteMark) this.#read(text.replace(/[\r\n]+/g, " "));
  }

  #read(text: string): void {
    if (!this.#paragraph.isUnseen) this.#reading.insert(this.#reading.atParagraph ? text.trimStart() : text);
  }

  #takeStyle(id: string): void {
    const style = this.#styles.get(id);
    const levelIn = (own: Style | undefined, name = own?.name ?? ""): number | undefined =>
      own?.level ?? levelOf(`${Number(/^heading ?(\d)$/i.exec(name)?.[1]) - 1}`);
    this.#paragraph.isUnseen = CONTENTS_STYLE.test(style?.name ?? "");
    this.#reading.inCode = CODE_STYLE.test(style?.name ?? "");
    this.#setLevel(levelIn(style, style?.name ?? id) ?? levelIn(this.#styles.get(style?.basedOn ?? "")));
  }

  #setLevel(level: number | undefined): void {
    if (level !== undefined) this.#reading.beginTitle();
    this.#paragraph.level = level ?? this.#paragraph.level;
  }

  #endParagraph(): void {
    const { level } = this.#paragraph;
    if (level !== undefined) this.#reading.endTitle((section) => ({ section, level }));
    this.#reading.leave("paragraph");
    [this.#paragraph, this.#run, this.#reading.inCode] = [{}, undefined, false];
  }
}
