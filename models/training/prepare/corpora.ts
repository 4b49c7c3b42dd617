import type { LanguageCode } from "../../../src/language/language.js";
import { corefudReader } from "./corefud.js";
import type { Document, Source } from "./corpus.js";
import { readDroc } from "./droc.js";
import { readGap } from "./gap.js";
import { readGerdracor } from "./gerdracor.js";
import { readLitbank } from "./litbank.js";

export interface Corpus {
  readonly language: LanguageCode;
  readonly read: (source: Source) => Document[];
}

/** By the names that the recipes in ../coref_training/recipes.py use. */
export const CORPORA: Readonly<Record<string, Corpus>> = {
  litbank: { language: "en", read: readLitbank },
  gum: { language: "en", read: corefudReader("gum") },
  gap: { language: "en", read: readGap },
  droc: { language: "de", read: readDroc },
  gerdracor: { language: "de", read: readGerdracor },
};
