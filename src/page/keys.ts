import { byId } from "./views/dom.js";
import type { TextView } from "./views/text-view.js";

const LINE = 40;
/** The share of the screen that a page is. */
const PAGE = 0.875;

/** The browser's own keys scroll only what has the focus, and glide to a place that moves as the text is laid out. */
function distanceFor({ key, shiftKey }: KeyboardEvent, { clientHeight, scrollHeight }: Element): number | undefined {
  const page = clientHeight * PAGE;
  const distances = {
    ArrowDown: LINE,
    ArrowUp: -LINE,
    PageDown: page,
    PageUp: -page,
    End: scrollHeight,
    Home: -scrollHeight,
  };
  return key === " " ? (shiftKey ? -page : page) : distances[key as keyof typeof distances];
}

/** Single keys for the page's actions. The keys that scroll go to the text, unless the focus has a use for them. */
export function listenForKeys(actions: Readonly<Record<string, () => void>>, text: TextView): void {
  document.onkeydown = (event) => {
    const [{ key }, target] = [event, event.target as HTMLElement];
    if (
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      document.querySelector("dialog[open]")
    )
      return;
    const distance = distanceFor(event, byId("text"));
    if (target.matches("input, textarea, select")) {
      if (key === "Escape") byId("text").focus();
    } else if (distance !== undefined) {
      const hasUse = key === " " ? target.matches("button") : !key.startsWith("Page") && target.closest("aside");
      if (hasUse || byId("text-panel").inert) return;
      event.preventDefault();
      text.scroll(distance);
    } else if (Object.hasOwn(actions, key)) {
      event.preventDefault();
      actions[key]!();
    }
  };
}
