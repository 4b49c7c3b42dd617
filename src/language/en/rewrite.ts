import { words } from "../language.js";
import { INVARIANT, isAdverb, isAuxiliary, isParticiple, singular, STATES } from "./verbs.js";
import { isWord } from "../../text/forms.js";
import {
  plain,
  type Change,
  type Changes,
  type Grammar,
  type PhraseSite,
  type Referent,
  type Site,
} from "../grammar.js";
import { englishUsage } from "./usage.js";

const PERSONAL = words("he him she her it they them");
const POSSESSIVE = words("his hers its their theirs");
const DETERMINERS = words(
  "a an the this that these those my your his her its our their some any no another it him them me us",
);
/** After "her", these show that it is an object. */
const AFTER_OBJECT = words(`and or but as at by for from in into of off on out over to up down with without about after
  before because if when while than so too again away here there what how why where whether who all enough yet though
  since until through across around against toward towards upon is was were are had has would will i you he she we they
  today yesterday tomorrow`);
const { isPluralNoun, takesTwo, collectives } = englishUsage.syntax!;
const PREPOSITIONS = words("to for with at from of on by about without like behind between upon");
const BEFORE_SUBJECT =
  words(`and but or so if when because that what where why how who which as while since until unless
  then now maybe perhaps think thought know knew hope guess said say sure believe suppose`);
