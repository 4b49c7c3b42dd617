import type { Line } from "./types.js";

const FENCE = /^\s*```[^`]*$/;
const FRONT_MATTER_RULE = /^---\s*$/;
const FRONT_MATTER_ENTRY = /^(?:[a-z_][\w-]*:(?:\s|$)|\s+\S|- |#)/;

/** Marks Markdown's fenced code and YAML front matter as skipped. */
export class MarkdownFilter {
  #state: "opening" | "front-matter" | "code" | "body" = "opening";

  push(line: Line): Line[] {
    return [!line.skipped && this.#skips(line.text) ? { ...line, skipped: true } : line];
  }

  #skips(text: string): boolean {
    if (this.#state === "code") {
      if (FENCE.test(text)) this.#state = "body";
      return true;
    }
    if (this.#state === "front-matter" && FRONT_MATTER_ENTRY.test(text)) return true;
    if (this.#state !== "body" && FRONT_MATTER_RULE.test(text)) {
      this.#state = this.#state === "opening" ? "front-matter" : "body";
      return true;
    }
    this.#state = FENCE.test(text) ? "code" : "body";
    return this.#state === "code";
  }
}
