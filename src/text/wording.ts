import type { MentionKind } from "../events.js";
import type { Language } from "../language/language.js";
import { USAGE } from "../language/usage.js";
import { fold, isCapitalised } from "./forms.js";
import { spell } from "./spelling.js";
import type { Sentence } from "./types.js";

/** The most tokens of a label on each side of its head. */
const REACH = 8;

interface Forms {
  readonly tokens: readonly { readonly form: string }[];
}

export interface Span {
  readonly first: number;
  readonly last: number;
  readonly head: number;
}

/** What to call a mention. A coordination of names is not itself a name. */
export function wordingOf(
  sentence: Sentence,
  span: Span,
  kind: MentionKind,
  language: Language,
): { kind: MentionKind; label: string; word: string } {
  const { tokens } = sentence;
  const { head } = span;
  const word = fold(tokens[head]!.form);
  if (language.conjunctions.has(word)) {
    const label = spell(sentence, Math.max(span.first, head - REACH), Math.min(span.last, head + REACH));
    return { kind: "noun", label, word: fold(label) };
  }
  const checked = checkedKind(sentence, span, kind, language);
  const [first, last] = coreOf(sentence, span, checked, language);
  if (
    checked === "name" &&
    first === last &&
    first > span.first &&
    /^the$/i.test(tokens[first - 1]!.form) &&
    language.titles.has(word)
  ) {
    return { kind: checked, label: `the ${spell(sentence, first, last)}`, word };
  }
  return { kind: checked, label: spell(sentence, first, last), word };
}

/** The first and last token of a mention's label: a name without the words around it, or a phrase without its clauses. */
export function coreOf(sentence: Forms, span: Span, kind: MentionKind, language: Language): [number, number] {
  if (span.first === span.last) return [span.first, span.last];
  const { tokens } = sentence;
  const isHonour = (at: number): boolean => USAGE[language.code].honours.has(tokens[at]!.form.replaceAll(".", ""));
  let { head } = span;
  while (kind === "name" && head > span.first + 1 && isHonour(head)) head--;
  const first = Math.max(span.first, head - REACH);
  const after = tokens.slice(head + 1, Math.min(span.last, head + REACH) + 1);
  const stop = after.findIndex(({ form }, i) => /^[,;:(—]$/.test(form) || isHonour(head + 1 + i));
  const last = head + (stop < 0 ? after.length : stop);
  if (kind !== "name" || !isCapitalised(tokens[head]!.form)) return [first, last];
  // Where every noun has a capital, what follows a name's last word is no part of it.
  const end = nameEdge(sentence, head, language.capitalisesNouns ? head : last, 1, language);
  return [afterRole(sentence, nameEdge(sentence, head, first, -1, language), end, language), end];
}

/** "Nurse Dana Hale" and "Prime Minister Hale" start after the role. "President Hale" needs it. */
function afterRole({ tokens }: Forms, first: number, last: number, language: Language): number {
  const isName = (at: number): boolean => isCapitalised(tokens[at]?.form ?? "");
  for (let at = last - 1; at >= first; at--) {
    const word = fold(tokens[at]!.form);
    if (!USAGE[language.code].roles.has(word) || !isName(at + 1)) continue;
    const isTitle = language.titles.has(word);
    // Many a role is also a name: "Mary Baker Hale".
    if (at < last - 1 || (isTitle ? at > 1 && isName(at - 1) : at === first)) return at + 1;
  }
  return first;
}

/** Names anchor identity, so one word must not be a name here and a noun there. "The Queen" is a name, "Captain" is not. */
function checkedKind(
  { tokens }: Sentence,
  { first, last, head }: Span,
  kind: MentionKind,
  language: Language,
): MentionKind {
  const { form } = tokens[head]!;
  if (kind === "pronoun") return kind;
  if (first === last && language.pronouns.has(form.toLowerCase()) && !/^\p{Lu}{2}/u.test(form)) return "pronoun";
  const afterName =
    head > first && isCapitalised(tokens[head - 1]!.form) && !language.notNames.has(fold(tokens[head - 1]!.form));
  const before = (): string[] => tokens.slice(first, head).map((token) => fold(token.form));
  if (/^\p{Lu}\p{Ll}/u.test(form) && USAGE[language.code].introducing?.test(before().join(" "))) return "name";
  const isEpithet =
    !language.capitalisesNouns &&
    head === first + 1 &&
    /^the$/i.test(tokens[first]!.form) &&
    /^\p{Lu}\p{Ll}+(?:[^s]|ss)$/u.test(form);
  // In a heading, every noun has a capital.
  if (isEpithet) return tokens.some((token) => /^\p{Ll}{2}/u.test(token.form)) ? "name" : "noun";
  if (language.titles.has(fold(form).replace(/\.$/, "")) && !afterName) return "noun";
  if (kind === "name" && !isCapitalised(form))
    return tokens.slice(1).some((token) => /^\p{Lu}\p{Ll}/u.test(token.form)) ? "noun" : kind;
  return kind;
}

function nameEdge({ tokens }: Forms, head: number, limit: number, step: number, language: Language): number {
  let edge = head;
  let titled = false;
  for (let at = head + step; at * step <= limit * step; at += step) {
    const { form } = tokens[at]!;
    const lower = fold(form);
    if (
      language.capitalisesNouns &&
      !language.titles.has(lower) &&
      (language.definite.has(lower) || language.relations.has(lower))
    )
      break;
    if (language.notNames.has(lower) && !/^\p{Lu}\.$/u.test(form)) break;
    // A title opens a name: "Maybe Miss Hale" and "Tom of Mrs. Hale" end at it.
    const isTitle = language.titles.has(lower.replace(/\.$/, ""));
    if (step > 0 ? isTitle : titled && !isTitle) break;
    // "Ein Brief aus Bremen von Aschau" names no Bremen von Aschau.
    if (!isTitle && at < edge - 1 && language.placeWords?.has(fold(tokens[at - 1]?.form ?? ""))) break;
    titled = isTitle;
    if (isCapitalised(form) || /^\d/.test(form) || isTitle) edge = at;
    else if (!language.particles.has(lower) && form !== "-" && form !== "&") break;
  }
  return edge;
}
