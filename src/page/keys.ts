import { byId } from "./views/dom.js";

const SCROLLING = new Set(["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End", " "]);

/** Single keys for the page's actions. The keys that scroll go to the text, unless the focus has a use for them. */
export function listenForKeys(actions: Readonly<Record<string, () => void>>): void {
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
    if (target.matches("input, textarea, select")) {
      if (key === "Escape") byId("text").focus();
    } else if (SCROLLING.has(key)) {
      const hasUse =
        key === " " ? target.matches("button, summary") : !key.startsWith("Page") && target.closest("aside");
      if (!hasUse) byId("text").focus();
    } else if (Object.hasOwn(actions, key)) {
      event.preventDefault();
      actions[key]!();
    }
  };
}
