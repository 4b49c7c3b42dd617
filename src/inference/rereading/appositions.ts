import { inQuote } from "../../text/types.js";
import { classOf, type Draft, type Drafts } from "./draft.js";
import { equate, massOf } from "./equate.js";
import { asFirm } from "./names.js";

/** The most tokens in "…, also known as the …". */
const NAMING_REACH = 6;

/** Equates a name with the description that is set beside it. */
export function readAppositions(drafts: Drafts): void {
  for (const name of drafts.mentions) {
    if (name.kind !== "name" || isDescription(drafts, name)) continue;
    const before = roleBefore(drafts, name) ?? namedBy(drafts, name) ?? commaBefore(drafts, name);
    for (const other of [before, commaAfter(drafts, name)]) {
      if (!other) continue;
      if (classOf(name) === "person" && showsFirm(drafts, name, other)) asFirm(name);
      const isOtherName = other.kind === "name" && !isDescription(drafts, other);
      if (other.kind === "name") (isOtherName ? name : other).isAlias = true;
      if (isOtherName) equate(other, name);
      else equate(name, other);
    }
  }
}

/** "The Mayor" and "Ambassador to Norway" have capitals, and are still descriptions. */
function isDescription(drafts: Drafts, mention: Draft): boolean {
  const { kind, head, from } = mention;
  const isEpithet = from === mention.to && drafts.word(from - 1) === "the" && classOf(mention) === "person";
  const isOffice =
    isEpithet || drafts.usage.roles.has(drafts.word(head)) || drafts.language.titles.has(drafts.word(head));
  const isSurname =
    from < head && !drafts.usage.articles.has(drafts.word(from - 1)) && !isOfficePhrase(drafts, mention);
  return kind === "noun" ? !drafts.isCoordination(mention) : kind === "name" && isOffice && !isSurname;
}

function isOfficePhrase(drafts: Drafts, { head, last }: Draft): boolean {
  return last > head || drafts.isProper(last + 1);
}

function agrees(drafts: Drafts, name: Draft, description: Draft): boolean {
  const head = drafts.word(description.head);
  if (!isDescription(drafts, description) || drafts.usage.syntax?.isPluralNoun(head)) return false;
  const isRole = classOf(name) === "person" && drafts.usage.roles.has(head);
  return classOf(name) === classOf(description) || isRole || showsFirm(drafts, name, description);
}

/** A "broadcaster" or a "rival" may be a person, and a name of two words is likelier to be one. */
function showsFirm(drafts: Drafts, name: Draft, description: Draft): boolean {
  if (!drafts.usage.firms.has(drafts.word(description.head)) || classOf(name) === "place") return false;
  const isOneWord = name.from === name.to;
  const isUnknown = /^(?:an?|eine?)$/.test(drafts.word(description.first));
  return classOf(name) !== "person" || (isOneWord && (classOf(description) === "organization" || isUnknown));
}

