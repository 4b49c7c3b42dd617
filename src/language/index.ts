import { english } from "./english.js";
import { german } from "./german.js";
import type { Language, LanguageCode } from "./language.js";

export const LANGUAGES: Readonly<Record<LanguageCode, Language>> = { en: english, de: german };
