import type { Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import type { Knowledge } from "./groups.js";

/** An unnamed entity with more mentions is too well established to be joined on one phrase. */
const MAX_JOINED = 30;

/** Remembers whose mother or husband someone is, so that "my mother" and "her mother" are one person a book apart. */
export class Relations {
  readonly #knowledge: Pick<Knowledge, "memory" | "registry">;
  readonly #relatives = new WeakMap<Entity, Map<string, Entity>>();

  constructor(knowledge: Pick<Knowledge, "memory" | "registry">) {
    this.#knowledge = knowledge;
  }

  /** Reads a window whose mentions are placed, and calls `join` for each unnamed entity that is a known relative. */
  review(mentions: readonly Mention[], join: (from: Entity, into: Entity) => void): void {
    const { memory, registry } = this.#knowledge;
    mentions.forEach((mention, i) => {
      const relation = mention.kind === "noun" ? memory.language.relations.get(mention.word) : undefined;
      const inner = mentions[i - 1];
      if (!relation || inner?.sentence !== mention.sentence || inner.first !== mention.first) return;
      const [owner, entity] = [memory.ownerAt(inner.position)!, memory.ownerAt(mention.position)!];
      if (owner === entity) return;
      const relatives = this.#relatives.get(owner) ?? new Map<string, Entity>();
      const known = relatives.get(relation)?.current;
      const [unnamed, other] = known && isFree(entity) ? [entity, known] : [known, entity];
      const genders = [unnamed, other].flatMap((either) => (either && registry.genderOf(either)) ?? []);
      if (unnamed && unnamed !== other && other !== owner && isFree(unnamed) && new Set(genders).size <= 1)
        join(unnamed, other);
      this.#relatives.set(owner, relatives.set(relation, entity.current!));
    });
  }

  forget(entity: Entity): void {
    this.#relatives.delete(entity);
  }
}

function isFree(entity: Entity): boolean {
  return !entity.isNamed && !entity.isNarrator && entity.profile.size <= MAX_JOINED;
}
