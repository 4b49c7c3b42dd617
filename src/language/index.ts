import { english } from "./en/lexicon.js";
import { german } from "./de/lexicon.js";
import type { Language, LanguageCode } from "./language.js";

export const LANGUAGES: Readonly<Record<LanguageCode, Language>> = { en: english, de: german };
