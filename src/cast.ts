import * as v from "valibot";
import { CorefError } from "./errors.js";
import { ENTITY_CLASSES } from "./events.js";
import { fold } from "./text/forms.js";

const MAX_CHARACTERS = 20_000;
const MAX_ALIASES = 100;
const MAX_EXCERPTS = 20_000;
const MAX_EXCERPT_LENGTH = 2000;
const Name = v.pipe(
  v.string(),
  v.transform((name) => name.replace(/\s+/g, " ").trim()),
  v.minLength(1),
  v.maxLength(300),
);
const Excerpts = v.pipe(v.array(v.pipe(v.string(), v.maxLength(MAX_EXCERPT_LENGTH))), v.maxLength(MAX_EXCERPTS));

const Character = v.object({
  name: Name,
  aliases: v.optional(v.pipe(v.array(Name), v.maxLength(MAX_ALIASES))),
  pronouns: v.nullish(v.picklist(["he", "she", "it", "they"])),
  /** Any class but `person` dismisses the name as a character. */
  class: v.optional(v.picklist(ENTITY_CLASSES)),
  /** True for the text's narrator, or the sections that it narrates: "sections 1-4; 25; Epilogue". */
  narrator: v.nullish(v.union([v.boolean(), v.pipe(v.string(), v.maxLength(MAX_EXCERPT_LENGTH))])),
  /** Single mentions of it, each in brackets amid its words: "and then [she] left". */
  is: v.optional(Excerpts),
  /** Single quotes that it speaks, written in the same way. */
  says: v.optional(Excerpts),
  /** Limits it to the documents of this name, without their folder. */
  file: v.optional(v.string()),
});

/** Someone the user knows to be in the text. */
export type Character = v.InferOutput<typeof Character>;

/** Adds characters in the middle of a document. */
export interface CastItem {
  readonly type: "cast";
  readonly characters: readonly Character[];
}

export function checkCast(characters: unknown, source: string): Character[] {
  const result = v.safeParse(v.pipe(v.array(Character), v.maxLength(MAX_CHARACTERS)), characters, { abortEarly: true });
  if (result.success) return result.output;
  const [index, field] = result.issues[0].path?.map(({ key }) => key) ?? [];
  const expected: Record<string, string> = {
    name: "needs a name",
    aliases: `needs its aliases as a list of at most ${MAX_ALIASES} names`,
    pronouns: "needs he, she, it or they as its pronouns",
    class: `needs one of ${ENTITY_CLASSES.join(", ")} as its class`,
    narrator: "needs true, false or a text that lists sections as its narrator field",
    is: `needs a list of excerpts, each of at most ${MAX_EXCERPT_LENGTH} characters, as "is"`,
    says: `needs a list of excerpts, each of at most ${MAX_EXCERPT_LENGTH} characters, as "says"`,
    file: "needs a file's name as its file",
  };
  const problem =
    index === undefined
      ? `expected a list of at most ${MAX_CHARACTERS} characters`
      : `character ${Number(index) + 1} ${expected[typeof field === "string" ? field : "name"]}`;
  throw new CorefError("ERR_CAST", `${source}: ${problem}.`);
}

export function checkCastSize(size: number): void {
  if (size > MAX_CHARACTERS) throw new CorefError("ERR_LIMIT", `A cast may have at most ${MAX_CHARACTERS} characters.`);
}

/** Section 0 is what comes before the first heading. */
export interface Section {
  readonly section: number;
  readonly title: string;
}

/** The items of a character's list of sections. */
export function sectionsNarratedBy({ narrator }: Character): string[] {
  return typeof narrator === "string" ? (narrator.match(/[^;|\n\s][^;|\n]*/g) ?? []).map((item) => item.trim()) : [];
}

/** As in "sections 1-4, 25". Without the word, a spreadsheet would take "1-4" for a date. */
export function sectionList(sections: Iterable<number>): string {
  const sorted = [...new Set(sections)].sort((a, b) => a - b);
  const firsts = sorted.filter((number, i) => sorted[i - 1] !== number - 1);
  const lasts = sorted.filter((number, i) => sorted[i + 1] !== number + 1);
  return `sections ${firsts.map((first, i) => (first === lasts[i] ? first : `${first}-${lasts[i]}`)).join(", ")}`;
}

/** Whether an item names a section: by numbers and ranges, as "sections 2, 5-7, 12-" does, or by words of its title. */
export function namesSection(item: string, { section, title }: Section): boolean {
  const numbers = /^(?:sections?\s*)?(\d[\d\s,–-]*)$/i.exec(item)?.[1];
  if (numbers === undefined) {
    const spaced = (text: string): string =>
      ` ${fold(text)
        .replace(/[^\p{L}\p{N}]+/gu, " ")
        .trim()} `;
    return spaced(title).includes(spaced(item));
  }
  return [...numbers.matchAll(/(\d+)\s*(?:[–-]\s*(\d*))?/g)].some(
    ([, first, last = first]) => section >= Number(first) && (last === "" || section <= Number(last)),
  );
}

/**
 * Who the user says may narrate a section: those who list it, else those marked as narrators with no list. If there is
 * just one, it does.
 */
export function narratorsOf(cast: readonly Character[], section: Section): Character[] {
  const listing = cast.filter((character) => sectionsNarratedBy(character).some((item) => namesSection(item, section)));
  return listing.length > 0 ? listing : cast.filter(({ narrator }) => narrator === true);
}

/** A document's name without its folder, which is the business of whoever has the file. */
export function fileNameOf(doc: string): string {
  return /[^/\\]*$/.exec(doc.replace(/[/\\]+$/, ""))![0];
}
