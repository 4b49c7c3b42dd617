import { words } from "../language.js";
import { isCapitalised } from "../../text/forms.js";
import { plain, type Changes, type Grammar, type Referent, type Site } from "../grammar.js";

const POSSESSIVE = /^(?:sein|ihr)(e[mnrs]?)?$/;
/** After "ihr", these show that it is a dative. */
const AFTER_DATIVE =
  words(`der die das den dem ein eine einen einem und oder aber nicht nichts zu an auf aus bei mit nach von
  vor in im ins am um über für noch auch nur doch so sehr wieder nie etwas alles ist war hat hatte`);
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
    const text = isPolite
      ? undefined
      : referent.kind === "noun"
        ? forNoun(plain(word), referent)
        : forName(site, referent);
    return text === undefined ? undefined : new Map([[site.at, text]]);
  },
};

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
  if (!referent.isPerson) return undefined;
  const name = referent.phrase.replace(HERR, "Herr ");
  const oblique = name.replace(HERR, "Herrn ");
  if (pronoun === "er" || pronoun === "sie") return name;
  if (pronoun === "ihn" || pronoun === "ihm") return oblique;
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
