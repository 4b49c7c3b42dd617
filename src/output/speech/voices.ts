import type { CorefEvent, Pronouns } from "../../events.js";

/** An entity as someone who may speak or be spoken to. */
export class Voice {
  name = "";
  pronouns: Pronouns | null = null;
  #into: Voice | undefined;

  constructor(readonly entity: number) {}

  /** Itself, or the voice that it has been merged into. */
  get current(): Voice {
    return this.#into?.current ?? this;
  }

  join(other: Voice): void {
    this.#into = other;
  }
}

/** Keeps the voice of each entity in memory up to date. One that is held elsewhere outlives its entity. */
export class Voices {
  readonly #voices = new Map<number, Voice>();

  push(event: CorefEvent): void {
    if (event.type === "merge") {
      this.#voices.get(event.from)!.join(this.#voices.get(event.into)!);
      this.#voices.delete(event.from);
    } else if (event.type === "entity") {
      const voice = this.#voices.get(event.entity) ?? new Voice(event.entity);
      voice.name = event.name;
      if (event.final) {
        voice.pronouns = event.pronouns;
        this.#voices.delete(event.entity);
      } else this.#voices.set(event.entity, voice);
    }
  }

  of(entity: number | null | undefined): Voice | undefined {
    return this.#voices.get(entity ?? -1);
  }
}

/** Names for a table, in which people who share a name are numbered. The first to ask keeps it plain. */
export function distinctNames(): (voice: { readonly name: string }) => string {
  const [names, uses] = [new Map<object, string>(), new Map<string, number>()];
  return (voice) => {
    if (!names.has(voice)) {
      const use = (uses.get(voice.name) ?? 0) + 1;
      uses.set(voice.name, use);
      names.set(voice, use === 1 ? voice.name : `${voice.name} (${use})`);
    }
    return names.get(voice)!;
  };
}
