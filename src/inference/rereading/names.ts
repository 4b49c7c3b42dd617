import { fold, tidy } from "../../text/forms.js";
import { spell } from "../../text/spelling.js";
import { classOf, labelsFor, type Draft, type Drafts } from "./draft.js";

const VERSION = /^(?:v\d+(?:\.\d+)*|\d+(?:\.\d+)+)$/;
/** The tokens on each side of a name that may show it to be a firm's. */
const CONTEXT = 5;

/** Gives names the extent that modern text gives them: with their "and", "&", version and legal form. */
export function mendNames(drafts: Drafts, isKnown: (name: string) => boolean): void {
  for (const mention of drafts.mentions) {
    if (mention.kind !== "name") continue;
    if (classOf(mention) === "person") {
      dropRole(drafts, mention);
      absorbGivenName(drafts, mention);
    } else widen(drafts, mention);
    // The model may see both "Ann Hale" and "Ann Hale MP".
    if (mention.head > mention.to && drafts.mentions.includes(mention)) {
      const { from, to, label } = mention;
      Object.assign(drafts.name(from, mention.head, () => true) ?? {}, { to, label });
    }
  }
  for (let at = 1; at < drafts.words.length; at++) {
    if (/^v?\d/.test(drafts.word(at)) && drafts.isProper(at - 1)) joinVersion(drafts, at);
    else if (drafts.language.conjunctions.has(drafts.word(at)) && drafts.word(at) !== ",")
      joinPartners(drafts, at, isKnown);
    else if (isLegalForm(drafts, at)) joinLegalForm(drafts, at);
  }
}

/** A play's "DER PRINZ." is one mention, whatever the model saw. Its stop belongs to it, as in TEI and GerDraCor. */
export function mendHeading(drafts: Drafts): void {
  const { speaker, text, tokens } = drafts.sentence;
  const last = tokens.length - 2;
  if (!speaker || tidy(text.trim()) !== `${speaker}.` || /\p{Ll}/u.test(text) || drafts.form(last + 1) !== ".") return;
  const heading = drafts.name(0, last, () => true);
  if (heading) Object.assign(heading, { last: last + 1, labels: labelsFor("person") });
}

/** Marks the names that the words around them, here or earlier, show to be firms. Gives those names. */
export function markFirms(drafts: Drafts, known: Pick<ReadonlySet<string>, "has">): Draft[] {
  const { usage, language } = drafts;
  return drafts.mentions.filter((mention) => {
    const { from, to, kind, label } = mention;
    if (kind !== "name" || language.titles.has(drafts.word(from).replace(/\.$/, ""))) return false;
    const isFirm =
      classOf(mention) === "person" &&
      (known.has(fold(label)) ||
        (to > from && usage.firmEndings.has(drafts.word(to))) ||
        (usage.beforeFirm.test(drafts.phrase(from - CONTEXT, from - 1)) && drafts.word(to + 1) !== "'s") ||
        usage.afterFirm.test(drafts.phrase(to + 1, to + CONTEXT)));
    if (isFirm) asFirm(mention);
    return mention.isFirm;
  });
}

export function asFirm(mention: Draft | undefined): void {
  if (mention) Object.assign(mention, { labels: labelsFor("organization"), isFirm: true });
}

export function isLegalForm(drafts: Drafts, at: number): boolean {
  const form = drafts.form(at);
  return drafts.usage.legalForms.has(form.includes(".") ? form.replaceAll(".", "") : form);
}

function relabel({ sentence }: Drafts, mention: Draft, from: number, to: number): void {
  Object.assign(mention, { from, to, label: spell(sentence, from, to) });
}

/** Where the model sees a role or a firm at the start of a person's full name, the name comes after it. */
function dropRole(drafts: Drafts, name: Draft): void {
  const isRole = (other: Draft): boolean =>
    other.kind === "noun" && name.from <= other.head && other.last < name.to - 1 && other.last < name.head;
  const role = drafts.mentions.findLast(isRole);
  if (role && !drafts.language.titles.has(role.word.replace(/\.$/, ""))) relabel(drafts, name, role.last + 1, name.to);
}

/** The model may see both "Ann Hale" and the "Ann" in it. */
function absorbGivenName(drafts: Drafts, name: Draft): void {
  const isGiven = (inner: Draft): boolean =>
    inner.kind === "name" &&
    classOf(inner) === "person" &&
    inner.first === name.from &&
    inner.last === name.to - 1 &&
    drafts.isProper(name.to);
  if (drafts.mentions.some(isGiven)) drafts.name(name.from, name.to, isGiven);
}

