import type { Change, Desk } from "./desk.js";
import { listenForKeys } from "./keys.js";
import { confirmMark, editOwner, giveMark } from "./mending.js";
import type { Span } from "./model/book.js";
import { focusOn, stepFrom, trailOf, type Focus } from "./model/focus.js";
import { Palette } from "./model/palette.js";
import { tiesOf, type Tie } from "./model/ties.js";
import { drawBar } from "./views/bar-view.js";
import { CastView } from "./views/cast-view.js";
import { ChaptersView } from "./views/chapters-view.js";
import { byId, element, note } from "./views/dom.js";
import { NetworkView } from "./views/network-view.js";
import { Panels } from "./views/panels.js";
import type { Scene } from "./views/scene.js";
import { TextView } from "./views/text-view.js";

/** For a page that keeps the reader's place. */
export interface Trip {
  /** Runs a move that Back should undo. */
  jump(move: () => void): void;
  moved(): void;
}

/** The reading view of both pages. It holds what is chosen, and has the views draw it. */
export class Reader {
  readonly text = new TextView(
    (span) => this.#pick(span),
    () => this.#scrolled(),
  );
  readonly #cast = new CastView((focus, from) => this.#choose(focus, from));
  readonly #network = new NetworkView((focus) => this.#choose(focus));
  readonly #chapters = new ChaptersView((offset) => this.#goTo(offset));
  readonly #panels = new Panels(() => this.#drawPanel());
  readonly #palette = new Palette();
  readonly #trip: Trip;
  #desk: Desk;
  #scene: Scene;

