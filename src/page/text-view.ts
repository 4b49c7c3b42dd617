import { byId, element } from "./dom.js";
import { hueOf, type Figure, type Story } from "./story.js";

/** The text. A block gets its coloured mentions only when it comes near the screen, so a novel opens at once. */
export class TextView {
  readonly #story: Story;
  readonly #root = byId("text");
  readonly #nodes: HTMLElement[] = [];
  readonly #near = new Set<number>();
  readonly #observer: IntersectionObserver;
  #chosen: { figure: Figure; place: readonly [number, number] } | undefined;

  constructor(story: Story, choose: (figure: Figure, block: number, mark: number) => void) {
    this.#story = story;
    this.#observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          const index = Number((target as HTMLElement).dataset["block"]);
          if (!isIntersecting) this.#near.delete(index);
          else if (!this.#near.has(index)) this.#draw(index);
        }
      },
      { root: this.#root, rootMargin: "100%" },
    );
    this.#root.onclick = ({ target }) => {
      const mark = (target as HTMLElement).closest("mark");
      if (!mark) return;
      const [block, at] = [Number(mark.closest("p")!.dataset["block"]), Number(mark.dataset["mark"])];
      choose(story.figure(story.blocks[block]!.marks[at]![2]), block, at);
    };
  }

  update(): void {
    for (const { text, title } of this.#story.blocks.slice(this.#nodes.length)) {
      const node = element(
        "p",
        title === undefined ? {} : { className: "heading", role: "heading", ariaLevel: "2" },
        text,
      );
      node.dataset["block"] = `${this.#nodes.length}`;
      this.#nodes.push(node);
      this.#root.append(node);
      this.#observer.observe(node);
    }
    for (const index of this.#near) this.#draw(index);
  }

  show(figure: Figure | undefined, place: readonly [number, number] | undefined): void {
    this.#chosen = figure && place && { figure, place };
    this.#root.classList.toggle("choosing", this.#chosen !== undefined);
    if (place) this.#near.add(place[0]);
    this.update();
    this.#root.querySelector(".current")?.scrollIntoView({ block: "center" });
  }

  clear(): void {
    this.#observer.disconnect();
    this.#root.replaceChildren();
  }

  #draw(index: number): void {
    const { text, marks } = this.#story.blocks[index]!;
    const open = [{ node: this.#nodes[index]!, end: text.length }];
    let done = 0;
    const advance = (to: number): void => {
      for (let top = open.at(-1); top; top = open.at(-1)) {
        top.node.append(text.slice(done, (done = Math.min(to, top.end))));
        if (top.end > to) return;
        open.pop();
      }
    };
    this.#near.add(index);
    open[0]!.node.replaceChildren();
    marks.forEach(([from, to, id], at) => {
      const figure = this.#story.figure(id);
      if (figure.places.length < 2 && !figure.isNamed) return;
      advance(from);
      const node = element("mark", { title: figure.name, className: figure.isPerson ? "person" : "thing" });
      node.dataset["mark"] = `${at}`;
      node.style.setProperty("--hue", hueOf(figure));
      node.classList.toggle("chosen", figure === this.#chosen?.figure);
      node.classList.toggle("current", index === this.#chosen?.place[0] && at === this.#chosen.place[1]);
      open.at(-1)!.node.append(node);
      open.push({ node, end: to });
    });
    advance(text.length);
  }
}
