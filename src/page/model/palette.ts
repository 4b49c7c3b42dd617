import type { Figure } from "./story.js";

/** In OKLCH. The first six are far apart, and the next six lie between them and are deeper. */
const HUES = [25, 255, 145, 90, 315, 195, 55, 285, 120, 350, 225, 170];
const LIGHT_ONES = 6;
const GOLDEN_ANGLE = 137.508;

export interface Colour {
  readonly hue: number;
  /** From 0 to 1. */
  readonly depth: number;
  readonly chroma: number;
}

/** Gives the main characters colours that differ, and everyone else a faint one. A character keeps its colour while it is main. */
export class Palette {
  #slots: (string | undefined)[] = HUES.map(() => undefined);
  #byId = new Map<number, number>();

  /** Takes the cast, the most mentioned first. */
  assign(cast: readonly Figure[]): void {
    const main = cast.slice(0, HUES.length);
    const keys = main.map(({ name }, i) => `${main.slice(0, i).filter((other) => other.name === name).length} ${name}`);
    this.#slots = this.#slots.map((key) => (keys.includes(key!) ? key : undefined));
    for (const key of keys) if (!this.#slots.includes(key)) this.#slots[this.#slots.indexOf(undefined)] = key;
    this.#byId = new Map(main.map(({ id }, i) => [id, this.#slots.indexOf(keys[i])]));
  }

  colourOf({ id }: Figure): Colour {
    const slot = this.#byId.get(id);
    if (slot === undefined) return { hue: Math.round((id * GOLDEN_ANGLE) % 360), depth: 0, chroma: 0.3 };
    return { hue: HUES[slot]!, depth: slot < LIGHT_ONES ? 0 : 1, chroma: 1 };
  }
}
