import type { CorefEvent, EntityClass, FinalEntityEvent } from "../events.js";
import type { Language } from "../language/language.js";
import { entityKey } from "../text/key.js";
import type { Entity } from "./entity.js";

/** Numbers the entities that a consumer gets to see, and words the events about them. */
export class Announcer {
  readonly #doc: string;
  readonly #language: Language;
  readonly #classes: readonly EntityClass[];
  readonly #announced = new Map<Entity, { id: number; name: string }>();
  #nextId = 0;

  constructor(doc: string, language: Language, classes: readonly EntityClass[]) {
    this.#doc = doc;
    this.#language = language;
    this.#classes = classes;
  }

  /** The entity's id, after any event that it needs first. Undefined for an entity of an unwanted class. */
  introduce(entity: Entity, events: CorefEvent[]): number | undefined {
    const known = this.#announced.get(entity);
    if (!known && !this.#classes.includes(classOf(entity))) return undefined;
    const id = known?.id ?? this.#nextId;
    const title = entity.title(this.#language);
    if (title.name === "") return undefined;
    if (!known) this.#nextId++;
    if (known?.name !== title.name) {
      this.#announced.set(entity, { id, name: title.name });
      events.push(Object.assign(this.#describe(entity, id, title), { final: false as const }));
    }
    return id;
  }

  joined(from: Entity, into: Entity): CorefEvent[] {
    const [gone, kept] = [this.#announced.get(from), this.#announced.get(into)];
    if (!gone) return [];
    this.#announced.delete(from);
    if (kept) return [{ type: "merge", doc: this.#doc, from: gone.id, into: kept.id }];
    this.#announced.set(into, gone);
    return [];
  }

  dismiss(entities: readonly Entity[]): FinalEntityEvent[] {
    const events = entities.flatMap((entity): FinalEntityEvent[] => {
      const id = this.#announced.get(entity)?.id;
      if (id === undefined) return [];
      this.#announced.delete(entity);
      const fields = this.#describe(entity, id, entity.title(this.#language));
      // A spread with more fields after it takes several times as long.
      return [
        Object.assign(fields, {
          aliases: entity.aliases(fields.name),
          pronouns: entity.character?.pronouns ?? entity.profile.pronouns,
          mentions: entity.profile.size,
          quotes: entity.quotes,
          narrator: entity.isNarrator,
          final: true as const,
        }),
      ];
    });
    return events.sort((a, b) => a.entity - b.entity);
  }

  #describe(
    entity: Entity,
    id: number,
    { name, kind }: ReturnType<Entity["title"]>,
  ): Pick<FinalEntityEvent, "type" | "doc" | "entity" | "name" | "class" | "kind" | "key"> {
    const key = kind === "name" ? entityKey(name) : null;
    return { type: "entity", doc: this.#doc, entity: id, name, class: classOf(entity, this.#classes), kind, key };
  }
}

function classOf(entity: Entity, among?: readonly EntityClass[]): EntityClass {
  return entity.character?.class ?? entity.profile.bestClass(among);
}
