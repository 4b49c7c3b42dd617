import type { LanguageCode } from "../../../src/language/language.js";
import { corefudReader } from "./corefud.js";
import type { Document, Source } from "./corpus.js";
import { readDroc } from "./droc.js";
import { readGap } from "./gap.js";
import { readGerdracor } from "./gerdracor.js";
import { readLitbank } from "./litbank.js";

export interface Ingredient {
  readonly read: (source: Source) => Document[];
  /** The share of its documents that each epoch draws. */
  readonly share: number;
}

/** The first corpus of a language is the one that training is monitored on. */
export const RECIPES: Readonly<Record<LanguageCode, readonly Ingredient[]>> = {
  en: [
    { read: readLitbank, share: 1 },
    { read: corefudReader("gum"), share: 0.6 },
    { read: readGap, share: 0.2 },
  ],
  de: [
    { read: readDroc, share: 1 },
    { read: readGerdracor, share: 0.16 },
  ],
};
