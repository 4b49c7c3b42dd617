/** What the training command asks of a script, as JSON in its one argument. */
import { join } from "node:path";
import { LANGUAGES } from "../../../src/language/index.js";
import type { LanguageCode } from "../../../src/language/language.js";
import type { Source, Split } from "./corpus.js";
import { spacyParser } from "./parser.js";
import { RECIPES } from "./recipes.js";

interface Request {
  readonly language: LanguageCode;
  readonly corpora: string;
  readonly work: string;
  readonly python: string;
  readonly parser: string;
  readonly split: Split;
  readonly epochs: number;
  /** A trial run, which needs few examples. */
  readonly quick: boolean;
}

export const request = JSON.parse(process.argv[2]!) as Request;
export const language = LANGUAGES[request.language];
export const recipe = RECIPES[request.language];
export const source: Source = {
  folder: request.corpora,
  split: request.split,
  parse: spacyParser(request.python, request.parser, join(request.work, "..", "trees")),
};
