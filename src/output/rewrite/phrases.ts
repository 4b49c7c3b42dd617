import { plain, type PhraseSite } from "../../language/grammar.js";
import type { Language } from "../../language/language.js";
import { USAGE } from "../../language/usage.js";
import { fold, isCapitalised, isWord, normalise } from "../../text/forms.js";
import { coreOf } from "../../text/wording.js";
import { spelled, type Scene, type Spanned } from "./scene.js";

const POSSESSIVE_MARK = /^'s?$/;

/** The words that tell a name from others: not its titles or its article. */
export function partsOf(name: string, language: Language): string[] {
  const parts = fold(name).match(/[\p{L}\p{N}]+/gu) ?? [];
  const telling = parts.filter((part) => !language.titles.has(part) && part !== "the");
  return telling.length > 0 ? telling : parts.slice(-1);
}

/** The first and last token of the name in a mention. A thing's goes on over "and" and "for", as far as the mention does. */
export function nameIn({ words }: Scene, mention: Spanned, language: Language): [number, number] {
  const tokens = words.map((word) => ({ form: normalise(word) }));
  const { articles, legalForms } = USAGE[language.code];
  let [from, to] = coreOf({ tokens }, mention, "name", language);
  const isInner = (at: number): boolean =>
    isCapitalised(words[at]!)
      ? !language.notNames.has(plain(words[at]))
      : /^(?:of|for|and|&|für|und)$/.test(words[at]!);
  if (from < to && articles.has(plain(words[from]))) from++;
  const isThing = words.slice(mention.first, mention.last + 1).some((word) => /^(?:for|and|&|für|und)$/.test(word));
  for (let at = from - 1; isThing && at >= mention.first && isInner(at); at--) if (isCapitalised(words[at]!)) from = at;
  for (let at = to + 1; isThing && at <= mention.last && isInner(at); at++) if (isCapitalised(words[at]!)) to = at;
  const isForm = words[to + 1] === "," && to + 2 <= mention.last && legalForms.has(words[to + 2]!.replaceAll(".", ""));
  return [from, isForm ? to + 2 : to];
}

export function saysName(scene: Scene, { first, last }: Spanned, name: string, language: Language): boolean {
  const own = new Set(fold(spelled(scene, first, last)).match(/[\p{L}\p{N}]+/gu));
  return partsOf(name, language).every((part) => own.has(part) || own.has(`${part}s`));
}

/** Where a full name would go in place of a name or a description, or undefined if the sentence needs these words. */
export function phraseSite(scene: Scene, mention: Spanned, name: string, language: Language): PhraseSite | undefined {
  const { words, mentions } = scene;
  const { first, last, head } = mention;
  if (isBesideItself(scene, mention, language)) return undefined;
  const after = plain(words[last + 1]);
  const isModifier =
    isWord(after) &&
    !POSSESSIVE_MARK.test(after) &&
    mentions.some(
      (outer) =>
        outer.first <= first &&
        last < outer.head &&
        !language.conjunctions.has(plain(words[outer.head])) &&
        outer.head <= last + 3,
    );
  if (mention.kind === "noun") {
    // What follows the head, as in "the capital of Greece", would be lost.
    const isBare = head === last || /^(?:[,(]|'s?)$/.test(plain(words[head + 1]));
    return isBare && !isModifier ? { words, first, from: first, to: head, isName: false, isModifier } : undefined;
  }
  const [start, to] = nameIn(scene, mention, language);
  const isTitle = (word: string): boolean => language.titles.has(fold(word).replace(/\.$/, ""));
  let from = start;
  // "Dr. Raman" becomes "Dr. Priya Raman".
  while (from < to && isTitle(words[from]!) && !isTitle(name.split(" ")[0]!)) from++;
  // The model may leave the "de" of "de Klerk" out.
  while (from > 0 && language.particles.has(words[from - 1]!) && name.includes(` ${words[from - 1]} ${words[from]}`))
    from--;
  const isLabel =
    (first === 0 && after === ":") || /^names? ,$/i.test(words.slice(Math.max(first - 2, 0), first).join(" "));
  const isWhole = words
    .slice(to + 1, last + 1)
    .every((word, i) => i > 0 || !isWord(word) || POSSESSIVE_MARK.test(plain(word)));
  const isInName = mentions.some(
    (outer) => outer !== mention && outer.kind === "name" && outer.first <= first && last <= outer.last,
  );
  return isLabel || !isWhole || isInName
    ? undefined
    : { words, first: Math.min(first, from), from, to, isName: true, isModifier };
}

/** As in "the mayor, Edwin Falk", "Harbour Safety Agency (HSA)" and "a startup called Tidewise". */
function isBesideItself({ words, mentions }: Scene, mention: Spanned, language: Language): boolean {
  const isBracketed = /^[(:]$/.test(words[mention.first - 1] ?? "") && /^[);]$/.test(words[mention.last + 1] ?? "");
  return (
    isBracketed ||
    mentions.some((other) => {
      if (other === mention || other.entity !== mention.entity || other.kind === "pronoun") return false;
      const [earlier, later] = other.first < mention.first ? [other, mention] : [mention, other];
      const between = words
        .slice(earlier.last + 1, later.first)
        .map(plain)
        .join(" ");
      return !/\p{L}/u.test(between) || between.startsWith("(") || USAGE[language.code].naming.test(between);
    })
  );
}
