import type { Chapter } from "../model/book.js";
import type { Story } from "../model/story.js";
import { button, byId, element, fillList, note } from "./dom.js";

/** The list of chapters, and the title of the one that the reader is in. */
export class ChaptersView {
  readonly #go: (offset: number) => void;
  #story: Story | undefined;
  #rows = new Map<Chapter, HTMLElement>();
  #current: Chapter | undefined;

  constructor(go: (offset: number) => void) {
    this.#go = go;
  }

  show(story: Story): void {
    if (story === this.#story) return;
    this.#story = story;
    const chapters = story.book.chapters.some(({ section }) => section > 0) ? story.book.chapters : [];
    const narratorOf = ({ section }: Chapter): string | undefined =>
      story.cast.find(({ narrates }) => typeof narrates !== "boolean" && narrates.includes(section))?.name;
    this.#rows = new Map(
      chapters.map((chapter) => {
        const narrator = narratorOf(chapter);
        const remark = element("small", {}, narrator === undefined ? "" : `told by ${narrator}`);
        return [chapter, button(chapter.title, () => this.#go(chapter.start), remark)];
      }),
    );
    const rows = [...this.#rows.values()].map((row) => element("li", {}, row));
    fillList(byId("chapters"), rows.length > 0 ? rows : [note("This text has no chapter headings.")]);
    this.#current = undefined;
  }

  moveTo(offset: number): void {
    const chapter = this.#story!.book.chapterAt(offset);
    if (chapter === this.#current) return;
    this.#rows.get(this.#current!)?.removeAttribute("aria-current");
    this.#rows.get(chapter)?.setAttribute("aria-current", "true");
    this.#current = chapter;
    byId("chapter").textContent = chapter.title;
    byId("chapter").hidden = this.#rows.size === 0;
    this.reveal();
  }

  reveal(): void {
    this.#rows.get(this.#current!)?.scrollIntoView({ block: "nearest" });
  }
}
