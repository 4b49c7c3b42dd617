import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CorefError } from "../../src/errors.js";
import { inQuote } from "../../src/text/types.js";
import { mail } from "../support/files.js";
import { read, sourceOf, told } from "../support/reading.js";
import { cutAt } from "../support/text.js";

const reads = (name: string) => async (text: string, expected: string[]) =>
  expect(told(await read(name, text))).toEqual(expected);

describe("HTML", () => {
  test.each([
    ["<p>Ann<br>sat<p>Tom&nbsp;Hale stood &copy 2020<li>A&B<li>Cy", ["Ann sat", "Tom Hale stood © 2020", "A&B", "Cy"]],
    [
      "<title/><nav>Bob</nav><h1>The <i>Tide</i><a class=headerlink>¶</a></h1><p hidden>Cy</p>It rose.",
      ["{The Tide} The Tide", "It rose ."],
    ],
    [
      "<p><span class=cap>M</span>arta Hale<sup><a>[1]</a></sup> said <q>Go </q>twice.</p>",
      ['Marta Hale said " Go " twice .'],
    ],
    [
      "<pre>he = 1;\n</pre><pre><code>The code is not a story.</code></pre><pre>Ann sat in the hall.</pre>",
      ["Ann sat in the hall ."],
    ],
    ["<h2>Sums</h2><table><tr><td>12<td>Ann sat down there.</table>", ["{Sums} Sums", "12", "Ann sat down there ."]],
    ["<svg><text>Bob</text></svg><!-- Cy --><p>1 < 2</p ><p>Ann sat.", ["1 < 2", "Ann sat ."]],
  ])("reads %j", reads("a.html"));

  test("is decoded as it declares, unless it has been saved again as UTF-8", async () => {
    const page = '<meta charset="iso-8859-1"><p>Zoë sat.</p>';
    for (const encoding of ["latin1", "utf8"] as const)
      expect(told(await read("a.html", Buffer.from(page, encoding)))).toEqual(["Zoë sat ."]);
  });

  test("a long script is not held whole", async () => {
    const sentences = await read(
      "a.html",
      `<p>Ann sat.</p><script>${"x = 1;\n".repeat(600_000)}</script><p>Tom stood.</p>`,
    );
    expect(told(sentences)).toEqual(["Ann sat .", "Tom stood ."]);
    expect(Math.max(...sentences.map(({ source }) => source!.text.length))).toBeLessThan(1_000_000);
  });
});

describe("XML", () => {
  test.each([
    ['<text><div type="letter" n="2"><p>Ann<note>Bob</note> sat.</p></div></text>', ["{letter 2} Ann sat ."]],
    [
      "<p><said>“Go,”</said> she said. „<q>Now</q>“ <said>\n<hi>Quick</hi>!</said></p>",
      ['" Go , " she said .', '" Now " " Quick ! "'],
    ],
    [
      '<p>Hollings<lb break="no"/>\n worth <choice><sic>sta</sic><corr>sat</corr></choice> at the com-<lb/>pany.</p>',
      ["Hollingsworth sat at the company ."],
    ],
    [
      "<t:body xmlns:t='x'><t:sp><t:speaker>MARTA.</t:speaker><t:l>I came,</t:l><t:l>I saw.</t:l></t:sp><t:p>Exit.</t:p></t:body>",
      ["[MARTA] MARTA .", "[MARTA] I came , I saw .", "Exit ."],
    ],
    ["<list><entry>Ann <who>Hale</who></entry><entry><![CDATA[Tom <3 Cy]]></entry></list>", ["Ann Hale", "Tom < 3 Cy"]],
    [
      '<!DOCTYPE p [<!ENTITY who "Ann"><!ENTITY far SYSTEM "file:///etc/hostname">]><p>&who;&mdash;&far;</p>',
      ["Ann — far"],
    ],
  ])("reads %j", reads("a.xml"));

  test("speech in several paragraphs is quoted in each", async () => {
    const sentences = await read("a.xml", "<text><said><p>Go.</p>\n<p>Now.</p></said><p>She left.</p></text>");
    expect(
      sentences.flatMap(({ tokens }) =>
        tokens.filter(({ turn, form }) => inQuote(turn) && /\w/.test(form)).map(({ form }) => form),
      ),
    ).toEqual(["Go", "Now"]);
  });
});

