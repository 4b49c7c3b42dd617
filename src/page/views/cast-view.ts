import type { Book } from "../model/book.js";
import { search } from "../model/search.js";
import { isInCast, type Figure } from "../model/story.js";
import { button, byId, counted, element, fillList, note, paint, shape } from "./dom.js";
import type { Choose, Scene } from "./scene.js";

const LISTED = 100;
const BINS = 60;
/** With more chapters than this, only every so many get a tick. */
const MOST_TICKS = 30;

/** The searchable cast. Beside each name, a timeline shows where in the text that person appears. */
export class CastView {
  readonly #list = byId("cast");
  readonly #search = byId<HTMLInputElement>("search");
  readonly #choose: Choose;
  #scene: Scene | undefined;
  #rows = new Map<Figure, HTMLElement>();
  #listed = LISTED;

  constructor(choose: Choose) {
    this.#choose = choose;
    this.#search.oninput = () => this.#fill();
    this.#search.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#list.querySelector("button")?.[event.key === "Enter" ? "click" : "focus"]();
    };
  }

  show(scene: Scene): void {
    const isNew = scene.story !== this.#scene?.story;
    this.#scene = scene;
    if (isNew) this.#fill();
    else this.#press();
  }

  /** Marks the reader's place on the timelines. */
  moveTo(share: number): void {
    this.#list.style.setProperty("--place", `${(share * 100).toFixed(1)}%`);
  }

  #fill(): void {
    const { story } = this.#scene!;
    const matches = search(story, this.#search.value);
    const ticks = ticksOf(story.book);
    this.#rows = new Map(
      matches.slice(0, this.#listed).map(({ figure, alias }) => [figure, this.#rowOf(figure, alias, ticks)]),
    );
    const rows = [...this.#rows.values()].map((row): HTMLElement => element("li", {}, row));
    const showMore = (): void => {
      this.#listed += LISTED;
      this.#fill();
    };
    if (matches.length > rows.length)
      rows.push(element("li", {}, button(`Show more (${matches.length - rows.length} left)`, showMore)));
    if (rows.length === 0) rows.push(note(this.#search.value.trim() ? "No one by that name." : "No named people yet."));
    fillList(this.#list, rows);
    this.#press();
  }

  #press(): void {
    for (const [figure, row] of this.#rows)
      row.ariaPressed = `${this.#scene!.trail?.figures.includes(figure) === true}`;
  }

  #rowOf(figure: Figure, alias: string | undefined, ticks: string): HTMLElement {
    const { story, palette } = this.#scene!;
    const { book } = story;
    const timeline = element("span", { className: "timeline" }, timelineOf(book, figure, ticks));
    const remark =
      alias ??
      (isInCast(figure) ? (figure.narrates ? "narrator" : "") : figure.class === "person" ? "unnamed" : "not a person");
    const row = element(
      "button",
      {
        title: [figure.name, ...figure.aliases].join(", "),
        ariaLabel: `${figure.name}, ${counted(figure.mentions, "mention")}`,
      },
      element("span", { className: "name" }, figure.name, ...(remark ? [element("small", {}, ` ${remark}`)] : [])),
      timeline,
      element("span", { className: "count" }, `${figure.mentions}`),
    );
    const offsetAt = ({ clientX }: MouseEvent): number => {
      const { left, width } = timeline.getBoundingClientRect();
      return ((clientX - left) / width) * book.text.length;
    };
    timeline.onmousemove = (event) =>
      (timeline.title = book.chapters.length > 1 ? book.chapterAt(offsetAt(event)).title : "");
    row.onclick = (event) =>
      this.#choose({ who: figure.id }, timeline.contains(event.target as Node) ? offsetAt(event) : undefined);
    return paint(row, palette.colourOf(figure));
  }
}

function ticksOf({ chapters, text }: Book): string {
  const every = Math.ceil(chapters.length / MOST_TICKS);
  return chapters
    .filter((_, i) => i > 0 && i % every === 0)
    .map(({ start }) => `M${((start / text.length) * BINS).toFixed(2)} 0V12`)
    .join("");
}

function timelineOf({ text }: Book, { spans }: Figure, ticks: string): SVGElement {
  const counts = Array.from({ length: BINS }, () => 0);
  for (const { start } of spans) counts[Math.floor((start / text.length) * BINS)]!++;
  const most = Math.max(...counts);
  const bars = counts.map((count, bin) =>
    count === 0 ? "" : `M${bin} 10v-${(2 + 8 * (count / most)).toFixed(1)}h0.85V10z`,
  );
  const svg = shape("svg", { viewBox: `0 0 ${BINS} 12`, preserveAspectRatio: "none", "aria-hidden": "true" });
  svg.append(shape("path", { d: ticks, class: "ticks" }), shape("path", { d: bars.join("") }));
  return svg;
}
