import type { Figure } from "../model/story.js";
import { ranked, type Ranking, type Tie } from "../model/ties.js";
import { button, byId, counted, element, fillList, note, paint, shape } from "./dom.js";
import type { Choose, Scene } from "./scene.js";

const DRAWN = 12;
const LISTED = 60;
const RADIUS = 78;
const LONGEST_LABEL = 16;
const UNITS: Record<Ranking, string> = { speech: "quote", paragraphs: "paragraph" };

/** The main characters on a circle, and their ties in order of strength. A tie leads to what it is made of. */
export class NetworkView {
  readonly #ranking = byId<HTMLSelectElement>("ranking");
  readonly #choose: Choose;
  #scene: Scene | undefined;
  #isChosenByUser = false;

  constructor(choose: Choose) {
    this.#choose = choose;
    this.#ranking.onchange = () => {
      this.#isChosenByUser = true;
      this.#draw();
    };
  }

  show(scene: Scene): void {
    const before = this.#scene;
    this.#scene = scene;
    if (before?.story !== scene.story || before.trail?.label !== scene.trail?.label) this.#draw();
  }

  #draw(): void {
    const { ties, trail, palette } = this.#scene!;
    if (!this.#isChosenByUser)
      this.#ranking.value = ties().some(({ speech }) => speech.length > 0) ? "speech" : "paragraphs";
    const by = this.#ranking.value as Ranking;
    const all = ranked(ties(), by);
    const chosen = trail?.figures ?? [];
    const isChosen = ({ pair }: Tie): boolean => chosen.every((figure) => pair.includes(figure));
    const listed = (chosen.length === 1 ? all.filter(isChosen) : all).slice(0, LISTED);
    const follow = ({ pair }: Tie): void => this.#choose({ who: pair[0].id, with: pair[1].id, only: by });

    const rows = listed.map((tie) => {
      const names = tie.pair.map((figure) =>
        paint(element("span", { className: "dotted" }, figure.name), palette.colourOf(figure)),
      );
      const row = element(
        "button",
        { onclick: () => follow(tie), ariaPressed: `${chosen.length === 2 && isChosen(tie)}` },
        element("span", {}, names[0]!, " and ", names[1]!),
        element("span", { className: "count" }, counted(tie[by].length, UNITS[by])),
      );
      return element("li", {}, row);
    });
    const [only] = chosen.length === 1 && by === "speech" ? chosen : [];
    const quotes = only?.spans.filter(({ kind }) => kind === "quote").length;
    if (only && quotes) {
      const count = element("span", { className: "count" }, counted(quotes, "quote"));
      rows.unshift(
        element(
          "li",
          {},
          button(`All that ${only.name} says`, () => this.#choose({ who: only.id, only: by }), count),
        ),
      );
    }
    byId("ties-of").textContent = chosen.length === 1 ? `Ties of ${chosen[0]!.name}` : "The strongest ties";
    fillList(byId("ties"), rows.length > 0 ? rows : [note("No ties of this kind.")]);
    this.#drawRing(all, by, isChosen, follow);
  }

  #drawRing(all: readonly Tie[], by: Ranking, isChosen: (tie: Tie) => boolean, follow: (tie: Tie) => void): void {
    const { story, palette, trail } = this.#scene!;
    const connected = new Set(all.flatMap(({ pair }) => pair));
    const waiting = story.cast.filter(
      (figure, i) => connected.has(figure) && (i < DRAWN || trail?.figures.includes(figure)),
    );
    const ties = all.filter(({ pair }) => pair.every((figure) => waiting.includes(figure)));
    const weightOf = (a: Figure, b: Figure): number =>
      ties.find(({ pair }) => pair.includes(a) && pair.includes(b))?.[by].length ?? 0;
    // Close ties go side by side.
    const ring = waiting.splice(0, 1);
    while (waiting.length > 0)
      ring.push(waiting.sort((a, b) => weightOf(ring.at(-1)!, b) - weightOf(ring.at(-1)!, a)).shift()!);
    const spotOf = (figure: Figure): [number, number] => {
      const angle = ((ring.indexOf(figure) + 0.5) / ring.length - 0.25) * 2 * Math.PI;
      return [RADIUS * Math.cos(angle), RADIUS * Math.sin(angle)];
    };

    const lines = ties.toReversed().map((tie) => {
      const [[a, b], share] = [tie.pair, tie[by].length / ties[0]![by].length];
      const d = `M${spotOf(a).join(" ")}Q0 0 ${spotOf(b).join(" ")}`;
      const line = shape("g", { class: "tie", opacity: isChosen(tie) ? 0.25 + 0.6 * Math.sqrt(share) : 0.06 });
      line.onclick = () => follow(tie);
      line.append(
        shape("title", {}, `${a.name} and ${b.name}: ${counted(tie[by].length, UNITS[by])}`),
        shape("path", { d, class: "reach" }),
        shape("path", { d, "stroke-width": 0.5 + 4.5 * share }),
      );
      return line;
    });
    const nodes = ring.map((figure) => {
      const [[x, y], { name, id, mentions }] = [spotOf(figure), figure];
      const node = paint(shape("g", { class: "person" }), palette.colourOf(figure));
      const label = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
      node.onclick = () => this.#choose({ who: id });
      node.append(
        shape("title", {}, name),
        shape("circle", { cx: x, cy: y, r: 3 + 6 * Math.sqrt(mentions / (ring[0]!.mentions || 1)) }),
        shape(
          "text",
          { x: x * 1.1 + Math.sign(x) * 4, y: y * 1.18 + 4, "text-anchor": x < 0 ? "end" : "start" },
          label,
        ),
      );
      return node;
    });
    byId("network").replaceChildren(...lines, ...nodes);
    byId("network").toggleAttribute("hidden", ring.length === 0);
  }
}
