import type { EntityClass, FinalEntityEvent } from "../events.js";

/** Someone without a name matters from so many mentions, or quotes. */
const UNNAMED = { mentions: 20, quotes: 5 };

/** Whether an entity belongs in a cast or a network: it has a name, narrates, or is a person who matters without one. */
export function isCharacter(entity: FinalEntityEvent, classes: readonly EntityClass[] = ["person"]): boolean {
  if (!classes.includes(entity.class)) return false;
  if (entity.kind === "name" || entity.narrator) return true;
  const isOnePerson = entity.class === "person" && entity.kind === "noun" && entity.pronouns !== "they";
  return isOnePerson && (entity.mentions >= UNNAMED.mentions || entity.quotes >= UNNAMED.quotes);
}
