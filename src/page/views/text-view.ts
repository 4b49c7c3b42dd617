import { countWhile } from "../../sorted.js";
import { lastFrom, spansIn, type Book, type Span } from "../model/book.js";
import { isInCast } from "../model/story.js";
import { verseTest } from "../model/verse.js";
import { byId, element, paint } from "./dom.js";
import type { Scene } from "./scene.js";

/** Blocks are laid out and marked in leaves of about this many characters. */
const LEAF_LENGTH = 5000;
/** The place in the text is where it crosses a line this many pixels below the top. */
const READING_LINE = 24;

interface Leaf {
  readonly node: HTMLElement;
  /** The indices of its first block, and of the first after it. */
  readonly first: number;
  after: number;
  readonly start: number;
  /** The edition that it was last drawn in. */
  drawn?: number;
}

/** The text. Only what is near the screen is laid out and marked, so a novel opens at once. */
export class TextView {
  readonly #root = byId("text");
  readonly #near = new Set<Leaf>();
  readonly #leafOf = new WeakMap<Element, Leaf>();
  readonly #observer: IntersectionObserver;
  #leaves: Leaf[] = [];
  #blocks: HTMLElement[] = [];
  #scene: Scene | undefined;
  /** Goes up whenever the marks must be drawn again. A step to another span does not need that. */
  #edition = 0;
  #isVerse: (block: string) => boolean = () => false;

