import {
  plain,
  type Change,
  type Changes,
  type Grammar,
  type PhraseSite,
  type Referent,
  type Site,
} from "../grammar.js";
import { words } from "../language.js";
import { AFTER_OBJECT, agree, DETERMINERS, PERSONAL, possessiveOf, substituted } from "./clause.js";
import { replaceSpeaker } from "./speaker.js";
import { englishUsage } from "./usage.js";
import { isAdverb } from "./verbs.js";

const POSSESSIVE = words("his hers its their theirs");
const { isPluralNoun, takesTwo } = englishUsage.syntax!;
const PREDICATING = words(
  "is was are were be been being 's as become became becomes remain remains remained named called elected appointed",
);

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
    // "A group of librarians" takes neither a verb nor a possessive well in place of "they".
    if (
      saysPlural &&
      !plural &&
      referent.kind === "noun" &&
      referent.phrase.includes(" of ") &&
      referent.phrase.endsWith("s")
    )
      return undefined;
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

/** What "they" shows to be plural: "Food Standards", "Senators". */
function mayBePlural({ kind, phrase, class: type }: Referent): boolean {
  const last = plain(phrase.split(" ").at(-1));
  return kind === "name" && isPluralNoun(last) && (type !== "person" || /(?:an|ist|or|er|t)s$/.test(last));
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
    const isDefinite = /^(?:the|this)$/.test(opening) && to > first;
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
