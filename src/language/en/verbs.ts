import { words } from "../language.js";

export const ADVERBS = words(
  "not also never always often just still already ever then now soon sometimes even only again once",
);
export const MODALS = words("will would shall should can could may might must ought ca wo sha cannot 'll 'd");

/** Irregular past tenses that differ from the present. */
const PAST =
  words(`ate became began bent bit blew bore bought broke brought built came caught chose crept dealt did drank
  drew drove dug fed fell felt fled flew forgave forgot fought found froze gave got grew had heard held hid hung kept knelt
  knew laid led left lent lit lost made meant met paid ran rang rode rose said sang sank sat saw sent shook shone shot slept
  slid sold sought spent spoke sprang stole stood struck stuck swam swept swore swung taught thought threw told took tore
  understood went wept woke won wore wrote arose awoke bled bred burnt clung dreamt flung forbade learnt shrank
  smelt sped spelt spun stung strove`);
const PARTICIPLES =
  words(`been begun bent bitten blown born bought broken brought built caught chosen dealt done drawn driven
  drunk eaten fallen fed felt fled flown forgiven forgotten fought found given gone got gotten grown had heard held hidden
  kept known laid led left lent lost made meant met paid ridden risen said sat seen sent shaken shot shown slept sold sought
  spent spoken stolen stood struck sung sworn taken taught thought thrown told torn understood woken won worn written`);
/** Their form does not show their tense. */
export const INVARIANT = words(
  "put cut read set let hit hurt shut cost quit split reset upset spread beat bet lay come run become",
);
/** Participles that are usually adjectives. */
export const STATES = words(`tired married interested bored scared worried excited pleased annoyed ashamed supposed used
  surprised confused convinced prepared dressed engaged frightened satisfied delighted exhausted determined born based`);

const IRREGULAR_SINGULAR = new Map([
  ["am", "is"],
  ["was", "was"],
  ["are", "is"],
  ["were", "was"],
  ["have", "has"],
  ["do", "does"],
  ["go", "goes"],
]);

function endsInEd(word: string): boolean {
  return /(?:[^e]ed|agreed)$/.test(word) && word !== "shed";
}

/** Also "rewrote" and "withdrew". */
function isPast(verb: string): boolean {
  const stem = verb.replace(/^(?:re-?|un|under|over|with|mis|out|up|fore)(?=...)/, "");
  return PAST.has(verb) || PAST.has(stem) || PARTICIPLES.has(verb) || endsInEd(verb);
}

export function isParticiple(word: string): boolean {
  return PARTICIPLES.has(word) || endsInEd(word);
}

export function isAdverb(word: string): boolean {
  return (
    ADVERBS.has(word) ||
    (/...ly$/.test(word) && !/^(?:reply|apply|supply|imply|comply|rally|family|lovely|lonely)$/.test(word))
  );
}

export function isAuxiliary(word: string): boolean {
  return /^(?:am|are|was|were|have|had|do|did)$/.test(word) || MODALS.has(word);
}

/** A plural verb's singular form, or undefined if it cannot be told. */
export function singular(verb: string): string | undefined {
  if (IRREGULAR_SINGULAR.has(verb)) return IRREGULAR_SINGULAR.get(verb);
  if (MODALS.has(verb) || isPast(verb)) return verb;
  if (
    INVARIANT.has(verb) ||
    !/^[a-z]+$/.test(verb) ||
    /^(?:all|both|each|who|\w+sel(?:f|ves)|too|and|or|ai|um|uh|kind|sort|gonna|gotta|wanna)$/.test(verb)
  )
    return undefined;
  return /[^aeiou]y$/.test(verb) ? `${verb.slice(0, -1)}ies` : /(?:s|x|z|ch|sh)$/.test(verb) ? `${verb}es` : `${verb}s`;
}