  constructor(pick: (span: Span) => void, scrolled: () => void) {
    this.#observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          const leaf = this.#leafOf.get(target)!;
          const isNear = isIntersecting && target.isConnected;
          this.#near[isNear ? "add" : "delete"](leaf);
          if (isNear) this.#draw(leaf);
          else target.classList.remove("drawn");
        }
      },
      { root: this.#root, rootMargin: "150%" },
    );
    this.#root.onscroll = scrolled;
    this.#root.onclick = ({ target }) => {
      const index = (target as HTMLElement).closest<HTMLElement>("[data-span]")?.dataset["span"];
      if (index !== undefined && getSelection()?.isCollapsed !== false) pick(this.#book.spans[Number(index)]!);
    };
  }

  get #book(): Book {
    return this.#scene!.story.book;
  }

  /** The offset at the top of the screen. */
  get place(): number {
    if (this.#blocks.length === 0 || this.#root.scrollTop === 0) return 0;
    const line = this.#root.getBoundingClientRect().top + READING_LINE;
    const isPast = (node: Element): boolean => node.getBoundingClientRect().bottom <= line;
    const { first, after } = this.#leaves[countWhile(this.#leaves.slice(0, -1), ({ node }) => isPast(node))]!;
    const index = first + countWhile(this.#blocks.slice(first, after - 1), isPast);
    const [{ top, height }, { start, end }] = [this.#blocks[index]!.getBoundingClientRect(), this.#book.blocks[index]!];
    return start + Math.floor(Math.min(Math.max((line - top) / (height || 1), 0), 0.99) * (end - start));
  }

  set place(offset: number) {
    if (this.#blocks.length === 0) return;
    const index = lastFrom(this.#book.blocks, offset);
    const { start, end } = this.#book.blocks[index]!;
    this.#drawAround(offset);
    const { top, height } = this.#blocks[index]!.getBoundingClientRect();
    const share = Math.min((offset - start) / (end - start || 1), 1);
    const distance = top + share * height - this.#root.getBoundingClientRect().top - READING_LINE;
    this.#root.scrollTop = offset === 0 ? 0 : this.#root.scrollTop + distance;
  }

  show(scene: Scene): void {
    const before = this.#scene;
    const isNewText = scene.story.book !== before?.story.book;
    const chosen = (some: Scene | undefined): string => `${some?.trail?.figures.map(({ id }) => id).join()}`;
    if (scene.story !== before?.story || chosen(scene) !== chosen(before)) this.#edition++;
    if (before?.mark) this.#nodeOf(before.mark)?.classList.remove("current");
    this.#scene = scene;
    this.#root.classList.toggle("choosing", scene.trail !== undefined);
    if (isNewText) this.#layOut();
    for (const leaf of this.#near) this.#draw(leaf);
    if (scene.mark) this.#nodeOf(scene.mark)?.classList.add("current");
  }

  scroll(distance: number): void {
    if (distance >= this.#root.scrollHeight) this.place = this.#book.text.length;
    this.#root.scrollTop += distance;
  }

  get isAtEnd(): boolean {
    return this.#root.scrollHeight - this.#root.scrollTop - this.#root.clientHeight < READING_LINE;
  }

  isOnScreen(span: Span): boolean {
    const [box, screen] = [this.#nodeOf(span)?.getClientRects()[0], this.#root.getBoundingClientRect()];
    return box !== undefined && box.top >= screen.top && box.bottom <= screen.bottom;
  }

  reveal(span: Span): void {
    this.#drawAround(span.start);
    const [box, screen] = [this.#nodeOf(span)?.getClientRects()[0], this.#root.getBoundingClientRect()];
    if (box && !this.isOnScreen(span)) this.#root.scrollTop += box.top - screen.top - screen.height * 0.4;
  }

  #nodeOf({ index, start }: Span): Element | null | undefined {
    return this.#blocks[lastFrom(this.#book.blocks, start)]?.querySelector(`[data-span="${index}"]`);
  }

  #layOut(): void {
    const book = this.#book;
    this.#observer.disconnect();
    this.#near.clear();
    this.#isVerse = verseTest(book);
    this.#leaves = [];
    this.#blocks = book.blocks.map(({ start, end, isHeading, speaker }, index) => {
      if (start - (this.#leaves.at(-1)?.start ?? -Infinity) >= LEAF_LENGTH)
        this.#leaves.push({ node: element("div", { className: "leaf" }), first: index, after: index, start });
      const [leaf, node] = [this.#leaves.at(-1)!, element(isHeading ? "h2" : "p", {}, book.text.slice(start, end))];
      if (speaker !== undefined) node.dataset["speaker"] = speaker;
      leaf.node.append(node);
      leaf.after++;
      return node;
    });
    this.#root.lang = book.lang;
    this.#root.replaceChildren(...this.#leaves.map(({ node }) => node));
    for (const leaf of this.#leaves) {
      this.#leafOf.set(leaf.node, leaf);
      this.#observer.observe(leaf.node);
    }
  }

  /** The neighbours too, so that nothing on the screen moves once it has been scrolled to. */
  #drawAround(offset: number): void {
    const at = lastFrom(this.#leaves, offset);
    for (const leaf of this.#leaves.slice(Math.max(at - 1, 0), at + 2)) this.#draw(leaf);
  }

  #draw(leaf: Leaf): void {
    leaf.node.classList.add("drawn");
    if (leaf.drawn === this.#edition) return;
    leaf.drawn = this.#edition;
    for (let index = leaf.first; index < leaf.after; index++) this.#drawBlock(index);
  }

  #drawBlock(index: number): void {
    const { text, blocks, spans } = this.#book;
    const [{ start, end }, node] = [blocks[index]!, this.#blocks[index]!];
    const own = text.slice(start, end);
    const last = start + own.trimEnd().length;
    const open = [{ node, end: last }];
    let done = start;
    const advance = (to: number): void => {
      for (let top = open.at(-1); top; top = open.at(-1)) {
        top.node.append(text.slice(done, (done = Math.min(to, top.end))));
        if (top.end > to) return;
        open.pop();
      }
    };
    node.replaceChildren();
    node.classList.toggle("verse", this.#isVerse(own));
    for (const span of spansIn(spans, start, last)) {
      if (!this.#scene!.story.isShown(span)) continue;
      advance(span.start);
      const outer = open.at(-1)!;
      open.push({ node: outer.node.appendChild(this.#markOf(span)), end: Math.min(span.end, outer.end) });
    }
    advance(last);
    node.append(element("span", { className: "gap" }, text.slice(last, end)));
  }

  #markOf(span: Span): HTMLElement {
    const { story, palette, trail, mark } = this.#scene!;
    const [owner, score] = [story.ownerOf(span), story.scoreOf(span)];
    const node = element(span.kind === "quote" ? "q" : "mark");
    node.title = owner ? `${owner.name}, ${score === undefined ? "your choice" : `${score}% sure`}` : "Speaker unknown";
    node.dataset["span"] = `${span.index}`;
    node.dataset["who"] = owner?.name ?? "?";
    node.classList.toggle("thing", owner?.class !== "person" || (owner.mentions === 1 && !isInCast(owner)));
    node.classList.toggle("doubtful", story.isDoubtful(span));
    node.classList.toggle("chosen", owner !== undefined && trail?.figures.includes(owner) === true);
    node.classList.toggle("current", span === mark);
    return paint(node, owner ? palette.colourOf(owner) : { hue: 0, depth: 0, chroma: 0 });
  }
}
