import type { ErrorCode } from "./errors.js";
import type { LanguageCode } from "./language/language.js";
import type { OffsetUnit } from "./text/offsets.js";
import type { Columns } from "./text/types.js";

/** Models are trained on these positions. */
export const ENTITY_CLASSES = ["person", "place", "organization", "vehicle", "other"] as const;
export type EntityClass = (typeof ENTITY_CLASSES)[number];

export const MENTION_KINDS = ["name", "noun", "pronoun"] as const;
export type MentionKind = (typeof MENTION_KINDS)[number];

export type Pronouns = "he" | "she" | "it" | "they";

export interface DocumentEvent {
  readonly type: "document";
  readonly doc: string;
  readonly lang: LanguageCode;
  readonly model: string;
  readonly offsets: OffsetUnit;
  /** Set when the input began with a byte order mark. Only byte offsets count it. */
  readonly bom?: true;
}

export interface SectionEvent {
  readonly type: "section";
  readonly doc: string;
  /** Counts from 1. */
  readonly section: number;
  readonly title: string;
  readonly start: number;
}

/** Comes before an entity's first mention, and again when its name changes. */
export interface EntityEvent {
  readonly type: "entity";
  readonly doc: string;
  readonly entity: number;
  readonly name: string;
  readonly class: EntityClass;
  /** What kind of mention `name` was taken from. */
  readonly kind: MentionKind;
  readonly final: false;
}

/** The last word on an entity, when it leaves memory or the document ends. */
export interface FinalEntityEvent extends Omit<EntityEvent, "final"> {
  readonly aliases: readonly string[];
  readonly pronouns: Pronouns | null;
  readonly mentions: number;
  readonly quotes: number;
  readonly narrator: boolean;
  readonly final: true;
}

export interface MentionEvent {
  readonly type: "mention";
  readonly doc: string;
  readonly entity: number;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Where the head word starts. */
  readonly head: number;
  readonly kind: MentionKind;
  readonly sentence: number;
  /** From 0 to 1: how sure the model is that this is a mention of that entity. */
  readonly score: number;
}

export interface QuoteEvent {
  readonly type: "quote";
  readonly doc: string;
  readonly start: number;
  readonly end: number;
  readonly speaker: number | null;
}

export interface MergeEvent {
  readonly type: "merge";
  readonly doc: string;
  readonly from: number;
  readonly into: number;
}

export interface SentenceToken {
  /** Offsets into the document. */
  readonly start: number;
  readonly end: number;
  /** UTF-16 indices into the sentence's `text`. */
  readonly from: number;
  readonly to: number;
  readonly quoted: boolean;
}

/** Follows its mentions. A document's sentence texts, joined, are its source. A long gap comes with no tokens. */
export interface SentenceEvent {
  readonly type: "sentence";
  readonly doc: string;
  readonly sentence: number;
  readonly paragraph: number;
  readonly start: number;
  readonly text: string;
  readonly tokens: readonly SentenceToken[];
  readonly speaker?: string | undefined;
  readonly columns?: Columns | undefined;
}

/** All events for a message of a live feed have been sent. */
export interface DoneEvent {
  readonly type: "done";
  readonly doc: string;
  readonly id: string | number | null;
  readonly start: number;
}

export interface EndEvent {
  readonly type: "end";
  readonly doc: string;
  readonly words: number;
}

/** Stands for a whole record that could not be resolved. */
export interface ErrorEvent {
  readonly type: "error";
  readonly doc: string;
  readonly code: ErrorCode;
  readonly message: string;
}

export type CorefEvent =
  | DocumentEvent
  | SectionEvent
  | EntityEvent
  | FinalEntityEvent
  | MentionEvent
  | QuoteEvent
  | MergeEvent
  | SentenceEvent
  | DoneEvent
  | EndEvent
  | ErrorEvent;
