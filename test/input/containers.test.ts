import { expect, test } from "vitest";
import { CorefError } from "../../src/errors.js";
import { docx, drawn, epub, pdf, zip } from "../support/files.js";
import { read, sourceOf, told } from "../support/reading.js";

const BOOK = [
  { title: "Fog", paragraphs: ["Ann sat down."] },
  { title: "Rain", paragraphs: ["Tom stood up."] },
];

test("an EPUB's chapters take their titles from its table of contents, also within a file", async () => {
  const book = await epub(BOOK, {
    "book/nav.xhtml":
      '<nav epub:type="toc"><ol><li><a href="text/c2%20a.xhtml">One: Fog</a></li><li><a href="text/c1%20a.xhtml#x">Two</a></li></ol></nav><nav epub:type="page-list"><a href="text/c1%20a.xhtml">7</a></nav>',
    "book/text/c1 a.xhtml": '<p>She rose.</p><p id="x">Tom stood up.</p>',
    "META-INF/encryption.xml": '<encryption><CipherReference URI="book/font.otf"/></encryption>',
  });
  const sentences = await read("a.epub", book);
  expect(told(sentences)).toEqual(["{One: Fog} Fog", "Ann sat down .", "She rose .", "{Two} Tom stood up ."]);
  expect(sourceOf(sentences)).toBe("Fog\n\nAnn sat down.\n\nShe rose.\n\nTom stood up.\n");
});

test("a DOCX is read with its changes accepted, and without field codes and hidden text", async () => {
  const run = (inner: string) => `<w:r>${inner}</w:r>`;
  const runs = [
    run("<w:t>Ann</w:t>"),
    run('<w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t>'),
    `<w:del>${run("<w:delText> Bob</w:delText>")}</w:del><w:moveFrom>${run("<w:t> Cy</w:t>")}</w:moveFrom>`,
    `<w:ins>${run("<w:tab/><w:t>Smith</w:t><w:noBreakHyphen/><w:t>Hale</w:t>")}</w:ins>`,
    run("<w:instrText>HYPERLINK Di</w:instrText>"),
    run("<w:rPr><w:vanish/></w:rPr><w:t> Ed</w:t>"),
    run("<w:br/><w:t>sat.</w:t>"),
  ];
  expect(told(await read("a.docx", await docx(`<w:p>${runs.join("")}</w:p>`)))).toEqual(["Ann Smith-Hale sat ."]);
});

test("a PDF's sentence runs on past a footnote, a page number and a head that changes", async () => {
  const body = (...lines: string[]) => lines.map((line, i) => drawn(line, 60, 700 - 14 * i)).join("");
  const file = pdf([
    drawn("Fog 11", 60, 770) +
      body("The ferry left the harbour before", "dawn, and it carried Mrs. Hollings-") +
      drawn("See the log.", 60, 80, 8),
    drawn("12 Tales", 60, 770) +
      body("worth across the water to the isle", "where her sister kept a small farm.") +
      drawn("- 12 -", 290, 30),
  ]);
  expect(told(await read("a.pdf", file))).toEqual([
    "The ferry left the harbour before dawn , and it carried Mrs. Hollingsworth across the water to the isle where her sister kept a small farm .",
    "See the log .",
  ]);
});

/** An archive whose index says that a file has another size. */
async function claiming(size: number): Promise<Buffer> {
  const file = await docx("<w:p/>".repeat(1000));
  file.writeUInt32LE(size, file.lastIndexOf("word/document.xml") - 22);
  return file;
}

const LOCK = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${"11".repeat(32)}> /U <${"22".repeat(32)}> >>`;
const bytes = (hex: string) => Buffer.concat([Buffer.from(hex, "hex"), Buffer.alloc(600)]);

test.each([
  ["scan.pdf", () => pdf(["0 0 600 800 re f", drawn("2", 290, 30)]), /no text layer.*OCR/],
  ["locked.pdf", () => pdf([drawn("Ann sat.", 60, 700)], LOCK), /is encrypted/],
  ["cut.pdf", () => pdf([drawn("Ann sat.", 60, 700)]).subarray(0, 200), /is damaged/],
  ["page.pdf", () => "<html>Not found</html>", /is no PDF file/],
  ["bomb.pdf", () => pdf([Buffer.alloc(140 << 20, " ")]), /unpacks to more than the limit of 128 MB/],
  [
    "drm.epub",
    () => epub(BOOK, { "META-INF/encryption.xml": '<e><CipherReference URI="book/text/c1%20a.xhtml"/></e>' }),
    /encrypted \(DRM\)/,
  ],
  ["cut.epub", async () => (await epub(BOOK)).subarray(0, 900), /is damaged: it is no ZIP archive, or is cut off/],
  ["comic.epub", () => epub([{ title: "", paragraphs: [] }]), /only pictures/],
  [
    "lacking.epub",
    () => zip({ "META-INF/container.xml": '<c><rootfile full-path="a.opf"/></c>' }),
    /"a.opf" is missing/,
  ],
  ["bomb.docx", () => claiming(2 ** 30), /unpacks to more than the limit of 512 MB/],
  ["lying.docx", () => claiming(100), /cannot be unpacked/],
  ["deep.docx", () => docx("<w:p>".repeat(20_000)), /10000 deep/],
  ["broken.docx", () => docx("<w:p>"), /word\/document.xml in broken.docx is not well-formed/],
  ["locked.docx", () => bytes("d0cf11e0a1b11ae1"), /password-protected Microsoft Office file/],
  ["sheet.txt", () => zip({ "xl/workbook.xml": "<a/>" }), /spreadsheet.*XLSX.*CSV/],
  ["books.zip", () => zip({ "a.txt": "Ann sat." }), /archive.*Unpack/],
  ["photo", () => bytes("ffd8ffe0"), /image \(JPG\).*OCR/],
  ["letter.txt", () => "{\\rtf1\\ansi Ann sat.}", /RTF.*Save it as .docx/],
])("%s is refused by what it is", async (name, make, message) => {
  const error = await read(name, await make()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CorefError);
  expect(error.message).toMatch(message);
});