/** "The shipping firm Norvane", "his wife Maud", "Ambassador to Norway Colin Thrale". */
function roleBefore(drafts: Drafts, name: Draft): Draft | undefined {
  const { usage, language } = drafts;
  if (/^'s?$/.test(drafts.word(name.to + 1)) && name.first === name.from) return undefined;
  return drafts.endingAt(name.from - 1).find((role) => {
    const head = drafts.word(role.head);
    const isPrefix = role.first >= name.first && classOf(name) === "person";
    const isOpening = role.first === 0 && !!name.isFirm;
    const isRole =
      isPrefix || isOpening || usage.roles.has(head) || usage.firms.has(head) || language.relations.has(head);
    const isObject = role.first < name.first && usage.syntax?.takesTwo.test(drafts.word(role.first - 1));
    return isRole && role.last < name.from && !isObject && agrees(drafts, name, role);
  });
}

/** "A startup called Tidewise", "Norvane, also known as Norvane Marine". */
function namedBy(drafts: Drafts, name: Draft): Draft | undefined {
  if (!drafts.language.capitalisesNouns && (drafts.isProper(name.to + 1) || drafts.word(name.to + 1) === "'s"))
    return undefined;
  for (let at = name.from - 2; at >= Math.max(name.from - NAMING_REACH, 0); at--) {
    const between = drafts.phrase(at + 1, name.from - 1);
    if (!drafts.usage.naming.test(between)) continue;
    // Without a comma, only the model's span tells "a man called Tom" from "the man called Tom to the door".
    const found = /^[,(]/.test(between)
      ? drafts.endingAt(at).findLast((other) => classOf(other) === classOf(name))
      : drafts.mentions.find(
          (other) =>
            other.kind === "noun" &&
            other.head === at &&
            (other.last >= name.to || drafts.usage.firms.has(drafts.word(at))) &&
            !drafts.usage.syntax?.isPluralNoun(drafts.word(at)),
        );
    if (found) return found;
  }
  return undefined;
}

/** "The Mayor, Edwin Falk, insists". In speech, a name after a comma is more often a call. */
function commaBefore(drafts: Drafts, name: Draft): Draft | undefined {
  if (drafts.word(name.first - 1) !== "," || inQuote(name.turn) || !isSetOff(drafts, name.to)) return undefined;
  // "The town of Esna, Egypt".
  const isAddress = ({ last }: Draft): boolean => classOf(name) === "place" && drafts.isProper(last);
  return drafts
    .endingAt(name.first - 2)
    .find(
      (other) =>
        other.last < name.first &&
        !areBothKnown(other, name) &&
        !isAddress(other) &&
        agrees(drafts, name, other) &&
        !isListed(drafts, other, name),
    );
}

/** "Priya Raman, 45, the chief executive, said". */
function commaAfter(drafts: Drafts, name: Draft): Draft | undefined {
  const comma = /^, \d\d? ,$/.test(drafts.phrase(name.to + 1, name.to + 3)) ? name.to + 3 : name.to + 1;
  if (drafts.word(comma) !== ",") return undefined;
  const [other] = drafts.startingAt(comma + 1);
  if (!other || other.sameAs !== undefined || !agrees(drafts, name, other)) return undefined;
  const isPhrase =
    classOf(name) !== "person"
      ? drafts.usage.articles.has(drafts.word(other.first))
      : other.first < other.head || drafts.usage.roles.has(drafts.word(other.head));
  const isCall = inQuote(name.turn) && !drafts.usage.articles.has(drafts.word(other.first));
  const isClosed =
    isSetOff(drafts, other.last) || /^(?:who|which|at|with|from|based)$/.test(drafts.word(other.last + 1));
  return isPhrase &&
    !isCall &&
    isClosed &&
    !/\d/.test(drafts.word(other.head)) &&
    !isListed(drafts, name, other) &&
    !areBothKnown(name, other)
    ? other
    : undefined;
}

/** Two that the text has had before need no introduction. If they are one, the model has linked them. */
function areBothKnown(first: Draft, second: Draft): boolean {
  return [first, second].every(({ links }) => massOf(links.filter(({ position }) => position < first.position)) > 0.5);
}

function isSetOff(drafts: Drafts, last: number): boolean {
  return /^[,.;:()—!?]?$/.test(drafts.word(last + 1));
}

/** Whether the two are items of a list, as in "Ann, the cook, and the maid". */
function isListed(drafts: Drafts, first: Draft, second: Draft): boolean {
  const isLike = (other: Draft): boolean => classOf(other) === classOf(second);
  const next = second.last + 2;
  if (drafts.word(second.last + 1) !== ",") return false;
  const isLast = drafts.language.conjunctions.has(drafts.word(next));
  const item = drafts.startingAt(isLast ? next + 1 : next).find(isLike);
  // "Ann, the cook, and Tom, the groom" is a list of pairs.
  return item !== undefined && !(item.kind === first.kind && drafts.word(item.last + 1) === ",");
}
