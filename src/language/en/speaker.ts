import { isWord } from "../../text/forms.js";
import { plain, type Changes, type Referent, type Site } from "../grammar.js";
import { words } from "../language.js";
import { AFTER_OBJECT, agree, DETERMINERS, invertedVerb, possessiveOf, skipAdverbs, substituted } from "./clause.js";
import { englishUsage } from "./usage.js";
import { isAuxiliary } from "./verbs.js";

const { takesTwo } = englishUsage.syntax!;
const PREPOSITIONS = words("to for with at from of on by about without like behind between upon");
const BEFORE_SUBJECT =
  words(`and but or so if when because that what where why how who which as while since until unless
  then now maybe perhaps think thought know knew hope guess said say sure believe suppose`);
/** Around a pronoun in brackets: phrases that speak of nobody, or of several people. */
const SET_PHRASE =
  /^(?:thank|bless|excuse|pardon) \[|\[i\] mean ,|\[you\] (?:know|see) (?:[,.?!]|$)|\[you\] (?:guys|all|both|two|people)|\[my\] (?:god|gosh|goodness)|\[your\] hono/;
const REFLEXIVES = { he: "himself", she: "herself", they: "themselves" };

/** Puts a speaker's name in place of "I" or "you", in any of their forms. */
export function replaceSpeaker(site: Site, referent: Referent): Changes {
  const { words: sentence, at } = site;
  const pronoun = plain(sentence[at]);
  const around = [-1, 0, 1, 2].map((step) => (step === 0 ? `[${pronoun}]` : plain(sentence[at + step]))).join(" ");
  if (SET_PHRASE.test(around)) return undefined;
  if (/^(?:my|mine|yours?)$/.test(pronoun)) return possessiveOf(site, referent, false);
  const isSubject = pronoun === "you" ? youIsSubject(site) : pronoun === "i" || (pronoun === "me" ? false : undefined);
  if (isSubject === undefined) return undefined;
  const changes = substituted(site, referent);
  if (!isSubject) return changes;
  const reflexive = sentence.findIndex(
    (word, i) => i > at && plain(word) === (pronoun === "i" ? "myself" : "yourself"),
  );
  if (reflexive > 0) changes.set(reflexive, REFLEXIVES[referent.gender ?? "they"]);
  // "Ann and I are" stays plural.
  const isConjunct = /^(?:and|or)$/.test(plain(sentence[at + 1])) || isLastConjunct(site);
  return isConjunct ? changes : agree(site, changes);
}

function isLastConjunct({ words: sentence, at }: Site): boolean {
  const before = sentence.slice(0, Math.max(at - 1, 0));
  const clause = before.slice(before.findLastIndex((word) => !isWord(word) || BEFORE_SUBJECT.has(plain(word))) + 1);
  const isPhrase =
    clause.length <= 3 &&
    /^(?:my|the|our|you|he|she)$/.test(plain(clause[0])) &&
    !(clause[1] && /^(?:you|s?he)$/.test(plain(clause[0])));
  const isName = clause.length > 0 && clause.every((word) => /^\p{Lu}\p{Ll}/u.test(word));
  return plain(sentence[at - 1]) === "and" && (isName || isPhrase);
}

function youIsSubject(site: Site): boolean | undefined {
  const { words: sentence, at } = site;
  const [before, next] = [plain(sentence[at - 1]), plain(sentence[skipAdverbs(sentence, at + 1)])];
  if (invertedVerb(site) !== undefined) return true;
  if (PREPOSITIONS.has(before)) return false;
  if (isAuxiliary(next) || next.startsWith("'")) return true;
  if (!isWord(next) || AFTER_OBJECT.has(next) || DETERMINERS.has(next) || takesTwo.test(before)) return false;
  return !isWord(before) || BEFORE_SUBJECT.has(before) ? true : undefined;
}
