import { drawCast } from "./cast-view.js";
import { byId } from "./dom.js";
import { drawNetwork } from "./network-view.js";
import type { Step } from "./steps.js";
import { Story, type Figure } from "./story.js";
import { TextView } from "./text-view.js";

/** The reading view of both pages: the text, the cast, and stepping through one entity's mentions. */
export class Reader {
  readonly #story = new Story();
  readonly #text = new TextView(this.#story, (figure, block, mark) =>
    this.#go(
      figure,
      figure.places.findIndex((place) => place[0] === block && place[1] === mark),
    ),
  );
  #chosen: Figure | undefined;
  #at = 0;

  constructor() {
    const search = byId<HTMLInputElement>("search");
    search.oninput = () => this.#drawPanel();
    byId("previous").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    document.onkeydown = (event) => {
      if (event.key === "Escape") return this.#go(undefined, 0);
      if ((event.target as HTMLElement).matches("input, textarea") || event.ctrlKey || event.metaKey || event.altKey)
        return;
      if (event.key === "n" || event.key === "p") this.#step(event.key === "n" ? 1 : -1);
      if (event.key !== "/") return;
      event.preventDefault();
      search.focus();
    };
  }

  add(steps: readonly Step[]): void {
    for (const step of steps) this.#story.add(step);
    this.#chosen &&= this.#story.figure(this.#chosen.id);
    this.#text.update();
    this.#drawPanel();
  }

  clear(): void {
    this.#text.clear();
  }

  #step(by: number): void {
    if (this.#chosen) this.#go(this.#chosen, (this.#at + by + this.#chosen.places.length) % this.#chosen.places.length);
  }

  #go(figure: Figure | undefined, at: number): void {
    [this.#chosen, this.#at] = [figure, at];
    this.#text.show(figure, figure?.places[at]);
    this.#drawPanel();
  }

  #drawPanel(): void {
    const chosen = this.#chosen;
    const choose = (figure: Figure, block = -1): void => {
      if (block < 0 && figure === chosen) return this.#step(1);
      const at = figure.places.findIndex((place) => place[0] >= block);
      this.#go(figure, at < 0 ? figure.places.length - 1 : at);
    };
    drawCast(this.#story, chosen, choose);
    drawNetwork(this.#story, chosen, choose);
    byId("position").textContent = chosen
      ? `${chosen.name}: ${this.#at + 1} of ${chosen.places.length}`
      : "Choose a name or a mention";
    for (const id of ["previous", "next"]) byId<HTMLButtonElement>(id).disabled = !chosen;
  }
}
