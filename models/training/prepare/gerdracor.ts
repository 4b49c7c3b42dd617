import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { EntityClass, MentionKind } from "../../../src/events.js";
import { ConllReader } from "../../../src/input/conll.js";
import { german } from "../../../src/language/de/lexicon.js";
import { pronounGroup } from "../../../src/language/language.js";
import { isWord } from "../../../src/text/forms.js";
import type { Document, Label, Mention, Scheme, Source, Word } from "./corpus.js";
import { readFolder, type CorpusFile } from "./files.js";
import { partsOf } from "./parts.js";

const SCHEME: Scheme = { unmarked: ["none"], spans: true, links: "all" };
/** Singletons are mostly unmarked, so an unmarked noun may well be a mention. */
const UNMARKED_NOUN: readonly Label[] = ["none", "person", "place", "other"];
/** An epoch draws a share of the documents, and a whole play is too much of one thing. */
const EXCERPT_WORDS = 2000;
const TAG_COLUMN = 4;
const NAME_COLUMN = 10;
const NOUN = /^N[NE]$/;
const PRONOUN = /^P(?:PER|RF|POS|DS|IS|REL|WS)/;

/** Passes over the eight brackets in the corpus that have no partner. */
class LenientReader extends ConllReader {
  protected override unbalanced(): void {}
}

export function readGerdracor({ folder, split }: Source): Document[] {
  return readFolder(join(folder, "gerdracor", split), LenientReader).flatMap((file) =>
    partsOf(documentOf(file), EXCERPT_WORDS),
  );
}

function documentOf(file: CorpusFile): Document {
  const rows = readFileSync(file.path, "utf8")
    .split("\n")
    .map((line) => line.split("\t"))
    .filter((row) => row.length > NAME_COLUMN);
  const tags = rows.map((row) => row[TAG_COLUMN]!);
  let previous: string | undefined;
  const words = file.words.map((word, at): Word => {
    const speaker = word.opens?.speaker;
    const opens = word.opens && { paragraph: speaker !== previous, speaker };
    if (opens) previous = speaker;
    return { ...word, opens, unmarked: NOUN.test(tags[at]!) ? UNMARKED_NOUN : undefined };
  });

  const heads = new Map<number, Omit<Mention, "classes">>();
  for (const span of file.mentions.toSorted((a, b) => a.last - a.first - (b.last - b.first))) {
    const positions = Array.from({ length: span.last - span.first + 1 }, (_, i) => span.first + i);
    const last = positions.findLast((at) => isWord(words[at]!.text)) ?? span.last;
    const head = headOf(
      positions.filter((at) => at <= last && !heads.has(at)),
      tags,
      words,
    );
    if (head === undefined || words.slice(span.first + 1, last + 1).some((word) => word.opens)) continue;
    const kind: MentionKind = PRONOUN.test(tags[head]!) ? "pronoun" : tags[head] === "NE" ? "name" : "noun";
    heads.set(head, {
      entity: span.entity,
      first: span.first,
      last,
      head,
      kind: tags[head] === "NN" && /^\p{Lu}+$/u.test(words[head]!.text) ? undefined : kind,
    });
  }

  // The corpus has no classes. Whoever speaks or is spoken to is a person, and a name tagger marked places.
  const classes = new Map<string, EntityClass[]>();
  for (const { entity, head } of heads.values()) {
    if (["i", "you", "we"].includes(pronounGroup(german, words[head]!.text, true))) classes.set(entity, ["person"]);
    else if (rows[head]![NAME_COLUMN] === "(LOC*)" && !classes.has(entity) && /\p{Ll}/u.test(words[head]!.text)) {
      classes.set(entity, ["person", "place"]);
    }
  }
  const mentions = [...heads.values()].map((mention): Mention => ({
    ...mention,
    classes: classes.get(mention.entity) ?? ["person", "other"],
  }));
  return { id: file.id, scheme: SCHEME, words, mentions, quotes: [] };
}

/** German phrases put their head at the end of their first run of nouns. A clause has none. */
function headOf(free: number[], tags: string[], words: Word[]): number | undefined {
  const verb = free.findIndex((at) => tags[at]!.startsWith("V") || words[at]!.text === ",");
  const phrase = verb > 0 ? free.slice(0, verb) : free;
  if (verb > 0 && words[free[verb]!]!.text !== ",") return undefined;
  let head = phrase.find((at) => NOUN.test(tags[at]!));
  if (head === undefined)
    return (
      phrase.find((at) => PRONOUN.test(tags[at]!) || tags[at] === "KON") ??
      (phrase.length <= 2 ? phrase.at(-1) : undefined)
    );
  for (;;) {
    const next: number = head + (words[head + 1]?.text === "von" ? 2 : 1);
    if (!phrase.includes(next) || tags[next] !== "NE") return head;
    head = next;
  }
}
