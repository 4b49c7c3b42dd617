import { words } from "../language.js";
import { INVARIANT, isAdverb, isAuxiliary, isParticiple, singular, STATES } from "./verbs.js";
import { plain, type Changes, type Grammar, type Referent, type Site } from "../grammar.js";

const PERSONAL = words("he him she her it they them");
const POSSESSIVE = words("his hers its their theirs");
const IRREGULAR_PLURALS = words("people men women children police folk gentlemen feet teeth mice cattle");
const DETERMINERS = words(
  "a an the this that these those my your his her its our their some any no another it him them me us",
);
/** After "her", these show that it is an object. */
const AFTER_OBJECT = words(`and or but as at by for from in into of off on out over to up down with without about after
  before because if when while than so too again away here there what how why where whether who all enough yet though
  since until through across around against toward towards upon is was were are had has would will i you he she we they
  today yesterday tomorrow`);
/** After these, "her" may be an object although a noun or a verb follows. */
const TAKES_TWO =
  /^(?:let|ma[kd]e|help|saw|see|hear|watch|g[ai]ve|t[eo]l[ld]|sen[dt]|show|offer|ask|call|br(?:ing|ought)|hand|wish|bade|bid)(?:s|e?d|ing|n)?$/;
const CONTRACTIONS = new Map([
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
      .replace(/^(?:an?|another|the)\b(?! few\b)/i, "the")
      .replace(/^(?:This|That|These|Those|Some|All|Both|Many|Several)\b/, (word) => word.toLowerCase());
  },
  replace(site, referent): Changes {
    const pronoun = plain(site.words[site.at]);
    if (!PERSONAL.has(pronoun) && !POSSESSIVE.has(pronoun)) return undefined;
    const plural = isPlural(referent);
    const saysPlural = pronoun.startsWith("the");
    if (plural && !saysPlural) return undefined;
    // A person called "it", or a place called "she", is more often a wrong link than a turn of phrase.
    if (referent.kind === "name" && !saysPlural && referent.isPerson === pronoun.startsWith("it")) return undefined;
    if (/^(?:all|both|who|that)$/.test(plain(site.words[site.at + 1])) && /^(?:they|them|he|she)$/.test(pronoun))
      return undefined;

    const possessive = pronoun === "her" ? herIsPossessive(site) : POSSESSIVE.has(pronoun);
    if (possessive === undefined) return undefined;
    const { phrase } = referent;
    if (saysPlural && !plural && referent.kind === "name" && phrase.endsWith("s")) return undefined;
    if (possessive)
      return new Map([
        [
          site.at,
          phrase + site.apostrophe + (plural && referent.kind !== "coordination" && phrase.endsWith("s") ? "" : "s"),
        ],
      ]);
    const changes = new Map([[site.at, phrase]]);
    const expansion = expand(site);
    if (expansion) changes.set(site.at + 1, expansion);
    return pronoun === "they" && !plural ? agree(site, changes) : changes;
  },
};

function isPlural({ kind, head, phrase, isPerson }: Referent): boolean {
  if (kind === "name") return isPerson && /^the .*s$/i.test(phrase);
  return (
    kind === "coordination" ||
    IRREGULAR_PLURALS.has(head) ||
    /[^sui]s$|men$/.test(head) ||
    /^(?:these|those|both|two|three)\b/.test(phrase)
  );
}

function herIsPossessive({ words: sentence, at, opensPhrase, beforeMention }: Site): boolean | undefined {
  const next = plain(sentence[at + 1]);
  if (opensPhrase || next === "own") return true;
  if (!/^[\p{L}\p{N}]/u.test(next) || AFTER_OBJECT.has(next) || DETERMINERS.has(next)) return false;
  if (isAdverb(next))
    return /^\p{L}/u.test(sentence[at + 2] ?? "") && !AFTER_OBJECT.has(plain(sentence[at + 2])) ? undefined : false;
  return TAKES_TWO.test(plain(sentence[at - 1])) ? (beforeMention ? false : undefined) : true;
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

/** Makes the verb of a singular "they" agree with the phrase that replaces it. */
function agree({ words: sentence, at }: Site, changes: Map<number, string>): Changes {
  const before = at - (plain(sentence[at - 1]) === "n't" ? 2 : 1);
  const inverted = isAuxiliary(plain(sentence[before]));
  const verbAt = inverted ? before : changes.has(at + 1) ? at + 1 : skipAdverbs(sentence, at + 1);
  const verb = changes.get(verbAt) ?? plain(sentence[verbAt]);
  const agreed = verb === "had" ? verb : singular(verb);
  if (agreed === undefined) return undefined;
  if (agreed === verb) return changes;
  // A second verb after "and" would have to agree too, and cannot be told from a noun.
  const rest = sentence.slice(verbAt + 1).map(plain);
  if (
    rest.some(
      (word, i) => /^(?:and|but|or)$/.test(word) && !PERSONAL.has(rest[i + 1]!) && !DETERMINERS.has(rest[i + 1]!),
    )
  )
    return undefined;
  return changes.set(verbAt, agreed);
}
