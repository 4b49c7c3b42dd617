/** What the training command asks of a script, as JSON in its one argument. */
import { join } from "node:path";
import { LANGUAGES } from "../../../src/language/index.js";
import type { LanguageCode } from "../../../src/language/language.js";
import { corefudReader } from "./corefud.js";
import type { Source, Split } from "./corpus.js";
import { spacyParser } from "./parser.js";
import { RECIPES, type Ingredient } from "./recipes.js";

interface Request {
  readonly language: LanguageCode;
  readonly corpora: string;
  /** The folders of the user's own corpora, and whether they are the only ones. */
  readonly own: readonly string[];
  readonly ownOnly: boolean;
  readonly work: string;
  readonly python: string;
  readonly parser: string;
  readonly split: Split | "unlabelled";
  readonly epochs: number;
  readonly seed: number;
  /** How much unlabelled text, and the work folder of a teacher that has another tokenizer. */
  readonly words: number;
  readonly teacher?: string;
  /** A trial run, which needs few examples. */
  readonly quick: boolean;
}

export const request = JSON.parse(process.argv[2]!) as Request;
export const language = LANGUAGES[request.language];
export const recipe: readonly Ingredient[] = [
  ...request.own.map((folder) => ({ read: corefudReader(folder), share: 1 })),
  ...(request.ownOnly ? [] : RECIPES[request.language]),
];
export const source: Source = {
  folder: request.corpora,
  split: request.split === "unlabelled" ? "train" : request.split,
  parse: spacyParser(request.python, request.parser, join(request.work, "..", "trees")),
};