describe("transcripts", () => {
  test.each([
    [
      "WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n\n00:01.000 --> 00:02.000 align:start\n<v.loud Zo&euml;>I was\n\nintro\n00:02.000 --> 00:03.000\n<c>here</c>.\n",
      ["[Zoë] Zoë : I was here ."],
    ],
    [
      "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}- Who is it\n- Me.\n\n12 men\n2\n00:00:02,000 --> 00:00:03,000\nANN: Go.",
      ["Who is it", "Me .", "12 men", "[ANN] ANN : Go ."],
    ],
    [
      "WEBVTT\n\n00:01.000 --> 00:02.000\nwe<00:00:01.500><c> met</c>\n\n00:02.000 --> 00:03.000\nwe met\nher<00:00:02.500><c> there</c>\n",
      ["we met her there"],
    ],
  ])("reads the subtitles %j", reads("a.txt"));

  test.each([
    ["3/4/25, 9:00\u202fPM - +44 7700 900123: hi", "+44 7700 900123", "3/4/25, 9:00\u202fPM"],
    ["\u200e[04.03.25, 09:00:12] mum: hi", "mum", "04.03.25, 09:00:12"],
    ["[09:01] <@dana> hi", "dana", "09:01"],
    ["09:00:12 From Dana Reyes to Everyone: hi", "Dana Reyes", "09:00:12"],
    ["[00:05.000 --> 00:07.000] [SPEAKER_01]: hi", "SPEAKER_01", 5],
    ["Speaker 2 [1:02:03]: hi", "Speaker 2", 3723],
    ["Ann van Dijk (Host): hi", "Ann van Dijk", undefined],
    ["Dana Reyes  9:00 AM\nhi", "Dana Reyes", "9:00 AM"],
    ["A: so\nB: well\nC: hi", "C", undefined],
  ])("knows the label in %j", async (text, speaker, time) => {
    const sentence = (await read("a.txt", text)).at(-1)!;
    expect([sentence.speaker, sentence.time, sentence.tokens.slice(-2).map(({ form }) => form)]).toEqual([
      speaker,
      time,
      [":", "hi"],
    ]);
  });

  test.each([
    "John 3:16\nis a verse.",
    "[Illustration] A boat.",
    "2025-03-04 09:00:00 ERROR: it failed",
    "We met at 10:30: he was late.",
  ])("finds no speaker in %j", async (text) =>
    expect((await read("a.txt", text)).flatMap(({ speaker }) => speaker ?? [])).toEqual([]),
  );

  test("a message a line is one conversation, and a fence that one leaves open ends with it", async () => {
    const messages = [
      { role: "user", content: [{ type: "text", text: "I ran it.\n```\nhe = 1" }, { type: "image_url" }] },
      { role: "assistant", content: null },
      { role: "assistant", content: "You did." },
    ];
    expect(told(await read("a.jsonl", messages.map((message) => JSON.stringify(message)).join("\n")))).toEqual([
      "[user] I ran it .",
      "[assistant] You did .",
    ]);
    expect(told(await read("a.jsonl", JSON.stringify({ messages })))).toEqual([
      "[user] I ran it .",
      "[assistant] You did .",
    ]);
  });
});

