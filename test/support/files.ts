import { buffer } from "node:stream/consumers";
import { deflateSync } from "node:zlib";
import { ZipFile } from "yazl";

export interface Chapter {
  readonly title: string;
  readonly paragraphs: readonly string[];
}

export interface Spoken {
  readonly speaker: string;
  /** In seconds. */
  readonly time: number;
  readonly text: string;
}

type Content = string | Buffer;

const escaped = (text: string): string => text.replace(/[&<>']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const each = <T>(items: readonly T[], write: (item: T, index: number) => string): string => items.map(write).join("");
const wrapped = (text: string, width = 60): string[] =>
  text.match(new RegExp(`\\S(?:.{0,${width}}(?= |$)|\\S*)`, "g")) ?? [];
const paragraphsOf = (chapters: readonly Chapter[]): string[] =>
  chapters.flatMap(({ title, paragraphs }) => [title, ...paragraphs]);
/** Puts marks around a paragraph's second word. */
const stressed = (text: string, open: string, close: string): string =>
  text.replace(/(?<=^\S+ )\p{L}+(?= )/u, `${open}$&${close}`);

export function zip(files: Readonly<Record<string, Content>>): Promise<Buffer> {
  const archive = new ZipFile();
  for (const [path, content] of Object.entries(files))
    archive.addBuffer(Buffer.from(content), path, { compress: path !== "mimetype" });
  archive.end();
  return buffer(archive.outputStream);
}

export function plain(chapters: readonly Chapter[]): string {
  return each(paragraphsOf(chapters), (text) => `${wrapped(text).join("\n")}\n\n`);
}

function body({ title, paragraphs }: Chapter): string {
  return `<h2>${escaped(title)}</h2>\n${each(paragraphs, (text) => `<p class="text">${wrapped(stressed(escaped(text), "<em>", "</em>")).join("\n  ")}</p>\n`)}`;
}

function page(content: string): string {
  return `<!DOCTYPE html>\n<html><head><title>Ann's Page</title><style>p { color: red }</style></head>\n<body>${content}<script>let Bob = "he";</script></body></html>\n`;
}

/** The files are packed, and listed, in the reverse of the order of reading. */
export function epub(chapters: readonly Chapter[], more: Readonly<Record<string, Content>> = {}): Promise<Buffer> {
  const numbered = chapters.map((chapter, i) => ({ ...chapter, id: `c${chapters.length - i}` }));
  const items = each(
    numbered.toReversed(),
    ({ id }) => `<item id="${id}" href="text/${id}%20a.xhtml" media-type="application/xhtml+xml"/>`,
  );
  return zip({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>',
    "book/content.opf": `<package><manifest>${items}<item id="nav" href="nav.xhtml" properties="nav"/></manifest><spine><itemref idref="nav"/>${each(numbered, ({ id }) => `<itemref idref="${id}"/>`)}</spine></package>`,
    "book/nav.xhtml": page(
      `<nav epub:type="toc"><ol>${each(numbered, ({ id, title }) => `<li><a href="text/${id}%20a.xhtml">${escaped(title)}</a></li>`)}</ol></nav>`,
    ),
    ...Object.fromEntries(
      numbered.toReversed().map((chapter) => [`book/text/${chapter.id} a.xhtml`, page(body(chapter))]),
    ),
    ...more,
  });
}

export function docx(paragraphs: string): Promise<Buffer> {
  const space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  return zip({
    "[Content_Types].xml": "<Types/>",
    "word/styles.xml": `<w:styles ${space}><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style></w:styles>`,
    "word/document.xml": `<?xml version="1.0" encoding="UTF-8"?><w:document ${space}><w:body>${paragraphs}</w:body></w:document>`,
  });
}

/** Word cuts a paragraph into runs wherever it likes, inside words too. */
function wordParagraph(text: string, style = ""): string {
  const runs = each(
    text.match(/.{1,77}/gu) ?? [],
    (run) => `<w:r><w:t xml:space="preserve">${escaped(run)}</w:t></w:r>`,
  );
  return `<w:p>${style && `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`}${runs}</w:p>`;
}

/** From each page's drawing commands. */
export function pdf(pages: readonly Content[], trailer = ""): Buffer {
  const objects: Content[] = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${each(pages, (_, i) => `${4 + 2 * i} 0 R `)}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding /WinAnsiEncoding >>",
    ...pages.flatMap((commands, i) => {
      const packed = deflateSync(typeof commands === "string" ? Buffer.from(commands, "latin1") : commands);
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * i} 0 R >>`,
        `<< /Length ${packed.length} /Filter /FlateDecode >>\nstream\n${packed.toString("latin1")}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  const table = each(objects, (object, i) => {
    const entry = `${`${file.length}`.padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object.toString()}\nendobj\n`;
    return entry;
  });
  const count = objects.length + 1;
  return Buffer.from(
    `${file}xref\n0 ${count}\n0000000000 65535 f \n${table}trailer\n<< /Size ${count} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`,
    "latin1",
  );
}

export function drawn(text: string, x: number, y: number, size = 11): string {
  const bytes = text
    .replace(/[()\\]/g, "\\$&")
    .replace(/[‘’“”—]/g, (mark) => `\\${"221 222 223 224 227".split(" ")["‘’“”—".indexOf(mark)]!}`);
  return `BT /F ${size} Tf ${x} ${y} Td (${bytes.replace(/[^ -ÿ]/g, "?")}) Tj ET\n`;
}

/** Sets a book with indents, broken words, running heads and page numbers. */
export function typeset(chapters: readonly Chapter[], linesPerPage: number): Buffer {
  const lines = chapters.flatMap(({ title, paragraphs }) => [
    { text: title, x: 60, size: 16 },
    ...paragraphs.flatMap((paragraph) =>
      wrapped(paragraph)
        .join("\n")
        .replace(/\n(\p{L}\p{Ll}{2})(?=\p{Ll}{4})/gu, " $1-\n")
        .split("\n")
        .map((text, i) => ({ text, x: i === 0 ? 75 : 60, size: 11 })),
    ),
  ]);
  return pdf(
    Array.from({ length: Math.ceil(lines.length / linesPerPage) }, (_, number) => {
      const own = lines.slice(number * linesPerPage, (number + 1) * linesPerPage);
      return (
        drawn(lines.length > linesPerPage ? "Tales of the Coast" : "", 200, 770, 9) +
        each(own, ({ text, x, size }, i) => drawn(text, x, 730 - 14 * i, size)) +
        drawn(`${number + 1}`, 290, 30, 9)
      );
    }),
  );
}

export function mail(text: string, header = ""): string {
  const encoded = text
    .replace(/[^\n -<>-~]/gu, (character) => Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "=$&"))
    .replace(/(?:=..|[^=\n]){40}(?=.)/g, "$&=\n");
  return `${header}MIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n${encoded}`.replace(
    /\n/g,
    "\r\n",
  );
}

/** Ways to write a story, by the file's name. */
export const STORY_FILES: Readonly<Record<string, (chapters: readonly Chapter[]) => Content | Promise<Buffer>>> = {
  "story.txt": plain,
  "utf-16.txt": (chapters) => Buffer.from(`\ufeff${plain(chapters)}`, "utf16le"),
  "broken-words.txt": (chapters) => plain(chapters).replace(/(?<!\n)\n(\p{L}\p{Ll}{2})(?=\p{Ll}{4})/gu, " $1-\n"),
  "coloured.log": (chapters) => plain(chapters).replace(/^\S+/gm, "\x1b[1;32m$&\x1b[0m"),
  "story.md": (chapters) =>
    `---\nauthor: Ann Other\n---\n\n${each(chapters, ({ title, paragraphs }) => `## ${title}\n\n${each(paragraphs, (text, i) => `${wrapped(i % 2 ? stressed(text, "**", "**") : stressed(text, "[", "][site]")).join("\n")}\n\n`)}`)}[site]: https://example.org/Bob\n`,
  "story.html": (chapters) => page(each(chapters, body)),
  "story.xml": (chapters) =>
    `<?xml version="1.0"?>\n<TEI><teiHeader><author>Ann Other</author></teiHeader><text><body>\n${each(chapters, ({ title, paragraphs }) => `<div><head>${escaped(title)}</head>\n${each(paragraphs, (text) => `<p>${stressed(escaped(text), '<pb n="2"/><hi>', "</hi>").replace(/“([^“”]*)”/g, "<said>$1</said>")}</p>\n`)}</div>\n`)}</body></text></TEI>\n`,
  "story.epub": (chapters) => epub(chapters),
  "story.docx": (chapters) =>
    docx(
      each(
        chapters,
        ({ title, paragraphs }) =>
          wordParagraph(title, "berschrift1") + each(paragraphs, (text) => wordParagraph(text)),
      ),
    ),
  "story.pdf": (chapters) => typeset(chapters, paragraphsOf(chapters).length > 100 ? 45 : 5),
  "story.eml": (chapters) => mail(plain(chapters)),
  "story.csv": (chapters) => `id,text\r\nstory,"${plain(chapters).replace(/"/g, '""')}"\r\n`,
};

const clock = (seconds: number): string => new Date(seconds * 1000).toISOString().slice(11, 23);
const lined =
  (write: (turn: Spoken) => string) =>
  (turns: readonly Spoken[]): string =>
    each(turns, (turn) => `${write(turn)}\n`);

/** Each turn is cut into cues of a few words, whatever its sentences. */
function cues(
  turns: readonly Spoken[],
  write: (speaker: string, text: string, isFirst: boolean) => string,
  decimal = ".",
): string {
  let number = 0;
  return each(turns, ({ speaker, time, text }) => {
    const parts = wrapped(text, 24).reduce<string[]>(
      (all, part) =>
        /[.!?]["”]?$/.test(all.at(-1) ?? "") ? [...all.slice(0, -1), `${all.at(-1)!}\n${part}`] : [...all, part],
      [],
    );
    return each(
      parts,
      (part, i) =>
        `${++number}\n${`${clock(time + i / 10)} --> ${clock(time + (i + 1) / 10)}`.replace(/\./g, decimal)}\n${write(speaker, part, i === 0)}\n\n`,
    );
  });
}

/** Ways to write a meeting in which each turn opens with its speaker's name. */
export const MEETING_FILES: Readonly<Record<string, (turns: readonly Spoken[]) => Content | Promise<Buffer>>> = {
  "meeting.txt": lined(({ speaker, text }) => `${speaker}: ${text}`),
  "zoom.vtt": (turns) => `WEBVTT\n\n${cues(turns, (speaker, text) => `${speaker}: ${escaped(text)}`)}`,
  "teams.vtt": (turns) =>
    `WEBVTT\n\nNOTE Ann made this\n\n${cues(turns, (speaker, text) => `<v ${speaker}>${escaped(text)}</v>`).replace(/^\d+$/gm, "3f2a-9c/$&-0")}`,
  "meeting.srt": (turns) =>
    cues(turns, (speaker, text, isFirst) => (isFirst ? `[${speaker}] ${text}` : `<i>${text}</i>`), ",").replace(
      /\n/g,
      "\r\n",
    ),
  "time-above.txt": lined(({ speaker, time, text }) => `${speaker}  ${clock(time).slice(4, 8)}\n${text}\n`),
  "time-before.txt": lined(({ speaker, time, text }) => `[${clock(time).slice(0, 8)}] ${speaker}: ${text}`),
  "time-inside.txt": lined(({ speaker, time, text }) => `${speaker} (${clock(time).slice(3, 8)}): ${text}`),
  "chat.txt": lined(({ speaker, text }) => `[04.03.25, 09:00:12] ${speaker}: ${text}`),
  "angles.txt": lined(({ speaker, text }) => `<${speaker}> ${text}`),
  "bold.md": lined(({ speaker, text }) => `**${speaker}:** ${text}\n`),
  "meeting.html": (turns) => page(each(turns, ({ speaker, text }) => `<p><b>${speaker}</b>: ${escaped(text)}</p>`)),
  "meeting.xml": (turns) =>
    `<TEI><text>${each(turns, ({ speaker, text }) => `<sp><speaker>${speaker}</speaker>\n<p>${escaped(text)}</p></sp>\n`)}</text></TEI>`,
  "meeting.docx": (turns) =>
    docx(
      each(
        turns,
        ({ speaker, time, text }) => wordParagraph(`${speaker}  ${clock(time).slice(4, 8)}`) + wordParagraph(text),
      ),
    ),
  "meeting.pdf": (turns) =>
    typeset([{ title: "", paragraphs: turns.map(({ speaker, text }) => `${speaker}: ${text}`) }], 45),
};

/** Ways in which the speaker's name is no part of the text. */
export const TURN_FILES: Readonly<Record<string, (turns: readonly Spoken[]) => string>> = {
  "turns.json": (turns) => JSON.stringify({ turns }),
  "whisper.json": (turns) => {
    const segments = turns.flatMap(({ speaker, time, text }) =>
      wrapped(text, 24).map((part, i) => ({ start: time + i / 10, text: ` ${part}`, speaker })),
    );
    return JSON.stringify({ text: each(segments, ({ text }) => text), segments, language: "en" });
  },
  "messages.json": (turns) =>
    JSON.stringify(
      turns.map(({ speaker, text }) => ({ role: "user", name: speaker, content: text })),
      null,
      1,
    ),
};
