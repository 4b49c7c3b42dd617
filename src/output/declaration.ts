import type { Format } from "./format.js";

const DECLARATION =
  /(<\?xml[^>]*encoding=["']?|<meta[^>]*charset=["']?|^Content-Type: *text[^]{0,80}?charset="?)((?!utf-?8|us-ascii)[\w-]{5,})(["']?)/gim;

/**
 * Output is UTF-8, so a page, an XML file or a mail that comes back must not go on naming another encoding. The new name
 * is padded to the old one's length, which keeps the offsets of the edits right.
 */
export function declaringUtf8(format: Format): Format {
  let atOpening = true;
  return {
    ...format,
    *push(event) {
      if (event.type === "document") atOpening = true;
      for (const text of format.push(event)) {
        // A quoted text is ASCII, and its charset says what its codes stand for.
        const needsIt = atOpening && !/^Content-Transfer-Encoding: *quoted/im.test(text);
        yield needsIt
          ? text.replace(
              DECLARATION,
              (_, before: string, name: string, mark: string) =>
                before + `utf-8${mark}`.padEnd(name.length + mark.length),
            )
          : text;
        atOpening &&= event.type !== "sentence";
      }
    },
  };
}
