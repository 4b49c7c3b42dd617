import { byId } from "./dom.js";

const PANELS = ["text", "cast", "network", "chapters", "corrections"] as const;
export type Panel = (typeof PANELS)[number];

/** The tabs. A wide screen has the text beside a panel. On a narrow one, the text is a tab, and the others cover it. */
export class Panels {
  readonly #changed: () => void;
  readonly #narrow: MediaQueryList;
  #side: Panel = "cast";
  #coversText = false;

  constructor(changed: () => void) {
    this.#changed = changed;
    // The live page also has the box to type in.
    this.#narrow = matchMedia(document.body.classList.contains("live") ? "(max-width: 60rem)" : "(max-width: 44rem)");
    this.#narrow.onchange = () => this.open("text");
    for (const panel of PANELS) byId(`${panel}-tab`).onclick = () => this.open(panel);
    this.#draw();
  }

  isOpen(panel: Panel): boolean {
    if (!this.#narrow.matches) return panel === this.#side || panel === "text";
    return panel === (this.#coversText ? this.#side : "text");
  }

  open(panel: Panel): void {
    this.#coversText = panel !== "text";
    if (panel !== "text") this.#side = panel;
    this.#draw();
    this.#changed();
  }

  #draw(): void {
    document.body.classList.toggle("narrow", this.#narrow.matches);
    for (const panel of PANELS) {
      byId(`${panel}-tab`).ariaPressed = `${this.isOpen(panel)}`;
      // The text keeps its layout while it is covered, and so its place.
      byId(`${panel}-panel`)[panel === "text" ? "inert" : "hidden"] = !this.isOpen(panel);
    }
  }
}
