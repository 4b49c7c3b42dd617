import { fileNameOf, namesSection, sectionsNarratedBy, type CastItem, type Character } from "../cast.js";
import { CorefError } from "../errors.js";
import type { CorrectionsEvent, WarningEvent } from "../events.js";
import type { Mention, ScoredWindow } from "../inference/mentions.js";
import type { Pending } from "../inference/window-scorer.js";
import type { Sentence } from "../text/types.js";
import { Excerpt, wordsOf, type Word } from "./excerpt.js";

const MAX_CORRECTIONS = 50_000;

interface Correction {
  readonly name: string;
  readonly verb: "is" | "says";
  readonly written: string;
  readonly excerpt: Excerpt;
  /** How many places it has fitted. */
  places: number;
  outcome: "not found" | "nothing there" | "applied";
}

interface PlacedWord extends Word {
  readonly sentence: Sentence;
}

/** The stage before the merge. It hands on the cast, marks what the user has given to someone, and reports what does not fit. */
export class Corrector {
  readonly #doc: string;
  readonly #cast: readonly Character[];
  /** By the first word in their brackets. */
  readonly #corrections = new Map<string | undefined, Correction[]>();
  #unmetSections: { name: string; item: string }[] = [];
  #section = 0;
  #size = 0;
  /** The last words read, as many as any excerpt has before its brackets. */
  #earlier: PlacedWord[] = [];
  #reach = 0;
  /** The speakers of quotes, by turn. The last may go on in the next window. */
  #speakers = new Map<number, string>();

  constructor(doc: string, cast: readonly Character[]) {
    this.#doc = doc;
    this.#cast = cast;
  }

  start(): (CastItem | CorrectionsEvent | WarningEvent)[] {
    return this.#add(this.#cast);
  }

  push(item: Pending | CastItem): unknown[] | Promise<Pending[]> {
    if (item.type === "cast") return this.#add(item.characters);
    if (this.#corrections.size === 0 && this.#unmetSections.length === 0) return [item];
    return item.result.then((window) => [{ type: "pending", result: Promise.resolve(this.correct(window)) }]);
  }

  flush(): WarningEvent[] {
    const unfit = [...this.#corrections.values()].flat().filter(({ outcome }) => outcome !== "applied");
    return [
      ...this.#unmetSections.map(({ name, item }) => `${name} is to narrate "${item}", but there is no such section.`),
      ...unfit.map(({ name, verb, written, outcome }) => {
        const cause =
          outcome === "not found"
            ? "the text lacks these words"
            : `no ${verb === "is" ? "mention" : "quote"} was found there`;
        return `the correction that ${name} ${verb} "${written}" was not applied: ${cause}.`;
      }),
    ].map((problem) => this.#warning(problem));
  }

  correct(window: ScoredWindow): ScoredWindow {
    for (const { section: title } of window.sentences) if (title !== undefined) this.#enter(++this.#section, title);
    const fresh = window.sentences.flatMap((sentence) => wordsOf(sentence.text).map((word) => ({ ...word, sentence })));
    const words = [...this.#earlier, ...fresh];
    const given = new Map<Mention, string>();
    for (let at = this.#earlier.length; at < words.length; at++) {
      for (const correction of this.#corrections.get(words[at]!.form) ?? []) {
        const { excerpt, name, verb } = correction;
        if (!excerpt.fits(words, at) || ++correction.places !== (excerpt.occurrence ?? correction.places)) continue;
        const bracketed = words.slice(at, at + excerpt.after - excerpt.first);
        const mention = verb === "is" ? mentionAt(bracketed, window) : undefined;
        const turn = verb === "says" ? quoteAt(words[at]!, window) : undefined;
        if (mention) given.set(mention, name);
        if (turn !== undefined) this.#speakers.set(turn, name);
        if (mention || turn !== undefined) correction.outcome = "applied";
        else if (correction.outcome === "not found") correction.outcome = "nothing there";
      }
    }
    const corrected = {
      ...window,
      mentions: window.mentions.map((mention) => withGiven(mention, given.get(mention))),
      passages: window.passages.map((passage) => withGiven(passage, this.#speakers.get(passage.turn))),
    };
    this.#earlier = words.slice(Math.max(words.length - this.#reach, 0));
    this.#speakers = new Map([...this.#speakers].slice(-1));
    return corrected;
  }

  #add(cast: readonly Character[]): (CastItem | CorrectionsEvent | WarningEvent)[] {
    if (cast.length === 0) return [];
    const own = fileNameOf(this.#doc);
    const characters = cast.filter(({ file }) => file === undefined || fileNameOf(file) === own);
    if (characters.length === 0) return [this.#warning("every row of the cast is for another file.")];
    for (const character of characters) {
      const { name } = character;
      const sections = sectionsNarratedBy(character);
      this.#size += sections.length + (character.is?.length ?? 0) + (character.says?.length ?? 0);
      if (this.#size > MAX_CORRECTIONS)
        throw new CorefError("ERR_LIMIT", `A cast may have at most ${MAX_CORRECTIONS} single corrections.`);
      for (const item of sections) this.#unmetSections.push({ name, item });
      for (const verb of ["is", "says"] as const) {
        for (const written of character[verb] ?? []) {
          const excerpt = new Excerpt(written);
          const key = excerpt.forms[excerpt.first];
          this.#corrections
            .getOrInsert(key, [])
            .push({ name, verb, written, excerpt, places: 0, outcome: "not found" });
          this.#reach = Math.max(this.#reach, excerpt.first);
        }
      }
    }
    this.#enter(0, "");
    return [
      { type: "corrections", doc: this.#doc, characters },
      { type: "cast", characters },
    ];
  }

  #enter(section: number, title: string): void {
    this.#unmetSections = this.#unmetSections.filter(({ item }) => !namesSection(item, { section, title }));
  }

  #warning(problem: string): WarningEvent {
    return { type: "warning", doc: this.#doc, code: "ERR_CAST", message: `${fileNameOf(this.#doc)}: ${problem}` };
  }
}

function withGiven<T extends { readonly given?: string | undefined }>(item: T, given: string | undefined): T {
  return given === undefined ? item : { ...item, given };
}

/** Another model may draw a mention's edges elsewhere, so this is the closest that has its head among the words. */
function mentionAt(words: readonly PlacedWord[], { mentions }: ScoredWindow): Mention | undefined {
  if (words.length === 0) return undefined;
  const { sentence, from } = words[0]!;
  const { to } = words.findLast((word) => word.sentence === sentence)!;
  const { tokens } = sentence;
  const distance = ({ first, last }: Mention): number =>
    Math.abs(tokens[first]!.from - from) + Math.abs(tokens[last]!.to - to);
  return mentions
    .filter(
      (mention) => mention.sentence === sentence && tokens[mention.head]!.to > from && tokens[mention.head]!.from < to,
    )
    .sort((a, b) => distance(a) - distance(b))[0];
}

function quoteAt({ sentence, from }: PlacedWord, { passages }: ScoredWindow): number | undefined {
  const turn = sentence.tokens.find(({ to }) => to > from)?.turn;
  return passages.find((passage) => passage.turn === turn)?.turn;
}
