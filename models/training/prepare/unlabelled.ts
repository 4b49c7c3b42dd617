import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Language } from "../../../src/language/language.js";
import type { Document, Scheme } from "./corpus.js";
import { sentencesIn, wordsOf } from "./files.js";
import type { Random } from "./random.js";

/** Nothing is known. */
const SCHEME: Scheme = { unmarked: [], spans: false, links: "both-marked" };
/** In characters. An excerpt ends with the paragraph that fills it, or with its document. */
const EXCERPT = { least: 200, full: 3800 };

/** A kind of text. The one that is furthest behind its share is drawn from next. */
interface Shelf {
  readonly excerpts: readonly string[];
  readonly share: number;
  words: number;
  waiting: string[];
}

/** Excerpts of the language's unlabelled texts without end: half fiction, and the other kinds in equal parts. */
export function* unlabelledDocuments(corpora: string, language: Language, random: Random): Generator<Document> {
  const shelves = shelvesIn(corpora, language);
  for (let count = 0; ; count++) {
    const shelf = shelves.reduce((a, b) => (b.words / b.share < a.words / a.share ? b : a));
    if (shelf.waiting.length === 0) shelf.waiting = random.shuffled(shelf.excerpts);
    const words = sentencesIn(shelf.waiting.pop()!, language).flatMap(wordsOf);
    shelf.words += words.length;
    yield { id: `excerpt ${count}`, scheme: SCHEME, words, mentions: [], quotes: [] };
  }
}

function shelvesIn(corpora: string, { code }: Language): Shelf[] {
  const folder = join(corpora, "unlabelled");
  const heldOut = scoredBooks(corpora);
  const kinds = new Map<string, string[]>();
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!file.startsWith(`${code}-`) || !file.endsWith(".txt") || heldOut.some((title) => file.includes(title)))
      continue;
    // Each file of the modern folder is a kind of its own.
    const kind = dirname(file) === `${code}-modern` ? file : dirname(file);
    kinds.set(kind, (kinds.get(kind) ?? []).concat(excerptsOf(readFileSync(join(folder, file), "utf8"))));
  }
  if (kinds.size === 0) throw new Error(`${folder} has no ${code}-*/*.txt`);
  return [...kinds].map(([kind, excerpts]) => {
    const share = kind === `${code}-fiction` ? Math.max(kinds.size - 1, 1) : 1;
    return { excerpts, share, words: 0, waiting: [] };
  });
}

/** The titles of the novels that have whole-book gold, as the unlabelled files spell them. No weights learn from those. */
function scoredBooks(corpora: string): string[] {
  const folder = join(corpora, "books");
  return (existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [])
    .filter((file) => file.endsWith(".gold.json"))
    .map((file) => `_${basename(file, ".gold.json").replaceAll("-", "_")}`);
}

/** Two blank lines part documents. */
function excerptsOf(text: string): string[] {
  return text.split(/\n(?:\r?\n){2,}/).flatMap((document) => {
    const excerpts = [""];
    for (const paragraph of document.split(/(?<=\n\r?\n)/)) {
      if (excerpts.at(-1)!.length >= EXCERPT.full) excerpts.push("");
      excerpts[excerpts.length - 1] += paragraph;
    }
    return excerpts.filter(({ length }) => length >= EXCERPT.least);
  });
}
