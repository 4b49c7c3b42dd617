import { ENTITY_CLASSES, MENTION_KINDS } from "../events.js";

export type Schema = Readonly<Record<string, unknown>>;

export const text = (description: string): Schema => ({ type: "string", description });
export const whole = (description: string): Schema => ({ type: "integer", description });
export const oneOf = (values: readonly string[], description: string): Schema => ({
  ...text(description),
  enum: values,
});
export const listOf = (items: Schema, description?: string): Schema => ({ type: "array", items, description });
export const named = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });

function orNull(schema: Schema): Schema {
  return { ...schema, type: [schema["type"], "null"], enum: schema["enum"] && [...(schema["enum"] as string[]), null] };
}

export function object(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { type: "object", required: Object.keys(required), properties: { ...required, ...optional } };
}

const SPAN = {
  start: whole("An offset into the source, in the result's `offsets` unit."),
  end: whole("Just past the end."),
};
const CLASS = oneOf(ENTITY_CLASSES, "What kind of thing it is.");
const KEY = text("The same in every document for the same full name or cast row.");
const PRONOUNS = orNull(oneOf(["he", "she", "it", "they"], "What it is called."));
const SCORE = { type: "number", minimum: 0, maximum: 1, description: "The probability that the entity is right." };
const TIME = { type: ["number", "string"], description: "When the turn began, where the input says." };
const ENTITY_ID = orNull(whole("An entity's `id`."));

/** The JSON Schemas of what the server takes and gives. */
export const SCHEMAS: Record<string, Schema> = {
  Character: object(
    { name: text("The name that the entity gets.") },
    {
      aliases: listOf({ type: "string" }),
      pronouns: PRONOUNS,
      class: CLASS,
      narrator: { type: ["boolean", "string", "null"], description: "True, or the sections that it narrates." },
      is: listOf(text("A mention in brackets amid its words.")),
      says: listOf(text("A quote in brackets amid its words.")),
      file: text("Limits it to the documents of this name."),
    },
  ),
  Mention: object(
    {
      ...SPAN,
      text: text("As the source has it."),
      head: whole("Where its head word starts."),
      kind: oneOf(MENTION_KINDS, "How it refers."),
      sentence: whole("Counts from 0."),
      score: SCORE,
    },
    { time: TIME },
  ),
  Entity: object({
    id: whole("Unique in the document."),
    name: text("Its fullest name, else a description, else a pronoun."),
    key: orNull(KEY),
    class: CLASS,
    kind: oneOf(MENTION_KINDS, "What `name` was taken from."),
    aliases: listOf({ type: "string" }),
    pronouns: PRONOUNS,
    narrator: { type: "boolean" },
    quotes: whole("How many it speaks."),
    mentions: listOf(named("Mention")),
  }),
  Edit: object({
    ...SPAN,
    text: text("What was replaced."),
    replacement: text("What stands in its place."),
    resolvedStart: whole("Where that starts in the resolved text, or in the chunk's."),
    entity: ENTITY_ID,
    source: orNull({ ...object(SPAN), description: "The mention whose words were taken." }),
  }),
  Chunk: object({
    doc: text("The document's name."),
    chunk: whole("Counts from 0."),
    headings: listOf({ type: "string" }, "The sections that it is in, the outermost first."),
    ...SPAN,
    text: text("With each entity's first mention as its full name."),
    edits: listOf(named("Edit")),
    entities: listOf(object({ entity: whole("Its `id`."), key: KEY, name: text("Its full name."), class: CLASS })),
  }),
  Result: object(
    {
      doc: text("The document's name."),
      lang: text("Its language."),
      model: text("The model that read it."),
      offsets: text("The unit of positions."),
      words: whole("Runs of non-space characters."),
      entities: listOf(named("Entity")),
      quotes: listOf(object({ ...SPAN, speaker: ENTITY_ID }, { addressee: ENTITY_ID, score: SCORE, time: TIME })),
      sections: listOf(
        object(
          { section: whole("Counts from 1."), title: text("Its heading."), start: SPAN.start },
          { level: whole("From 1 to 6.") },
        ),
      ),
    },
    {
      device: text("What ran the model."),
      classes: listOf(CLASS),
      bom: { type: "boolean" },
      text: text("The resolved text."),
      edits: listOf(named("Edit")),
      chunks: listOf(named("Chunk")),
    },
  ),
  Failure: object({
    error: object({ message: text("The cause, and the remedy.") }, { code: text("Such as `ERR_OPTION`.") }),
  }),
};
