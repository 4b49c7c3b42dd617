import type { Mention } from "../../inference/mentions.js";
import type { Placement } from "../strategy.js";

/** The local entities without the mentions that the window before has placed. */
export function freshOnly({ window, locals }: Placement): Mention[][] {
  const repeated = new Set(window.repeated);
  return locals()
    .map((local) => local.filter((mention) => !repeated.has(mention)))
    .filter((local) => local.length > 0);
}

export function textOf({ sentence, first, last }: Mention): string {
  return sentence.tokens
    .slice(first, last + 1)
    .map(({ form }) => form)
    .join(" ");
}
