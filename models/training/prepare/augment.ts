import { pronounGroup, type Language } from "../../../src/language/language.js";
import { isWord } from "../../../src/text/forms.js";
import { MAX_SENTENCE_TOKENS } from "../../../src/text/sentences.js";
import type { Document, Word } from "./corpus.js";
import type { Random } from "./random.js";

const RENAME_DOCUMENT = 0.6;
const RENAME_WORD = 0.7;
const TRANSCRIPT = 0.03;
const HIDE_SPEAKERS = 0.5;
/** CoNLL files, live text and text on one line have none. */
const HIDE_PARAGRAPHS = 0.25;

export type NameSort = "he" | "she" | "family";

/** Varies documents in the ways that users' texts vary, and so that the model cannot learn characters by name. */
export class Augmenter {
  readonly #random: Random;
  readonly #names = new Map<string, Map<string, NameSort>>();
  readonly #everyName = new Map<string, NameSort>();
  readonly pools: Record<NameSort, string[]> = { he: [], she: [], family: [] };

  constructor(documents: readonly Document[], language: Language, random: Random) {
    this.#random = random;
    const vocabulary = new Set(documents.flatMap(({ words }) => words.map((word) => word.text)));
    for (const document of documents) {
      const names = namesIn(document, language, vocabulary);
      this.#names.set(document.id, names);
      for (const [name, sort] of names) {
        this.pools[sort].push(name);
        if (this.#everyName.get(name) !== "he" && this.#everyName.get(name) !== "she") this.#everyName.set(name, sort);
      }
    }
  }

  vary(document: Document): Document {
    const random = this.#random;
    const names = random.chance(RENAME_DOCUMENT) ? [...this.#namesOf(document)] : [];
    const swaps = new Map<string, string>();
    for (const [name, sort] of names.filter(() => random.chance(RENAME_WORD))) {
      const other = random.pick(this.pools[sort]);
      swaps.set(name, other).set(name.toUpperCase(), other.toUpperCase()).set(`${name}s`, `${other}s`);
    }
    const hide = random.chance(HIDE_SPEAKERS);
    const flat = random.chance(HIDE_PARAGRAPHS);
    const words = document.words.map((word, at) => ({
      ...word,
      text: swaps.get(word.text) ?? word.text,
      opens: word.opens && {
        paragraph: at === 0 || (word.opens.paragraph && !flat),
        speaker: hide ? undefined : word.opens.speaker,
      },
    }));
    return random.chance(TRANSCRIPT) ? asTranscript({ ...document, words }) : { ...document, words };
  }

  /** An unlabelled text's names are its words that the corpora have as names. */
  #namesOf({ id, words }: Document): ReadonlyMap<string, NameSort> {
    const known = words.filter(({ text }) => this.#everyName.has(text));
    return this.#names.get(id) ?? new Map(known.map(({ text }) => [text, this.#everyName.get(text)!]));
  }
}

/** The last words of people's names, leaving out ordinary words, plurals and genitives. */
function namesIn({ words, mentions }: Document, language: Language, vocabulary: Set<string>): Map<string, NameSort> {
  const pronouns = new Map<string, NameSort>();
  for (const { entity, head } of mentions) {
    const group = pronounGroup(language, words[head]!.text, false);
    if (group === "he" || group === "she") pronouns.set(entity, group);
  }
  const names = new Map<string, NameSort>();
  for (const { entity, first, head, kind, classes } of mentions) {
    const { text } = words[head]!;
    if (kind !== "name" || classes[0] !== "person" || !/^\p{Lu}\p{Ll}{2,}$/u.test(text)) continue;
    if (vocabulary.has(text.toLowerCase()) || (text.endsWith("s") && vocabulary.has(text.slice(0, -1)))) continue;
    const sort = head > first ? "family" : pronouns.get(entity);
    if (sort && names.get(text) !== "family") names.set(text, sort);
  }
  return names;
}

/** Lower case with no punctuation, as speech recognisers write. */
function asTranscript(document: Document): Document {
  const words: Word[] = [];
  let speaker: string | undefined;
  let length = Infinity;
  /** How many words are kept before each old position. */
  const kept = document.words.map((word) => {
    if (word.opens && word.opens.speaker !== speaker) [speaker, length] = [word.opens.speaker, Infinity];
    if (!isWord(word.text)) return words.length;
    length = length >= MAX_SENTENCE_TOKENS ? 1 : length + 1;
    const opens = length === 1 ? { paragraph: false, speaker } : undefined;
    return words.push({ ...word, text: word.text.toLowerCase().replace(/\.$/, ""), spaceAfter: true, opens }) - 1;
  });
  kept.push(words.length);
  const mentions = document.mentions
    .filter(({ head }) => kept[head + 1]! > kept[head]!)
    .map((mention) => ({
      ...mention,
      first: kept[mention.first]!,
      last: kept[mention.last + 1]! - 1,
      head: kept[mention.head]!,
      phrase: undefined,
    }));
  return { ...document, words, mentions, quotes: [] };
}
