import * as v from "valibot";
import { CorefError } from "./errors.js";
import { ENTITY_CLASSES } from "./events.js";

const MAX_CHARACTERS = 20_000;
const MAX_ALIASES = 100;
const Name = v.pipe(
  v.string(),
  v.transform((name) => name.replace(/\s+/g, " ").trim()),
  v.minLength(1),
  v.maxLength(300),
);

const Character = v.object({
  name: Name,
  aliases: v.optional(v.pipe(v.array(Name), v.maxLength(MAX_ALIASES))),
  pronouns: v.nullish(v.picklist(["he", "she", "it", "they"])),
  class: v.optional(v.picklist(ENTITY_CLASSES)),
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
