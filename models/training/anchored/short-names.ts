import type { Mention, ScoredWindow } from "../../../src/inference/mentions.js";
import type { Language } from "../../../src/language/language.js";
import { parseName } from "../../../src/merge/anchored/names/parse.js";

/**
 * A book in which nobody is called by a full name, so that only the story shows "Fanny" to be "Miss Price". Real books
 * have too few such pairs to learn from.
 */
export function withShortNames(windows: readonly ScoredWindow[], language: Language): ScoredWindow[] {
  const shortened = (mention: Mention): Mention => {
    if (mention.kind !== "name" || mention.labels[1]! < 0.5) return mention;
    const { parts, title } = parseName(mention.label, language);
    if (parts.length < 2) return mention;
    const word = title && title.takes !== "given" ? parts.at(-1)! : parts[0]!;
    return { ...mention, word, label: title ? `${mention.label.split(" ")[0]} ${word}` : word };
  };
  return windows.map((window) => ({ ...window, mentions: window.mentions.map(shortened) }));
}
