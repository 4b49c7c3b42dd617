import { words } from "../language.js";
import { isCapitalised } from "../../text/forms.js";
import {
  plain,
  type Change,
  type Changes,
  type Grammar,
  type PhraseSite,
  type Referent,
  type Site,
} from "../grammar.js";
import { thirdPerson } from "./verbs.js";

const POSSESSIVE = /^(?:sein|ihr|mein|dein)(e[mnrs]?)?$/;
/** After "ihr", these show that it is a dative. */
const AFTER_DATIVE =
  words(`der die das den dem ein eine einen einem und oder aber nicht nichts zu an auf aus bei mit nach von
  vor in im ins am um über für noch auch nur doch so sehr wieder nie etwas alles ist war hat hatte`);
const SUBORDINATING = words("dass daß weil wenn ob als obwohl damit bevor nachdem bis falls sobald");
/** "Herr" takes -n outside the nominative. */
const HERR = /^Herrn? /;

export const germanGrammar: Grammar = {
  phraseEnds: words(", ; : ( — -"),
  // An adjective's ending depends on the article, so only an article and a noun are repeated.
  repeatable(phrase) {
    if (/^\p{Lu}\S+ und \p{Lu}\S+$/u.test(phrase)) return phrase;
    const [, article, noun] = /^(der|die|das|eine) (\p{Lu}\S+)$/iu.exec(phrase) ?? [];
    return article && isCapitalised(noun!)
      ? `${/^eine$/i.test(article) ? "die" : article.toLowerCase()} ${noun}`
      : undefined;
  },
  replace(site, referent): Changes {
    const word = site.words[site.at]!;
    const isPolite =
      isCapitalised(word) &&
      /^(?:sie|ihr)/i.test(word) &&
      site.words.slice(0, site.at).some((earlier) => /\p{L}/u.test(earlier));
    const text =
      isPolite || /^(?:ich|du|[md](?:i|ein))/.test(plain(word))
        ? undefined
        : referent.kind === "noun"
          ? forNoun(plain(word), referent)
          : forName(site, referent);
    return text === undefined ? undefined : new Map([[site.at, text]]);
  },
  replaceSpeaker,
  rename,
};

/** A subject is replaced only where its verb stands beside it, or is a known one that ends its clause. */
function replaceSpeaker(site: Site, referent: Referent): Changes {
  const { words: sentence, at } = site;
  const pronoun = plain(sentence[at]);
  const name = /^[imd]/.test(pronoun) && !pronoun.startsWith("ih") ? forName(site, referent) : undefined;
  const isMark = (word: string): boolean => !/[\p{L}\p{N}]/u.test(word);
  const start = sentence.findLastIndex((word, i) => i < at && isMark(word)) + 1;
  const end = [...sentence, "."].findIndex((word, i) => i > at && isMark(word));
  const clause = sentence.slice(start, end).map(plain);
  if (name === undefined) return undefined;
  const [subject, reflexive] = /^(?:ich|m)/.test(pronoun) ? ["ich", /^mi(?:ch|r)$/] : ["du", /^di(?:ch|r)$/];
  if (pronoun !== subject)
    return reflexive.test(pronoun) && clause.includes(subject) ? undefined : new Map([[at, name]]);
  if (clause.includes("und") && clause[0] !== "und") return undefined;

  const places = SUBORDINATING.has(plain(sentence[at - 1])) ? [end - 1] : [at - 1, at + 1];
  const verbs = places.map((place) => [place, thirdPerson(plain(sentence[place]), subject)] as const);
  const [place, verb] = verbs.find(([, found]) => found !== undefined) ?? [];
  if (place === undefined) return undefined;
  const changes = new Map([[at, name]]);
  if (verb !== plain(sentence[place])) changes.set(place, verb!);
  for (const [i, word] of clause.entries()) if (reflexive.test(word)) changes.set(start + i, "sich");
  return changes;
}

/** Only where no ending has to change: a name for a name, or one with no article for a noun that is not in the genitive. */
function rename({ words: sentence, first, from, to, isName }: PhraseSite, referent: Referent): Change | undefined {
  const { phrase, hasArticle } = referent;
  const article = plain(sentence[first]);
  const isAfterArticle = /^(?:der|die|das|den|dem)$/.test(article) && first < to;
  const isGenitive = article === "des" || (article === "der" && isCapitalised(sentence[first - 1] ?? ""));
  if (isGenitive || /^(?:ist|war|als|wird|wurde)$/.test(plain(sentence[first - 1]))) return undefined;
  if (isName) {
    const ending = sentence[to]!.endsWith("s") && phrase.endsWith(sentence[to]!.slice(0, -1)) ? "s" : "";
    const dropsArticle = isAfterArticle && first === from - 1 && !hasArticle;
    // An adjective that opens a name is declined: "die Deutsche Werft", "der Deutschen Werft".
    const isDeclined = hasArticle && /^\S+(?:sche|liche|ale|ige)[mnrs]? /.test(phrase) && !/^d(?:ie|as)$/.test(article);
    return isDeclined ? undefined : { first: dropsArticle ? first : from, last: to, text: phrase + ending };
  }
  const name = /^de[mn]$/.test(article) ? phrase.replace(HERR, "Herrn ") : phrase;
  return isAfterArticle && !hasArticle ? { first, last: to, text: name } : undefined;
}

/** Only where the article already has the pronoun's case and gender. */
function forNoun(pronoun: string, { phrase }: Referent): string | undefined {
  const article = new Map([
    ["er", "der"],
    ["sie", "die"],
    ["es", "das"],
  ]).get(pronoun);
  return phrase.startsWith(`${article} `) ? phrase : undefined;
}

function forName(
  { words: sentence, at, opensPhrase, beforeMention, apostrophe }: Site,
  referent: Referent,
): string | undefined {
  const pronoun = plain(sentence[at]);
  const next = sentence[at + 1] ?? "";
  if (referent.kind === "coordination") return pronoun === "sie" || pronoun === "ihnen" ? referent.phrase : undefined;
  // Other names may need an article.
  if (referent.class !== "person") return undefined;
  const name = referent.phrase.replace(HERR, "Herr ");
  const oblique = name.replace(HERR, "Herrn ");
  if (/^(?:er|sie|ich|du)$/.test(pronoun)) return name;
  if (/^(?:ihn|ihm|[md]ich|[md]ir)$/.test(pronoun)) return oblique;
  if (pronoun === "ihr" && !opensPhrase && (!/^\p{L}/u.test(next) || AFTER_DATIVE.has(next))) return name;

  // The genitive replaces the possessive only where nothing else shows the noun's case or has to change with it.
  const [isPossessive, ending] = POSSESSIVE.exec(pronoun) ?? [];
  const genitive =
    ending === "es" ||
    (ending === "er" &&
      (isCapitalised(sentence[at - 1] ?? "") || /^(?:wegen|trotz|während|statt)$/.test(plain(sentence[at - 1]))));
  if (!isPossessive || genitive || !isCapitalised(next) || (pronoun === "ihr" && beforeMention && !opensPhrase))
    return undefined;
  return oblique + (/(?:[sßxz]|ce)$/.test(name) ? apostrophe : "s");
}