const PREDICATING = words(
  "is was are were be been being 's as become became becomes remain remains remained named called elected appointed",
);
/** Around a pronoun in brackets: phrases that speak of nobody, or of several people. */
const SET_PHRASE =
  /^(?:thank|bless|excuse|pardon) \[|\[i\] mean ,|\[you\] (?:know|see) (?:[,.?!]|$)|\[you\] (?:guys|all|both|two|people)|\[my\] (?:god|gosh|goodness)|\[your\] hono/;
const REFLEXIVES = { he: "himself", she: "herself", they: "themselves" };
const CONTRACTIONS = new Map([
  ["'m", "am"],
  ["'ll", "will"],
  ["'re", "are"],
  ["'ve", "have"],
]);

export const englishGrammar: Grammar = {
  phraseEnds: words(", ; : ( — - who whom whose which that where"),
  repeatable(phrase) {
    if (
      /^(?:no|every|each|any|some(?:one|body|thing)|neither|either|what|such|nobody|nothing)(?:one|body|thing)?\b/i.test(
        phrase,
      )
    )
      return undefined;
    return phrase
      .replace(/^(?:an?|another|the|several|many)\b(?! few\b| of\b)/i, "the")
      .replace(/^(?=(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\d{1,3}) )/i, "the ")
      .replace(/^(?:This|That|These|Those|Some|All|Both|Many|Several)\b/, (word) => word.toLowerCase());
  },
  replace(site, referent): Changes {
    const pronoun = plain(site.words[site.at]);
    if (!PERSONAL.has(pronoun) && !POSSESSIVE.has(pronoun)) return undefined;
    const saysPlural = pronoun.startsWith("the");
    const plural = isPlural(referent) || (saysPlural && mayBePlural(referent));
    if (plural && !saysPlural) return undefined;
    if (saysPlural && !plural && referent.class !== "person" && referent.class !== "organization") return undefined;
    // A person called "it", or a place called "she", is more often a wrong link than a turn of phrase.
    if (referent.kind === "name" && !saysPlural && (referent.class === "person") === pronoun.startsWith("it"))
      return undefined;
    if (/^(?:all|both|who|that)$/.test(plain(site.words[site.at + 1])) && /^(?:they|them|he|she)$/.test(pronoun))
      return undefined;

    const possessive = pronoun === "her" ? herIsPossessive(site) : POSSESSIVE.has(pronoun);
    if (possessive === undefined) return undefined;
    if (possessive) return possessiveOf(site, referent, plural);
    const changes = substituted(site, referent);
    return pronoun === "they" && !plural ? agree(site, changes) : changes;
  },
  replaceSpeaker,
  rename,
};

function isPlural({ kind, head, phrase, class: type }: Referent): boolean {
  if (kind === "name") return type === "person" && /^the .*[^s]s$/i.test(phrase);
  return kind === "coordination" || isPluralNoun(head) || /^(?:these|those|both|two|three)\b/.test(phrase);
}

/** What "they" shows to be plural: "Food Standards", "Senators", "a group of librarians". */
function mayBePlural({ kind, head, phrase, class: type }: Referent): boolean {
  const last = plain(phrase.split(" ").at(-1));
  return (
    isPluralNoun(last) &&
    (kind === "name" ? type !== "person" || /(?:an|ist|or|er|t)s$/.test(last) : collectives.has(head))
  );
}

function possessiveOf({ at, apostrophe }: Site, { phrase, kind }: Referent, plural: boolean): Changes {
  return new Map([[at, phrase + apostrophe + (plural && kind !== "coordination" && phrase.endsWith("s") ? "" : "s")]]);
}

/** The phrase in the pronoun's place, with any contraction after it written out. */
function substituted(site: Site, { phrase }: Referent): Map<number, string> {
  const changes = new Map([[site.at, phrase]]);
  const expansion = expand(site);
  return expansion ? changes.set(site.at + 1, expansion) : changes;
}

function replaceSpeaker(site: Site, referent: Referent): Changes {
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

function rename(
  { words: sentence, first, from, to, isName, isModifier }: PhraseSite,
  referent: Referent,
): Change | undefined {
  const [opening, before] = [plain(sentence[first]), plain(sentence[from - 1])];
  const { phrase, hasArticle } = referent;
  // "She is the mayor" says something that "she is Ann" does not.
  const verb = plain(sentence[sentence.slice(0, first).findLastIndex((word) => !isAdverb(plain(word)))]);
  if (PREDICATING.has(verb) && (!isName || opening === "the" || /^(?:called|named)$/.test(verb))) return undefined;
  if (!isName) {
    const isDefinite = /^(?:the|this|that)$/.test(opening) && to > first;
    return isDefinite && isPluralNoun(plain(sentence[to])) === isPlural(referent)
      ? { first, last: to, text: phrase }
      : undefined;
  }
  const bare = hasArticle ? phrase.slice("the ".length) : phrase;
  if (/^an?$/.test(before))
    return { first: from - 1, last: to, text: `${/^(?!uni|eu)[aeiou]/i.test(bare) ? "an" : "a"} ${bare}` };
  if (before === "the" && first === from - 1) return { first, last: to, text: phrase };
  return { first: from, last: to, text: isModifier || first < from || DETERMINERS.has(before) ? bare : phrase };
}

function herIsPossessive({ words: sentence, at, opensPhrase, beforeMention }: Site): boolean | undefined {
  const next = plain(sentence[at + 1]);
  if (opensPhrase || next === "own") return true;
  if (!/^[\p{L}\p{N}]/u.test(next) || AFTER_OBJECT.has(next) || DETERMINERS.has(next)) return false;
  if (isAdverb(next))
    return /^\p{L}/u.test(sentence[at + 2] ?? "") && !AFTER_OBJECT.has(plain(sentence[at + 2])) ? undefined : false;
  return takesTwo.test(plain(sentence[at - 1])) ? (beforeMention ? false : undefined) : true;
}

function skipAdverbs(sentence: readonly string[], from: number): number {
  let at = from;
  while (isAdverb(plain(sentence[at]))) at++;
  return at;
}

/** The verb for a contraction after the pronoun. An ambiguous one stays, which is still grammatical. */
function expand({ words: sentence, at }: Site): string | undefined {
  const clitic = plain(sentence[at + 1]);
  if (clitic !== "'s" && clitic !== "'d") return CONTRACTIONS.get(clitic);
  const verbAt = skipAdverbs(sentence, at + 2);
  const [verb, after] = [plain(sentence[verbAt]), plain(sentence[verbAt + 1])];
  if (INVARIANT.has(verb)) return undefined;
  if (clitic === "'d") return isParticiple(verb) || verb === "better" ? "had" : "would";
  if (!isParticiple(verb) || STATES.has(verb) || after === "by") return "is";
  return /^(?:been|got|had)$/.test(verb) || (DETERMINERS.has(after) && !/^(?:called|named|considered)$/.test(verb))
    ? "has"
    : undefined;
}

/** Where the verb is, if it comes before its subject as in a question. */
function invertedVerb({ words: sentence, at }: Site): number | undefined {
  const before = at - (plain(sentence[at - 1]) === "n't" ? 2 : 1);
  const hasSubject = /^(?:i|you|he|she|it|we|they|to|'ll|will)$/.test(plain(sentence[before - 1]));
  return isAuxiliary(plain(sentence[before])) && !hasSubject ? before : undefined;
}

/** Makes the verb of "I", "you" or a singular "they" agree with the phrase that replaces it. */
function agree(site: Site, changes: Map<number, string>): Changes {
  const { words: sentence, at } = site;
  const verbAt = changes.has(at + 1) ? at + 1 : (invertedVerb(site) ?? skipAdverbs(sentence, at + 1));
  const verb = changes.get(verbAt) ?? plain(sentence[verbAt]);
  const agreed = singular(verb);
  if (agreed === undefined) return undefined;
  if (agreed === verb) return changes;
  // A second verb after "and" would have to agree too, and cannot be told from a noun.
  const rest = sentence.slice(verbAt + 1).map(plain);
  const mayBeVerb = (at: number): boolean => {
    const word = rest[at] ?? "";
    const isOther = PERSONAL.has(word) || DETERMINERS.has(word) || /^(?:i|you|we|there)$|(?:ing|[^s]s)$/.test(word);
    return !isOther && singular(word) !== word && !/^[\p{Lu}\d]/u.test(sentence[verbAt + 1 + at] ?? "");
  };
  const secondVerb = rest.some((word, i) => /^(?:and|but|or)$/.test(word) && mayBeVerb(skipAdverbs(rest, i + 1)));
  if (secondVerb) return undefined;
  return changes.set(verbAt, agreed);
}
