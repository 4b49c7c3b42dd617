import { isCapitalised, isWord } from "../../text/forms.js";
import { classOf, labelsFor, type Draft, type Drafts } from "./draft.js";
import { equate } from "./equate.js";
import { asFirm } from "./names.js";

/** The most tokens in brackets that are read. */
const LONGEST = 16;
const MAX_TERM_TOKENS = 4;
const ACRONYM = /^(?=.*\p{Lu}.*\p{Lu})[\p{L}\d&.-]{2,10}$/u;
const TICKER = /^(?:nasdaq|nyse|lse|lon|tsx|asx|aim|euronext|xetra|fra|etr|six|hkex|tyo|nse|bse|otc\w*)(?: \w+)? :$/;

/** A name, and the mention in brackets after it that stands for it. */
interface Definition {
  readonly full: Draft | undefined;
  readonly from: number;
  readonly to: number;
}

/** Reads acronyms, tickers, defined terms and birth names in brackets. Gives the mentions that define one. */
export function readBrackets(drafts: Drafts): Draft[] {
  const aliases: Draft[] = [];
  let since = 0;
  for (let open = drafts.words.indexOf("(", 1); open > 0; open = drafts.words.indexOf("(", open + 1)) {
    const length = drafts.words.slice(open, open + LONGEST).findIndex((other) => /^[);]$/.test(other));
    const close = length < 0 ? open + LONGEST : open + length;
    const { full, from, to } =
      acronym(drafts, open, close) ??
      ticker(drafts, open, close) ??
      definedTerm(drafts, since, open, close) ??
      birthName(drafts, open) ??
      {};
    const alias = full && drafts.name(from!, to!, () => true);
    if (!alias) continue;
    if (alias.first > open && alias.last < close) Object.assign(alias, { first: from, last: to });
    Object.assign(alias, { isAlias: true, labels: labelsFor(classOf(full)), isFirm: full.isFirm });
    equate(full, alias);
    aliases.push(alias);
    since = close;
  }
  return aliases;
}

function acronym(drafts: Drafts, open: number, close: number): Definition | undefined {
  const inside = drafts.words.slice(open + 1, close).flatMap((word, i) => (word === '"' ? [] : [open + 1 + i]));
  const [at, next] = drafts.usage.articles.has(drafts.word(inside[0]!)) ? inside.slice(1) : inside;
  if (at === undefined || !ACRONYM.test(drafts.form(at)) || (next !== undefined && drafts.word(next) !== ","))
    return undefined;
  const start = longFormStart(drafts, drafts.form(at), open - 1);
  if (start === undefined) return undefined;
  const named = drafts.endingAt(open - 1).findLast(({ kind, from }) => kind === "name" && from <= start);
  const full = named ?? drafts.name(start, open - 1);
  // Only the start of the sentence gave "Gradient descent (GD)" its capital.
  if (full && !named && start === 0 && !drafts.language.capitalisesNouns && !isCapitalised(drafts.form(open - 1)))
    full.label = full.label.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
  return { full, from: at, to: at };
}

/**
 * The first of the words up to `last` that an acronym is made of. As in Schwartz and Hearst's method, its letters come
 * in order, and the first opens a word. The words' initials are tried before any letters inside them.
 */
function longFormStart(drafts: Drafts, short: string, last: number): number | undefined {
  const letters = short.replace(/s$|[^\p{L}\d]/gu, "").toLowerCase();
  const starts: number[] = [];
  for (let at = last; at >= 0 && starts.length < letters.length * 2 + 1; at--) {
    if (!isWord(drafts.word(at)) && !/^[-&,']$/.test(drafts.word(at))) break;
    starts.push(at);
  }
  const isMinor = (at: number): boolean => drafts.usage.connectors.has(drafts.word(at));
  const holds = (text: string): boolean => {
    let found = 0;
    for (const letter of text) if (letter === letters[found]) found++;
    return found === letters.length && text[0] === letters[0];
  };
  const phrases = starts.filter((at) => !isMinor(at)).map((at) => ({ at, text: drafts.phrase(at, last) }));
  return (
    phrases.find(({ text }) => holds(text.replace(/(?<=[\p{L}\d])[\p{L}\d]/gu, ""))) ??
    phrases.find(({ text }) => text.length > letters.length + 2 && holds(text))
  )?.at;
}

function ticker(drafts: Drafts, open: number, close: number): Definition | undefined {
  const at = drafts.words.indexOf(":", open) + 1;
  if (at === 0 || at >= close || !TICKER.test(drafts.phrase(open + 1, at - 1))) return undefined;
  const full = drafts.endingAt(open - 1).find(({ kind }) => kind === "name");
  asFirm(full);
  return { full, from: at, to: at };
}

/** `since` is where the last definition ended. A party's name may be far from its term, with an address between. */
function definedTerm(drafts: Drafts, since: number, open: number, close: number): Definition | undefined {
  const { usage, words } = drafts;
  const mark = words.slice(open, close).findIndex((word) => /^["']$/.test(word));
  let from = mark < 0 ? open + 1 : open + mark + 1;
  while (from < close && !isCapitalised(drafts.form(from))) from++;
  let to = from;
  while (to + 1 < close && isWord(drafts.word(to + 1))) to++;
  const lead = drafts
    .phrase(open + 1, from - 1)
    .replace(/ ?["'] ?/, " ")
    .trim();
  const isParty = usage.parties.has(drafts.word(to));
  if (from >= close || to - from >= MAX_TERM_TOKENS || !usage.defining.test(lead)) return undefined;
  if (mark < 0 && !(isParty && lead !== "")) return undefined;

  const names = drafts.mentions.filter(({ kind, head }) => kind === "name" && since <= head && head < open);
  const parties = names.filter(
    (name) => /person|organization/.test(classOf(name)) && !usage.articles.has(drafts.word(name.first - 1)),
  );
  const adjacent = drafts.endingAt(open - 1);
  const shortened = names.findLast(({ from: first, to: last }) =>
    ` ${drafts.phrase(first, last)} `.includes(` ${drafts.phrase(from, to)} `),
  );
  const party = isParty
    ? (parties.find((name) => adjacent.includes(name)) ?? parties.findLast(({ isFirm }) => isFirm) ?? parties.at(-1))
    : undefined;
  const full = party ?? shortened ?? adjacent[0];
  // A date or a sum is all that "the Effective Date" or "the Fee" is short for.
  const isFigure = full?.kind === "noun" && /^[\d$£€]/.test(full.label) && full.last - full.first < MAX_TERM_TOKENS;
  return { full: isFigure ? drafts.name(full.first, full.last) : full, from, to };
}

/** A name after "born", or one that shares a word with the name before the bracket. "Hamlet (Ann Hale)" is neither. */
function birthName(drafts: Drafts, open: number): Definition | undefined {
  const isMarked = drafts.usage.birth.test(drafts.word(open + 1));
  const [inner] = drafts.startingAt(open + (isMarked ? 2 : 1));
  const full = drafts.endingAt(open - 1).find((name) => name.kind === "name" && classOf(name) === "person");
  if (!full || inner?.kind !== "name" || !/^[,;)]$/.test(drafts.word(inner.to + 1)) || /\d/.test(inner.label))
    return undefined;
  const own = drafts.words.slice(full.from, full.to + 1);
  const isShared = drafts.words.slice(inner.from, inner.to + 1).some((word) => own.includes(word));
  const isLead = drafts.usage.birth.test(drafts.word(inner.to + 2));
  return isMarked || (classOf(inner) === "person" && (isShared || isLead))
    ? { full, from: inner.from, to: inner.to }
    : undefined;
}
