/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import type { Colour } from "../model/palette.js";

export function byId<T extends Element = HTMLElement>(id: string): T {
  return document.getElementById(id) as Element as T;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.textContent = text;
  return node;
}

export function button(label: string, onclick: () => void, ...more: (Node | string)[]): HTMLButtonElement {
  return element("button", { type: "button", onclick }, label, ...more);
}

export function note(text: string): HTMLElement {
  return element("li", { className: "note" }, text);
}

export function paint<Painted extends HTMLElement | SVGElement>(
  node: Painted,
  { hue, depth, chroma }: Colour,
): Painted {
  for (const [name, value] of Object.entries({ hue, depth, chroma })) node.style.setProperty(`--${name}`, `${value}`);
  return node;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Fills a list that is one stop for Tab. The arrow keys move among its buttons, and the focus keeps its row. */
export function fillList(list: HTMLElement, rows: readonly HTMLElement[]): void {
  const buttons = (): HTMLButtonElement[] => [...list.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
  const makeStop = (stop: Element | null | undefined): void => {
    for (const each of buttons()) each.tabIndex = each === stop ? 0 : -1;
  };
  list.replaceChildren(...rows);
  makeStop(buttons()[0]);
  list.onkeydown = (event) => {
    const [all, at] = [buttons(), buttons().indexOf(event.target as HTMLButtonElement)];
    const next = all[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 }[event.key] ?? -1];
    if (!next) return;
    event.preventDefault();
    makeStop(next);
    next.focus();
  };
  if (focused < 0) return;
  makeStop(buttons()[focused] ?? buttons()[0]);
  buttons()[focused]?.focus();
}

export function download(name: string, content: Blob): void {
  const link = element("a", { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
