import type { Focus } from "./model/focus.js";
import type { Trip } from "./reader.js";

/** Browsers limit how often the address may change. */
const SETTLE_MS = 150;

export interface Place {
  /** Which of the page's files, from 0. */
  readonly file: number;
  readonly at: number;
  readonly focus: Focus;
}

/** Keeps the reader's place after the `#` of the URL, so that reload, Back and a shared link lead there. */
export class Address implements Trip {
  readonly #now: () => Place;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(now: () => Place, arrive: (place: Place) => void) {
    this.#now = now;
    history.scrollRestoration = "manual";
    window.onpopstate = () => {
      clearTimeout(this.#timer);
      arrive(this.place);
    };
  }

  get place(): Place {
    const parameters = new URLSearchParams(location.hash.slice(1));
    const number = (name: string): number | undefined =>
      /^\d+$/.test(parameters.get(name) ?? "") ? Number(parameters.get(name)) : undefined;
    const only = (["speech", "paragraphs", "doubtful"] as const).find((name) => name === parameters.get("only"));
    const focus = { who: number("who"), with: number("with"), only, mark: number("mark") };
    return { file: number("file") ?? 0, at: number("at") ?? 0, focus };
  }

  jump(move: () => void): void {
    const before = this.#hash();
    history.replaceState(null, "", before);
    move();
    if (this.#hash() !== before) history.pushState(null, "", this.#hash());
  }

  moved(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => history.replaceState(null, "", this.#hash()), SETTLE_MS);
  }

  #hash(): string {
    const { file, at, focus } = this.#now();
    const entries = Object.entries({ file: file || undefined, at, ...focus }).filter(
      ([, value]) => value !== undefined,
    );
    return `#${entries.map(([name, value]) => `${name}=${value}`).join("&")}`;
  }
}
