import type { Input } from "./kinds.js";

/** So many bytes or characters of an input decide what it is. */
export const OPENING_LENGTH = 4100;

const MAX_TITLE_LINES = 8;
const PROLOG = String.raw`(?:\s|<\?[^>]*>|<!--(?:(?!-->)[^])*-->)*`;
const PAGE = new RegExp(String.raw`^${PROLOG}<(?:!doctype\s+html|html|head|body)[\s>]`, "i");
const XML = new RegExp(String.raw`^\s*<\?xml\s|^${PROLOG}<(?:!DOCTYPE\s|TEI[\s.>]|teiCorpus|[\w:.-]+\s+xmlns)`);
const FRAGMENT = new RegExp(
  String.raw`^${PROLOG}<(?:(?:p|div|h[1-6]|article|section|main|header|table|ul|ol|span|a|b|i|em|strong|title|script|style)[\s>][^]*</|(?:meta|link|img)\s)`,
  "i",
);
const SUBRIP = /^\s*(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *--> *\d+:\d\d:\d\d[,.]\d+[^\S\r\n]*(?:[XY]\d.*)?$/m;
const MAIL_HEADER = /^\s*(?:From \S+ .*\r?\n)?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*){2,}/;

/** The markup that a text opens with. Markdown is told later, line by line. */
export function markupOf(opening: string): "html" | "markdown" | undefined {
  if (!/^\s*</.test(opening)) return undefined;
  if (PAGE.test(opening)) return "html";
  if (!FRAGMENT.test(opening)) return undefined;
  return /^(?:#{1,6} \S|```)/m.test(opening) ? "markdown" : "html";
}

/** What an input's opening shows it to be. `field` is the name of the text's column, should it be a table. */
export function inputByOpening(opening: string, field: string): Input | undefined {
  if (/^\s*(?:\{\s*"|\[\s*(?:\{\s*["}]|\]\s*$)|\{.*[\r\n]+\{")/.test(opening)) return jsonInputOf(opening, field);
  if (/^\s*WEBVTT(?:\s|$)/.test(opening)) return "vtt";
  if (SUBRIP.exec(opening)?.index === 0) return "srt";
  if (/^\s*#begin document/.test(opening)) return "conll";
  if (/^\s*(?:#.*\r?\n)*(?:# (?:newdoc|sent_id|global\.\w+) ?[=i\r\n]|1(?:-\d)?(?:\t[^\t\n]+){9}\r?\n)/.test(opening))
    return "conllu";
  if (isMail(opening)) return "eml";
  if (!PAGE.test(opening) && XML.test(opening)) return "xml";
  return markupOf(opening) ?? (isTable(opening, field) ? "csv" : undefined);
}

/** Which of the inputs that are written in JSON. */
export function jsonInputOf(opening: string, field: string): Input {
  if (/^\s*\{\s*"type": ?"document",\s*"doc"/.test(opening)) return "events";
  const keys = firstKeys(opening);
  if (keys.has("role") && keys.has("content") && !keys.has(field.replace(/\..*/, "")) && !keys.has(field))
    return "messages";
  const firstLine = /^\s*(.*)/.exec(opening)![1]!.trimEnd();
  const isWhole =
    firstLine.endsWith("}") ||
    opening.trimStart().length === firstLine.length ||
    /^\{"/m.test(opening.trimStart().slice(1));
  return firstLine.startsWith("{") && isWhole ? "jsonl" : "json";
}

/** The keys of the first object, as far as the opening has them. */
function firstKeys(opening: string): Set<string> {
  const keys = new Set<string>();
  let depth = 0;
  for (const [token, key, colon] of opening.matchAll(/"((?:[^"\\]|\\.)*)(?:"|\\?$)(\s*:)?|[{}]/g)) {
    if (token === "{") depth++;
    else if (token === "}" && --depth === 0) break;
    else if (colon && depth === 1) keys.add(key!);
  }
  return keys;
}

function isMail(opening: string): boolean {
  const header = MAIL_HEADER.exec(opening)?.[0] ?? "";
  return (
    /^(?:Received|Return-Path|MIME-Version|Message-ID):/im.test(header) ||
    (/^From:.*@/im.test(header) && /^(?:To|Subject|Date):/im.test(header))
  );
}

/** A row of short names that has the field, perhaps under a title, or that comes first, above rows with as many. */
function isTable(opening: string, field: string): boolean {
  const lines = opening.split(/\r\n?|\n/, MAX_TITLE_LINES);
  return lines.some((line, i) => {
    const delimiter = /[,;\t]/.exec(line)?.[0];
    if (delimiter === undefined) return false;
    const names = line.split(delimiter).map((name) => name.replace(/^"|"$/g, "").toLowerCase());
    const isFull = (row = ""): boolean => row.split(delimiter).length >= names.length;
    // After a comma, prose has a space.
    if (!names.every((name) => /^(?:\p{L}[\p{L}\p{N}_. -]{0,30})?$/u.test(name)) || names.at(-1) === "") return false;
    if (names.includes(field.toLowerCase())) return true;
    return i === 0 && delimiter !== "\t" && isFull(lines[1]) && isFull(lines[2]);
  });
}

/** The encoding that a web page, an XML file or a mail names for itself. */
export function declaredEncoding(opening: string, input: Input): string | undefined {
  const pattern =
    input === "eml"
      ? /;\s*charset="?([\w-]+)/i
      : /^\s*<\?xml[^>]*encoding=["']([\w-]+)|<meta[^>]*charset=["']?([\w-]+)/i;
  return pattern.exec(opening)?.slice(1).find(Boolean);
}
