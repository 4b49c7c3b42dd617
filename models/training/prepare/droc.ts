import { readFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";
import type { MentionKind } from "../../../src/events.js";
import { german } from "../../../src/language/de/lexicon.js";
import { isCapitalised } from "../../../src/text/forms.js";
import type { Document, Mention, Scheme, Source, Word } from "./corpus.js";
import { withPhrases } from "./phrases.js";

const SCHEME: Scheme = {
  unmarked: ["none", "place", "organization", "vehicle", "other"],
  spans: false,
  links: "one-marked",
};
const KINDS: Record<string, MentionKind> = { Core: "name", AppTdfW: "noun", AppA: "noun", pron: "pronoun" };

/** An element, as fast-xml-parser gives it when it keeps the order. */
type Element = Record<string, Element[]> & { ":@"?: Record<string, string>; "#text"?: string };

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
});

/** For training, with the parser's phrases. */
export function readDroc(source: Source): Document[] {
  const documents = readDrocAsMarked(source);
  const trees = source.parse(documents.map(({ words }) => words));
  return documents.map((document, i) => ({
    ...document,
    mentions: withPhrases(document.mentions, document.words, trees[i]!),
  }));
}

export function readDrocAsMarked({ folder, split }: Pick<Source, "folder" | "split">): Document[] {
  const files = readFileSync(join(folder, "droc", "splits", `${split}.txt`), "utf8")
    .trim()
    .split("\n");
  return files.map((file) =>
    documentOf(file.replace(/\.xm.*/, ""), readFileSync(join(folder, "droc", "tei", file), "utf8")),
  );
}

function documentOf(id: string, xml: string): Document {
  const tokens: { id: string; text: string }[] = [];
  const mentions = new Map<number, Mention>();
  const clusters = new Map<string, string>();
  const quotes: { first: number; last: number; speaker: string }[] = [];
  const starts = { s: new Set<string>(), p: new Set<string>() };

  const visit = (element: Element): void => {
    const tag = Object.keys(element)[0]!;
    const attributes = element[":@"] ?? {};
    if (tag === "#text") return;
    if (tag === "w")
      return void tokens.push({ id: `#${attributes["xml:id"]}`, text: element["w"]![0]?.["#text"] ?? "-" });
    if (tag === "join")
      return void starts[attributes["results"] as "s" | "p"].add(attributes["target"]!.split(" ")[0]!);
    const first = tokens.length;
    element[tag]!.forEach(visit);
    const last = tokens.length - 1;
    const speaker = element[tag]!.find((child) => "sp" in child)?.[":@"]?.["who"];
    if (tag === "quote" && speaker) quotes.push({ first, last, speaker });
    if (tag !== "persName" || last < first) return;
    const own = `#${attributes["xml:id"] ?? first}`;
    clusters.set(own, attributes["prev"] ?? own);
    const head = Math.max(first, first + tokens.slice(first).findLastIndex((token) => isCapitalised(token.text)));
    // Some pronouns have the type of their entity's noun.
    const kind = german.pronouns.has(tokens[head]!.text.toLowerCase()) ? "pronoun" : KINDS[attributes["type"] ?? ""];
    if (!mentions.has(head))
      mentions.set(head, { entity: clusters.get(own)!, first, last, head, classes: ["person"], kind });
  };
  (parser.parse(xml) as Element[]).forEach(visit);

  const words = tokens.map(({ text }, i): Word => {
    // The export's sentences and paragraphs all start one word late.
    const next = tokens[i + 1]?.id ?? "";
    const paragraph = i === 0 || starts.p.has(next);
    return { text, spaceAfter: true, opens: paragraph || starts.s.has(next) ? { paragraph } : undefined };
  });
  const spoken = quotes.map((quote) => ({ ...quote, speaker: clusters.get(quote.speaker) ?? "" }));
  return { id, scheme: SCHEME, words, mentions: [...mentions.values()], quotes: spoken };
}