  constructor(desk: Desk, trip: Trip = { jump: (move) => move(), moved() {} }) {
    [this.#desk, this.#trip] = [desk, trip];
    this.#scene = this.#draw({}, undefined);
    const apply = (change: Change): void => this.#change(change);
    const buttons: [id: string, key: string, act: () => void][] = [
      ["next", "n", () => this.#step(1)],
      ["previous", "p", () => this.#step(-1)],
      ["doubtful", "d", () => this.#toggleDoubtful()],
      ["confirm", "y", () => confirmMark(this.#scene, apply)],
      ["give", "g", () => giveMark(this.#scene, apply)],
      ["edit", "e", () => editOwner(this.#scene, apply)],
      ["undo", "u", () => this.#undo()],
      ["release", "Escape", () => this.#trip.jump(() => this.#set({}))],
      ["chapter", "c", () => this.#openChapters()],
    ];
    for (const [id, , act] of buttons) byId(id).onclick = act;
    for (const cancel of document.querySelectorAll<HTMLElement>("dialog .cancel"))
      cancel.onclick = () => cancel.closest("dialog")!.close();
    listenForKeys(
      {
        ...Object.fromEntries(buttons.map(([, key, act]) => [key, act])),
        ArrowRight: () => this.#stepInText(1),
        ArrowLeft: () => this.#stepInText(-1),
        "/": () => {
          this.#panels.open("cast");
          byId<HTMLInputElement>("search").select();
        },
      },
      this.text,
    );
    this.#showPlace();
  }

  get focus(): Focus {
    return this.#scene.focus;
  }

  /** Shows a desk's story as it now is, without scrolling unless a place is given. */
  show(desk: Desk, focus: Focus, place?: number): void {
    this.#desk = desk;
    this.#scene = this.#draw(focus, this.#scene);
    if (place !== undefined) this.text.place = place;
    this.#showPlace();
  }

  #draw(focus: Focus, before: Scene | undefined): Scene {
    const { story } = this.#desk;
    let found: readonly Tie[] | undefined;
    const ties = before?.story === story ? before.ties : (): readonly Tie[] => (found ??= tiesOf(story));
    if (before?.story !== story) {
      this.#palette.assign(story.cast);
      this.#drawCorrections();
    }
    const mark = story.book.spans[focus.mark ?? -1];
    const isSameTrail =
      before?.story === story && (["who", "with", "only"] as const).every((key) => before.focus[key] === focus[key]);
    const trail = isSameTrail ? before.trail : trailOf(story, focus, ties);
    const scene: Scene = { story, palette: this.#palette, ties, focus, trail, mark };
    this.text.show(scene);
    this.#cast.show(scene);
    this.#chapters.show(story);
    if (this.#panels.isOpen("network")) this.#network.show(scene);
    drawBar(scene);
    return scene;
  }

  #drawPanel(): void {
    if (this.#panels.isOpen("network")) this.#network.show(this.#scene);
    if (this.#panels.isOpen("chapters")) this.#chapters.reveal();
  }

  #drawCorrections(): void {
    const { labels, story } = this.#desk;
    const rows = labels.toReversed().map((label) => element("li", {}, label));
    byId("changes").replaceChildren(...(rows.length > 0 ? rows : [note("Nothing changed here yet.")]));
    byId("warnings").replaceChildren(...story.book.warnings.map((warning) => element("li", {}, warning)));
    byId("change-count").textContent =
      story.book.warnings.length > 0 ? "!" : labels.length > 0 ? `${labels.length}` : "";
    byId<HTMLButtonElement>("undo").disabled = labels.length === 0;
  }

  #showPlace(): void {
    const { place } = this.text;
    this.#chapters.moveTo(place);
    this.#cast.moveTo(place / (this.#scene.story.book.text.length || 1));
  }

  #scrolled(): void {
    this.#showPlace();
    this.#trip.moved();
  }

  #set(focus: Focus): void {
    this.#scene = this.#draw(focus, this.#scene);
    if (this.#scene.mark) this.text.reveal(this.#scene.mark);
    this.#trip.moved();
  }

  /** Where a step starts: at the chosen span, unless the reader has scrolled away from it. */
  get #here(): Span | number {
    const { mark } = this.#scene;
    return mark && this.text.isOnScreen(mark) ? mark : this.text.place;
  }

  #choose(focus: Focus, from?: number): void {
    const { story, ties, trail } = this.#scene;
    const { spans, label } = trailOf(story, focus, ties)!;
    const here = from ?? (trail?.label === label ? this.#here : this.text.place);
    const isPastAll = typeof here === "number" && (spans.at(-1)?.start ?? 0) < here;
    // On a timeline, the last is nearer than the first.
    const mark = isPastAll && from !== undefined ? spans.at(-1) : stepFrom(spans, here, 1);
    this.#backToText();
    this.#trip.jump(() => this.#set({ ...focus, mark: mark?.index }));
  }

  #pick(span: Span): void {
    const { story, trail, focus } = this.#scene;
    const next = trail?.spans.includes(span) ? { ...focus, mark: span.index } : focusOn(story, span);
    if (next.who === focus.who) this.#set(next);
    else this.#trip.jump(() => this.#set(next));
  }

  #goTo(offset: number): void {
    this.#backToText();
    this.#trip.jump(() => (this.text.place = offset));
  }

  #backToText(): void {
    this.#panels.open("text");
    byId("text").focus();
  }

  #openChapters(): void {
    this.#panels.open("chapters");
    byId("chapters").querySelector<HTMLElement>("[aria-current]")?.focus();
  }

  #step(by: 1 | -1, from = this.#here): void {
    const { trail, focus } = this.#scene;
    if (trail) this.#set({ ...focus, mark: stepFrom(trail.spans, from, by)?.index });
    else this.#stepInText(by);
  }

  /** To the next mention or quote, whoever's it is. */
  #stepInText(by: 1 | -1): void {
    const { story } = this.#scene;
    const { spans } = story.book;
    let span = stepFrom(spans, this.#here, by);
    for (let left = spans.length; span && left > 0 && !story.isShown(span); left--) span = stepFrom(spans, span, by);
    if (span && story.isShown(span)) this.#set(focusOn(story, span));
  }

  #toggleDoubtful(): void {
    const { who, only, mark } = this.#scene.focus;
    if (only === "doubtful") this.#trip.jump(() => this.#set({ who, mark }));
    else this.#choose({ who, only: "doubtful" });
  }

  #change(change: Change): void {
    const { focus, mark } = this.#scene;
    this.#desk.change(change);
    const { story } = this.#desk;
    this.#set({ ...focus, who: story.figure(focus.who)?.id });
    if (mark && focus.only === "doubtful" && !story.isDoubtful(mark)) this.#step(1, mark);
    byId("text").focus();
  }

  #undo(): void {
    if (this.#desk.labels.length === 0) return;
    this.#desk.undo();
    this.show(this.#desk, this.focus);
  }
}
