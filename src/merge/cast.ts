import * as z from "zod/mini";
import { CorefError } from "../errors.js";
import { ENTITY_CLASSES } from "../events.js";

const MAX_CHARACTERS = 20_000;
const MAX_ALIASES = 100;
const Name = z.string().check(
  z.overwrite((name) => name.replace(/\s+/g, " ").trim()),
  z.minLength(1),
  z.maxLength(300),
);

const Character = z.object({
  name: Name,
  aliases: z.optional(z.array(Name).check(z.maxLength(MAX_ALIASES))),
  pronouns: z.optional(z.nullable(z.enum(["he", "she", "it", "they"]))),
  class: z.optional(z.enum(ENTITY_CLASSES)),
});

/** Someone the user knows to be in the text. */
export type Character = z.infer<typeof Character>;

/** Adds characters in the middle of a document. */
export interface CastItem {
  readonly type: "cast";
  readonly characters: readonly Character[];
}

export function checkCast(characters: unknown, source: string): Character[] {
  const result = z.array(Character).check(z.maxLength(MAX_CHARACTERS)).safeParse(characters);
  if (result.success) return result.data;
  const [index, field] = result.error.issues[0]!.path;
  const expected: Record<string, string> = {
    name: "needs a name",
    aliases: `needs its aliases as a list of at most ${MAX_ALIASES} names`,
    pronouns: "needs he, she, it or they as its pronouns",
    class: `needs one of ${ENTITY_CLASSES.join(", ")} as its class`,
  };
  const problem =
    index === undefined
      ? `expected a list of at most ${MAX_CHARACTERS} characters`
      : `character ${Number(index) + 1} ${expected[String(field ?? "name")]}`;
  throw new CorefError("ERR_CAST", `${source}: ${problem}.`);
}

export function checkCastSize(size: number): void {
  if (size > MAX_CHARACTERS) throw new CorefError("ERR_LIMIT", `A cast may have at most ${MAX_CHARACTERS} characters.`);
}