describe("mail", () => {
  const header =
    'From: =?utf-8?Q?Zo=C3=AB_Marsh?= <zm@example.org>\nTo: "Okafor, Ben"\n <ben@example.com>\nDate: Tue, 4 Mar 2025 10:00:00 +0100\n';
  const voices = async (text: string | Buffer) =>
    (await read("a.eml", text))
      .filter(({ tokens }) => tokens.some(({ form }) => form === "I"))
      .map(
        ({ speaker, addressee, tokens }) => `${speaker} to ${addressee}: ${tokens.map(({ form }) => form).join(" ")}`,
      );
  const own = "Zoë Marsh to Ben Okafor: I saw the café .";

  test("each quoted reply has its author", async () => {
    const text =
      "I saw the café.\n\nOn Mon, Mar 3, 2025 at 9:15 AM Ben Okafor <ben@example.com>\nwrote:\n> I left.\n>\n> Am 02.03.25 um 08:00 schrieb Ute Lang:\n>> I came.\n\nI agree.\n";
    expect(await voices(mail(text, header))).toEqual([
      own,
      "Ben Okafor to Zoë Marsh: I left .",
      "Ute Lang to Ben Okafor: I came .",
      "Zoë Marsh to Ben Okafor: I agree .",
    ]);
    expect((await read("a.eml", mail(text, header)))[0]!.time).toBe("2025-03-04T09:00:00.000Z");
  });

  test("so has a mail that is quoted under its header", async () => {
    const text =
      "I saw the café.\n\n-----Original Message-----\nFrom: Lang, Ute <u@example.org>\nSent: Monday\nTo: zoe.marsh@example.org\nSubject: I\n\nI came.\n";
    expect(await voices(`${header}\n${text}`)).toEqual([own, "Ute Lang to Zoe Marsh: I came ."]);
  });

  const part = (type: string, encoding: string, body: string) =>
    `Content-Type: ${type}\nContent-Transfer-Encoding: ${encoding}\n\n${body}\n`;
  const multipart = (...parts: string[]) =>
    `Content-Type: multipart/mixed;\n boundary="b"\n\nI am a preamble.\n${parts.map((one) => `--b\n${one}`).join("")}--b--\n`;
  test.each([
    [
      "with an alternative and an attachment",
      true,
      multipart(
        part("text/plain", "8bit", "I saw the café."),
        part("text/html", "7bit", "<p>I too</p>"),
        `Content-Disposition: attachment\n${part("text/plain", "7bit", "I hid.")}`,
      ),
    ],
    ["in quoted Latin-1", true, part("text/plain; charset=ISO-8859-1", "quoted-printable", "I saw the caf=E9.")],
    ["with a soft break in a character", true, part("text/plain", "quoted-printable", "I s=\naw the caf=C3=\n=A9.")],
    [
      "in base64",
      false,
      part("text/plain", "base64", Buffer.from("I saw the café.").toString("base64").replace(/.{7}/g, "$&\n")),
    ],
    [
      "in HTML alone",
      false,
      multipart(part("text/html", "quoted-printable", '<p class=3D"a">I saw the caf&eacute;.</p>')),
    ],
  ])("is read %s", async (_, isItsOwnSource, rest) => {
    expect(await voices(header + rest)).toEqual([own]);
    expect(sourceOf(await read("a.eml", header + rest))).toBe(isItsOwnSource ? header + rest : "I saw the café.");
  });

  test("is read in raw Latin-1, and from a mailbox", async () => {
    expect(
      await voices(Buffer.from(header + part("text/plain; charset=iso-8859-1", "8bit", "I saw the café."), "latin1")),
    ).toEqual([own]);
    expect(
      await voices(`From zm@example.org Tue Mar  4 10:00:00 2025\n${header}\nI saw the café.\n\n`.repeat(2)),
    ).toEqual([own, own]);
  });
});

describe("plain text", () => {
  test.each([
    [
      "the com-\r\n   pany of Smith-\nJones, her mother-in-\nlaw, pre-\nand post-war, well-\nknown",
      ["the company of Smith-Jones , her mother-in-law , pre - and post-war , well-known"],
    ],
    [
      "*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\nPrepared by her aunt, the tea was cold.\n",
      ["Prepared by her aunt , the tea was cold ."],
    ],
    [
      "*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\nThis etext was prepared by Ann Hale.\n\nTom sat.",
      ["Tom sat ."],
    ],
  ])("reads %j", reads("a.txt"));

  const german = "Die alte Müllerin stand in der Tür und sah auf den Fluss, und sie wartete auf ihren Sohn.\n";
  const french = "Les vagues revenaient toujours vers le rivage, comme des souvenirs que personne ne voulait garder.\n";
  test.each([
    ["a table of numbers", `${"1901 | 23.5 | 17,004 | km\n".repeat(6000)}\n${german}`],
    ["a short French epigraph", `${french.repeat(2)}\n${german}`],
    ["a long French epigraph", `${french.repeat(40)}\n${german.repeat(100)}`],
  ])("the language is not decided by %s", async (_, text) => {
    // Only German takes "3." for an ordinal.
    expect(told(await read("a.txt", `${text}\nAm 3. Mai kam er.`)).at(-1)).toBe("Am 3. Mai kam er .");
  });

  test("French is still refused", () =>
    expect(read("a.txt", french.repeat(200))).rejects.toThrow(/neither English nor German/));
});

