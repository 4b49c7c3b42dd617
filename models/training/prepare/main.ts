/** Writes the files that the training command asks for, as JSON on standard input. */
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { Subwords } from "../../../src/inference/subwords.js";
import { LANGUAGES } from "../../../src/language/index.js";
import type { LanguageCode } from "../../../src/language/language.js";
import { Augmenter } from "./augment.js";
import { corefudReader } from "./corefud.js";
import { CORPORA } from "./corpora.js";
import type { Document, Split } from "./corpus.js";
import { tablesOf } from "./examples.js";
import { generatedDocuments } from "./generated/fill.js";
import { spacyParser } from "./parser.js";
import { partsOf } from "./parts.js";
import { Random } from "./random.js";
import { unlabelledDocuments } from "./unlabelled.js";

type Job =
  /** The tables of the corpora: varied for each of so many epochs, or with none, once and as they are. */
  | { readonly type: "gold"; readonly split: Split; readonly epochs: number; readonly out: string }
  /** Unlabelled documents as JSON, so many words to a file. A file's content depends on its place in the list alone. */
  | { readonly type: "text"; readonly words: number; readonly files: readonly string[] }
  /** The tables of such files, in windows that vary or are of the usual length. */
  | {
      readonly type: "tables";
      readonly files: readonly (readonly [text: string, out: string])[];
      readonly varied: boolean;
    };

interface Request {
  readonly job: Job;
  readonly language: LanguageCode;
  readonly tokenizer: string;
  readonly readsParagraphs: boolean;
  readonly pieceSubwords: number;
  readonly corpora: string;
  /** The share of each corpus's documents that an epoch draws. A name that is not known is a user's folder. */
  readonly shares: Readonly<Record<string, number>>;
  /** How many generated passages an epoch has. */
  readonly generated: number;
  /** In words. Longer documents are cut. */
  readonly longest: number;
  readonly python: string;
  readonly parsers: Readonly<Record<LanguageCode, string>>;
  readonly trees: string;
  readonly seed: number;
}

/** In subwords. A window's length decides that of its pieces, and users' windows vary. */
const WINDOW = { usual: 1024, least: 120, most: 900 };

const request = JSON.parse(readFileSync(0, "utf8")) as Request;
const random = new Random(request.seed);
const subwords = new Subwords(JSON.parse(readFileSync(request.tokenizer, "utf8")) as object);

function readCorpora(split: Split): { documents: Document[]; share: number; code: LanguageCode }[] {
  return Object.entries(request.shares).map(([name, share]) => {
    const { language: code, read } = CORPORA[name] ?? { language: request.language, read: corefudReader(name) };
    const parse = spacyParser(request.python, request.parsers[code], request.trees);
    return { documents: random.shuffled(read({ folder: request.corpora, split, parse })), share, code };
  });
}

/** Names are swapped within a language. */
function augmenterFor(code: LanguageCode, corpora: ReturnType<typeof readCorpora>): Augmenter {
  const documents = corpora.flatMap((corpus) => (corpus.code === code ? corpus.documents : []));
  return new Augmenter(documents, LANGUAGES[code], random);
}

function tables(document: Document, code: LanguageCode, varied: boolean): Int32Array {
  const window = varied ? WINDOW.least + random.below(WINDOW.most - WINDOW.least) : WINDOW.usual;
  const { readsParagraphs, pieceSubwords } = request;
  return tablesOf(document, { subwords, language: LANGUAGES[code], readsParagraphs, pieceSubwords }, window);
}

function* gold(split: Split, epochs: number): Generator<Int32Array> {
  const corpora = readCorpora(split);
  for (const { documents, share, code } of corpora) {
    const augmenter = augmenterFor(code, corpora);
    const count = epochs === 0 ? documents.length : Math.round(documents.length * share * epochs);
    for (let i = 0; i < count; i++) {
      const document = documents[i % documents.length]!;
      const parts =
        epochs === 0
          ? partsOf(document, request.longest)
          : partsOf(augmenter.vary(document), request.longest, () => 1 - random.next() / 4);
      for (const part of parts) yield tables(part, code, epochs > 0);
    }
  }
  const { language, generated } = request;
  for (const document of generatedDocuments(
    language,
    generated * epochs,
    augmenterFor(language, corpora).pools,
    random,
  ))
    yield tables(document, language, false);
}

function writeTexts(files: readonly string[], words: number): void {
  const augmenter = augmenterFor(request.language, readCorpora("train"));
  const excerpts = unlabelledDocuments(request.corpora, LANGUAGES[request.language], random);
  for (const file of files) {
    const documents: Document[] = [];
    for (let count = 0; count < words;) {
      const document = augmenter.vary(excerpts.next().value as Document);
      documents.push(...partsOf(document, request.longest));
      count += document.words.length;
    }
    if (!existsSync(file)) write(file, JSON.stringify(documents));
  }
}

function write(path: string, content: string | Int32Array[]): void {
  const bytes = typeof content === "string" ? content : Buffer.concat(content.map(({ buffer }) => Buffer.from(buffer)));
  writeFileSync(`${path}.part`, bytes);
  renameSync(`${path}.part`, path);
}

const { job } = request;
if (job.type === "gold") write(job.out, [...gold(job.split, job.epochs)]);
else if (job.type === "text") writeTexts(job.files, job.words);
else
  for (const [text, out] of job.files) {
    const documents = JSON.parse(readFileSync(text, "utf8")) as Document[];
    write(
      out,
      documents.map((document) => tables(document, request.language, job.varied)),
    );
  }