/** "The Ministry of Science and Technology" is all of the capitalised words that the model takes for one name. */
function widen(drafts: Drafts, name: Draft): void {
  if (!drafts.isProper(name.head)) return;
  const edge = (start: number, limit: number, step: number): number => {
    let reached = start;
    for (let at = start + step; at * step <= limit * step; at += step) {
      const word = drafts.word(at);
      if (step < 0 && drafts.usage.firms.has(word) && drafts.language.capitalisesNouns) break;
      if (drafts.isProper(at)) reached = at;
      else if (!drafts.usage.connectors.has(word) || /^(?:in|to|on)$/.test(word)) break;
    }
    return reached;
  };
  const from = drafts.language.capitalisesNouns ? name.from : edge(name.head, name.first, -1);
  relabel(drafts, name, Math.min(from, name.from), Math.max(edge(name.head, name.last, 1), name.to));
}

/** Where the name that ends at a token starts: by the model if it has one there, else by the capitals. */
function startOf(drafts: Drafts, last: number): number {
  const found = drafts.mentions.filter(({ kind, from, to }) => kind === "name" && from <= last && last <= to);
  if (found.length > 0) return Math.min(...found.map(({ from }) => from));
  const isNoun = (at: number): boolean => drafts.language.capitalisesNouns && drafts.usage.firms.has(drafts.word(at));
  let first = last;
  while (drafts.isProper(first - 1) && !isNoun(first - 1)) first--;
  return first;
}

function joinVersion(drafts: Drafts, at: number): void {
  const { measures } = drafts.usage;
  if (measures.has(drafts.word(at - 1)) || measures.has(drafts.word(at + 1))) return;
  const from = startOf(drafts, at - 1);
  const headed = drafts.mentions.filter(({ head }) => from <= head && head <= at);
  const isVersion = VERSION.test(drafts.word(at))
    ? headed.some(({ kind, last }) => kind === "name" || last === at)
    : /^\d{1,3}$/.test(drafts.word(at)) && headed.some(({ first, last }) => first <= from && last === at);
  if (!isVersion || headed.some((mention) => /person|place/.test(classOf(mention)) && !VERSION.test(drafts.word(at))))
    return;
  const name = drafts.name(from, at, () => true);
  if (name && classOf(name) === "person") name.labels = labelsFor("other");
}

/** "Halden & Crowe" is one firm, unless these are authors or people whom the text has met. With "and", it takes a singular verb to show that. */
function joinPartners(drafts: Drafts, at: number, isKnown: (name: string) => boolean): void {
  if (!drafts.isProper(at - 1) || !drafts.isProper(at + 1)) return;
  const from = startOf(drafts, at - 1);
  let to = at + 1;
  while (drafts.isProper(to + 1) && !drafts.language.capitalisesNouns) to++;
  const whole = drafts.mentions.find(
    ({ first, last, head }) => first <= from && to <= last && from <= head && head <= to,
  );
  if (whole?.kind === "name" && whole.to >= to && whole.from <= from && drafts.word(at) !== "&") return;
  const isCitation = /^[(,] \d{4}/.test(drafts.phrase(to + 1, to + 2));
  const arePeople =
    whole && classOf(whole) === "person" && (at > from + 1 || [at - 1, to].some((own) => isKnown(drafts.word(own))));
  const isOne = from === 0 && drafts.usage.singularVerbs.has(drafts.word(to + 1));
  const isFirm =
    drafts.word(at) === "&"
      ? isOne || isLegalForm(drafts, to) || (!isCitation && !arePeople)
      : isOne && whole !== undefined && classOf(whole) === "organization";
  if (!isFirm) return;
  const name = drafts.name(from, to, () => true);
  if (name && /person|organization/.test(classOf(name))) asFirm(name);
}

function joinLegalForm(drafts: Drafts, at: number): void {
  const before = drafts.word(at - 1) === "," ? at - 2 : at - 1;
  // After a comma, "SA" and "AB" are likelier to be a state.
  if (before < at - 1 && /^\p{Lu}{2}$/u.test(drafts.form(at))) return;
  const follows = drafts.isProper(before) || isLegalForm(drafts, before);
  if (
    !follows ||
    (drafts.isProper(at + 1) && !isLegalForm(drafts, at + 1) && /^\p{Lu}\p{Ll}{4}/u.test(drafts.form(at)))
  )
    return;
  let from = startOf(drafts, before);
  // Where every noun has a capital, the model takes "Werke" in "die Tarn Werke GmbH" for the whole name.
  const opensName =
    drafts.isProper(from - 1) &&
    !drafts.usage.firms.has(drafts.word(from - 1)) &&
    drafts.usage.articles.has(drafts.word(from - 2));
  if (drafts.language.capitalisesNouns && opensName) from--;
  asFirm(drafts.name(from, at, (inner) => inner.from === from || inner.head === at || classOf(inner) === "person"));
}