const PIECES = {
  markdown: [
    "# ",
    "- ",
    "1. ",
    "> ",
    "```",
    "~~~",
    "`",
    "*",
    "[",
    "](x)",
    "][y]",
    "|",
    "| - | - |\n",
    "<b>",
    "<!--",
    "<div>",
    "\\",
    "---",
    "    ",
    "\t",
  ],
  html: [
    "<p>",
    "</p>",
    "<q>",
    "</q>",
    "<h1>",
    "</h1>",
    "<pre>",
    "<br>",
    "<script>",
    "</script>",
    "<!--",
    "-->",
    "<a b='",
    "<",
    ">",
    "<![CDATA[",
    "<sup>",
  ],
  xml: [
    "<said>a</said>",
    "<said> <p>b</p></said>",
    "<said/>",
    "<lb break='no'/>",
    "<sp><speaker>Bo</speaker></sp>",
    "<div><head>c </head></div>",
    "<![CDATA[<]]>",
    "<!---->",
  ],
  vtt: [
    "WEBVTT",
    "NOTE ",
    "\n00:01.000 --> 00:02.000\n",
    "\n7\n",
    "<v Bo>",
    "<v &amp;>",
    "<i>",
    "- ",
    "[Bo] ",
    "<bo> ",
    "Bo  0:01",
  ],
  eml: [
    "From: Bo\n",
    "Content-Transfer-Encoding: quoted-printable\n",
    "Content-Type: text/html\n",
    "Content-Type: multipart/x; boundary=b\n",
    "\n--b\n",
    "=",
    "=C3",
    "=A9",
    "=0A",
    "=3E",
    "> ",
    "Bo wrote:",
  ],
  text: ["\x1b[1m", "\x1b", "Bo  0:01", "<bo> ", "— ", "```\n", "# "],
};

test.each(Object.keys(PIECES))(
  "any %s is partitioned by its sentences, with tokens in order, whatever the chunks",
  async (input) => {
    const common = [
      "Ann",
      " she ",
      ". ",
      "Bo: ",
      '"',
      "\n",
      "\r\n",
      "\r",
      "\n\n",
      " ",
      "-\n",
      "&amp;",
      "&#x1F389;",
      "&nbsp;",
      "🎉",
      "é",
      "x".repeat(5000),
    ];
    const texts = fc
      .array(fc.constantFrom(...common, ...PIECES[input], ...PIECES[input]), { maxLength: 40, size: "max" })
      .map((pieces) => pieces.join(""));
    await fc.assert(
      fc.property(texts, fc.array(fc.nat(), { maxLength: 6 }), async (inner, cuts) => {
        const text = input === "xml" ? `<p>${inner}</p>` : inner;
        const sentences = await read("a", text, { input, lang: "en" });
        if (!text.includes("text/html")) expect(sourceOf(sentences)).toBe(text);
        const places = sentences.flatMap(({ tokens }) => tokens);
        expect(places.filter(({ start, end }, i) => end <= start || start < (places[i - 1]?.end ?? 0))).toEqual([]);
        expect(await read("a", cutAt(Buffer.from(text), cuts), { input, lang: "en" })).toEqual(sentences);
      }),
      { numRuns: Number(process.env.RUNS ?? 60) },
    );
  },
);

test.each([
  ["a.xml", "<TEI><p>Ann sat.</TEI>", /not well-formed XML: unexpected close tag, in line 1/],
  ["a.xml", "<TEI><p>Ann sat.", /not well-formed XML: unclosed tag/],
  ["a.html", "<div>".repeat(20_000), /more than 10000 deep/],
  ["a.md", `${"> ".repeat(5000)}Ann`, /100 deep/],
  ["a.eml", "From: a@example.org\nContent-Type: multipart/encrypted; boundary=b\n\n", /encrypted mail/],
  [
    "a.eml",
    Array.from({ length: 60 }, (_, i) => `Content-Type: multipart/mixed; boundary=${i}\n\n--${i}\n`).join(""),
    /more than 50 deep/,
  ],
])("%s gets a clear error (%#)", async (name, text, message) => {
  const error = await read(name, text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CorefError);
  expect(error.message).toMatch(message);
});

test("one record's markup does not end the run", async () => {
  const records = [
    { text: `<div>${"<b>".repeat(20_000)}</div>`.replace("<div>", "<div>a</div>") },
    { text: "<p>Ann &amp; Tom sat.</p>" },
  ];
  expect(
    told(await read("a.jsonl", records.map((record) => JSON.stringify(record)).join("\n"), { lang: "en" })).at(-1),
  ).toBe("Ann & Tom sat .");
});
