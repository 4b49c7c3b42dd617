/** Models are trained on these positions. */
export const ENTITY_CLASSES = ["person", "place", "organization", "vehicle", "other"] as const;
export type EntityClass = (typeof ENTITY_CLASSES)[number];

export const MENTION_KINDS = ["name", "noun", "pronoun"] as const;
export type MentionKind = (typeof MENTION_KINDS)[number];
