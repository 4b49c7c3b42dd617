import { spansIn } from "../model/book.js";
import { search } from "../model/search.js";
import { isInCast, type Figure } from "../model/story.js";
import { button, byId, element, fillList, paint } from "./dom.js";
import type { Scene } from "./scene.js";

const LISTED = 40;
/** Those mentioned within this many characters are offered first. */
const NEARBY = 1200;

export interface Question {
  readonly title: string;
  /** Who is not offered. */
  readonly except: Figure | undefined;
  /** Where in the text the question arises. */
  readonly near?: number;
  /** The label of a box to tick. */
  readonly option?: string | undefined;
  /** Gets a figure, or the name of a new one. */
  answer(chosen: Figure | string, isTicked: boolean): void;
}

/** Asks for a character. */
export function pick({ story, palette }: Scene, question: Question): void {
  const { title, except, near, option } = question;
  const [dialog, query, box] = [
    byId<HTMLDialogElement>("picker"),
    byId<HTMLInputElement>("picker-query"),
    byId<HTMLInputElement>("picker-box"),
  ];
  const around = near === undefined ? [] : spansIn(story.book.spans, near - NEARBY, near + NEARBY);
  const nearby = around
    .sort((a, b) => Math.abs(a.start - near!) - Math.abs(b.start - near!))
    .flatMap((span) => story.ownerOf(span) ?? [])
    .filter((figure) => isInCast(figure) || (figure.class === "person" && figure.mentions > 2))
    .sort((a, b) => Number(isInCast(b)) - Number(isInCast(a)));
  const answer = (chosen: Figure | string): void => {
    dialog.close();
    question.answer(chosen, box.checked);
  };
  const fill = (): void => {
    const typed = query.value.replace(/[\s;|]+/g, " ").trim();
    const figures = new Set([...(typed ? [] : nearby), ...search(story, typed).map(({ figure }) => figure)]);
    figures.delete(except!);
    const rows = [...figures].slice(0, LISTED).map((figure) => {
      const name = paint(element("span", { className: "dotted" }, figure.name), palette.colourOf(figure));
      return button("", () => answer(figure), name, element("span", { className: "count" }, `${figure.mentions}`));
    });
    if (typed && near !== undefined) rows.push(button(`Someone new: ${typed}`, () => answer(typed)));
    fillList(
      byId("picker-list"),
      rows.map((row) => element("li", {}, row)),
    );
  };
  byId("picker-title").textContent = title;
  byId("picker-option").textContent = option ?? "";
  box.parentElement!.hidden = option === undefined;
  box.checked = false;
  query.value = "";
  query.placeholder = near === undefined ? "Search" : "Search, or type a new name";
  query.oninput = fill;
  query.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    byId("picker-list").querySelector("button")?.[event.key === "Enter" ? "click" : "focus"]();
  };
  fill();
  dialog.showModal();
}
