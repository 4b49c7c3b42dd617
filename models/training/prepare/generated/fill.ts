/** Short passages whose links are right by construction, for what the corpora show too seldom. */
import { ENTITY_CLASSES, type EntityClass, type MentionKind } from "../../../../src/events.js";
import { LANGUAGES } from "../../../../src/language/index.js";
import type { LanguageCode } from "../../../../src/language/language.js";
import { isCapitalised } from "../../../../src/text/forms.js";
import type { NameSort } from "../augment.js";
import type { Document, Mention, Scheme, Word } from "../corpus.js";
import type { Random } from "../random.js";
import { ENGLISH } from "./english.js";
import { GERMAN } from "./german.js";

/**
 * A template is words with spaces between them, and ¶ before a paragraph.
 *
 * - `[p1 the old man ]` is a mention of entity `p1`, whose letter gives its class. Its head is its last word, or the one after `^`.
 * - `{job1}` is drawn from the list `job`. It stays the same in a passage, and differs from `{job2}`.
 * - An entry may have several forms, parted by `/`. `{job1.1}` is the second. An entry may itself hold slots.
 * - `{person1}` has the forms: given name, family name, and then the language's `pronouns` for that person.
 * - `<p1` and `>` enclose a quote that `p1` speaks.
 */
export interface Templates {
  readonly templates: readonly string[];
  /** Entries are parted by commas. */
  readonly lists: Readonly<Record<string, string>>;
  readonly pronouns: Readonly<Record<"he" | "she", string>>;
  /** Whether a mention with these words, which is no pronoun, is a name. */
  readonly isName: (words: readonly string[], head: string) => boolean;
}

type Pools = Readonly<Record<NameSort, readonly string[]>>;

const TEMPLATES: Readonly<Record<LanguageCode, Templates>> = { en: ENGLISH, de: GERMAN };
const SCHEME: Scheme = { unmarked: ["none", ...ENTITY_CLASSES], spans: true, links: "both-marked" };
const CLASSES: Readonly<Record<string, EntityClass>> = { p: "person", o: "organization", l: "place", t: "other" };

export function generatedDocuments(code: LanguageCode, count: number, pools: Pools, random: Random): Document[] {
  return Array.from({ length: count }, (_, i) =>
    documentOf(`generated ${i}`, filled(TEMPLATES[code], pools, random), code),
  );
}

function filled({ templates, lists, pronouns }: Templates, pools: Pools, random: Random): string {
  const drawn = new Map<string, string>();
  const draw = (list: string): string => {
    if (list === "family") return random.pick(pools.family);
    const gender = list === "man" ? "he" : list === "woman" ? "she" : random.pick(["he", "she"] as const);
    if (/^(?:person|man|woman)$/.test(list))
      return `${random.pick(pools[gender])}/${random.pick(pools.family)}/${pronouns[gender]}`;
    return random.pick(lists[list]!.trim().split(/\s*,\s*/));
  };
  const fill = (text: string): string =>
    text.replace(/\{([a-z]+)(\d*)(?:\.(\d))?\}/g, (_, list: string, number: string, form = "0") => {
      while (!drawn.has(list + number)) {
        const entry = draw(list);
        if (![...drawn.values()].some((other) => other.split("/")[0] === entry.split("/")[0]))
          drawn.set(list + number, entry);
      }
      return fill(drawn.get(list + number)!.split("/")[Number(form)]!);
    });
  return fill(random.pick(templates));
}

function documentOf(id: string, text: string, code: LanguageCode): Document {
  const words: Word[] = [];
  const plain: string[] = [];
  const mentions: Mention[] = [];
  const quotes: Document["quotes"][number][] = [];
  const open: { entity: string; first: number; head?: number }[] = [];
  let opens: Word["opens"] = { paragraph: true };
  const tokens = text.trim().split(/\s+/);
  tokens.forEach((token, i) => {
    if (token === "¶") opens = { paragraph: true };
    else if (token === "^") open.at(-1)!.head = words.length;
    else if (/^[[<]/.test(token)) open.push({ entity: token.slice(1), first: words.length });
    else if (token === ">") {
      const { entity, first } = open.pop()!;
      quotes.push({ first, last: words.length - 1, speaker: entity });
    } else if (token === "]") {
      const { entity, first, head = words.length - 1 } = open.pop()!;
      const kind = kindOf(plain.slice(first), plain[head]!, code);
      mentions.push({ entity, first, last: words.length - 1, head, kind, classes: [CLASSES[entity[0]!]!] });
    } else {
      const startsClause = opens !== undefined || (/^[“»]$/.test(plain.at(-1)!) && words.at(-1)!.opens !== undefined);
      words.push({ text: startsClause ? token[0]!.toUpperCase() + token.slice(1) : token, spaceAfter: true, opens });
      plain.push(token);
      opens = /^[.!?]$/.test(token) && !/^[”«]$/.test(tokens[i + 1] ?? "") ? { paragraph: false } : undefined;
    }
  });
  return { id, scheme: SCHEME, words, mentions, quotes };
}

function kindOf(words: readonly string[], head: string, code: LanguageCode): MentionKind {
  if (words.length === 1 && LANGUAGES[code].pronouns.has(head.toLowerCase())) return "pronoun";
  return isCapitalised(head) && TEMPLATES[code].isName(words, head) ? "name" : "noun";
}
