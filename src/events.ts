import type { Character } from "./cast.js";
import type { Device } from "./devices.js";
import type { ErrorCode } from "./errors.js";
import type { LanguageCode } from "./language/language.js";
import type { OffsetUnit } from "./text/offsets.js";
import type { Columns, Spelling, Time } from "./text/types.js";

export type { Markup, Spelling, Time } from "./text/types.js";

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
  /** What ran the encoder. */
  readonly device?: Exclude<Device, "auto">;
  readonly offsets: OffsetUnit;
  /** Set when the user chose them. */
  readonly classes?: readonly EntityClass[];
  /** Set when the input began with a byte order mark. Only byte offsets count it. */
  readonly bom?: true;
}

export interface SectionEvent {
  readonly type: "section";
  readonly doc: string;
  /** Counts from 1. */
  readonly section: number;
  readonly title: string;
  /** From 1, for the largest divisions, to 6. */
  readonly level?: number | undefined;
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
  /** The same in every document for the same full name or cast row. Null for an entity with no name. */
  readonly key: string | null;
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
  /** The probability that it is in the right entity. */
  readonly score: number;
  /** When its turn began, where the input says: seconds into a recording, or a date or time of day. */
  readonly time?: Time | undefined;
}

export interface QuoteEvent {
  readonly type: "quote";
  readonly doc: string;
  readonly start: number;
  readonly end: number;
  readonly speaker: number | null;
  /** The probability that `speaker` is right, or 0 where there is none. */
  readonly score: number;
  /** Whom it is said to. */
  readonly addressee: number | null;
  /** When its turn began, where the input says: seconds into a recording, or a date or time of day. */
  readonly time?: Time | undefined;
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
  /** The entity that says "I" outside quotes in this section, once one has. */
  readonly narrator?: number | undefined;
  readonly speaker?: string | undefined;
  readonly addressee?: string | undefined;
  readonly time?: Time | undefined;
  /** Set where `text` has markup: the sentence as the model read it, with the same tokens. */
  readonly reading?: Spelling | undefined;
  readonly columns?: Columns | undefined;
}

/** All events for a message of a live feed have been sent. */
export interface DoneEvent {
  readonly type: "done";
  readonly doc: string;
  readonly id: string | number | null;
  /** Set when the message was an interim result. */
  readonly final?: false;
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

/** Something that the user should know of, though the document was resolved. */
export interface WarningEvent extends Omit<ErrorEvent, "type"> {
  readonly type: "warning";
}

/** The user's cast as it applies to this document, so that a page can hand it on. It follows `document`. */
export interface CorrectionsEvent {
  readonly type: "corrections";
  readonly doc: string;
  readonly characters: readonly Character[];
}

export type CorefEvent =
  | DocumentEvent
  | CorrectionsEvent
  | WarningEvent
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
