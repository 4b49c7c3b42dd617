import { posix } from "node:path";
import { unescape } from "node:querystring";
import { Parser } from "htmlparser2";
import { CorefError } from "../../errors.js";
import { ElementReader, type Title } from "../markup/elements.js";
import type { Reading } from "../markup/reading.js";
import { HTML } from "../markup/vocabularies.js";
import { damaged, MAX_INDEX_LENGTH, type Archive } from "./archive.js";
import type { Extraction } from "./container.js";

interface Book {
  /** The paths of its texts, in the order of reading. */
  readonly spine: string[];
  readonly contents: string | undefined;
}

/** Reads a book's texts in the order of its spine, with the titles that its table of contents gives them. */
export async function* extractEpub(archive: Archive, containerPath: string, reading: Reading): Extraction {
  const { spine, contents } = await bookOf(archive, containerPath);
  await refuseProtected(archive, containerPath, spine);
  archive.checkLength(spine);
  const titles =
    contents !== undefined && archive.has(contents) ? await titlesOf(archive, contents) : new Map<string, Title>();
  /** The title of a file with no text, such as a chapter's picture, goes to the next. */
  let title: Title | undefined;
  for (const path of spine) {
    const titleAt = ({ id, name }: Record<string, string>): Title | undefined => titles.get(`${path}#${id ?? name}`);
    const elements = new ElementReader(reading, { ...HTML, titleAt }, archive.name);
    elements.title = titles.get(path) ?? title;
    for await (const lines of archive.lines(path)) {
      for (const line of lines) {
        reading.add(line);
        elements.write(line);
      }
      yield;
    }
    elements.end();
    reading.skip();
    reading.leave("paragraph");
    title = elements.title;
  }
  if (reading.tail.trim() === "")
    throw new CorefError(
      "ERR_BINARY",
      `${archive.name} has no text, only pictures. Run text recognition (OCR) on it first.`,
    );
}

/** The path that a link in a file leads to, with any fragment. */
function linked(from: string, href: string): string {
  return posix
    .join(href.startsWith("#") ? "" : posix.dirname(from), href.startsWith("#") ? from + href : unescape(href))
    .normalize();
}

async function bookOf(archive: Archive, containerPath: string): Promise<Book> {
  let root: string | undefined;
  await archive.readIndex(containerPath, { open: (_, attributes) => (root ??= attributes["full-path"]) });
  if (root === undefined) throw damaged(archive.name, "it names no package file");
  const packagePath = linked(posix.dirname(containerPath), root);

  const [texts, order] = [new Map<string, string>(), [] as string[]];
  let [navigation, ncx]: (string | undefined)[] = [];
  await archive.readIndex(packagePath, {
    open(name, { id = "", idref, href = "", properties = "", "media-type": type = "" }) {
      if (name === "itemref" && idref !== undefined) order.push(idref);
      if (name !== "item") return;
      const path = linked(packagePath, href);
      if (/\bnav\b/.test(properties)) navigation = path;
      if (type.includes("dtbncx")) ncx = path;
      else if (!type.startsWith("image/")) texts.set(id, path.replace(/#.*/, ""));
    },
  });
  // The table of contents is itself unseen, as every `nav` element is.
  const spine = [...new Set(order.flatMap((id) => texts.get(id) ?? []))];
  return { spine: spine.filter((path) => path !== navigation || spine.length === 1), contents: navigation ?? ncx };
}

/** Fonts are listed as encrypted too, in books that are not. */
async function refuseProtected(archive: Archive, containerPath: string, spine: readonly string[]): Promise<void> {
  const [path, texts] = [containerPath.replace(/container\.xml$/, "encryption.xml"), new Set(spine)];
  if (!archive.has(path)) return;
  await archive.readIndex(path, {
    open(_, { URI }) {
      if (URI !== undefined && texts.has(linked(posix.dirname(path), URI)))
        throw new CorefError("ERR_BINARY", `${archive.name} is encrypted (DRM). Use a copy that is not protected.`);
    },
  });
}

/** From EPUB 3's navigation page or EPUB 2's NCX file: a title for each link. Neither need be well formed. */
async function titlesOf(archive: Archive, path: string): Promise<Map<string, Title>> {
  const titles = new Map<string, Title>();
  let [words, href, level, isOtherList] = ["", "", 0, false];
  const add = (): void => {
    const [section, target] = [words.replace(/\s+/g, " ").trim().slice(0, 200), linked(path, href)];
    if (!isOtherList && section !== "" && !titles.has(target))
      titles.set(target, { section, level: Math.min(Math.max(level, 1), 6) });
  };
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (/^(?:nav|navmap|pagelist|navlist)$/.test(name))
          isOtherList = name !== "navmap" && !/\btoc\b/.test(attributes["epub:type"] ?? "");
        if (name === "ol" || name === "navpoint") level++;
        if (name === "a" || name === "navlabel") words = "";
        href = attributes["href"] ?? attributes["src"] ?? href;
        if (name === "content") add();
      },
      ontext: (text) => (words += text),
      onclosetag(name) {
        if (name === "ol" || name === "navpoint") level--;
        if (name === "a") add();
      },
    },
    { recognizeSelfClosing: true },
  );
  archive.checkLength([path], MAX_INDEX_LENGTH);
  for await (const lines of archive.lines(path)) parser.write(lines.join(""));
  return titles;
}
