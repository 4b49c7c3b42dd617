import type { MentionEvent, SentenceEvent } from "../events.js";
import { asRead } from "../text/markup.js";
import { tokenSpan, type Format, type FormatOptions } from "./format.js";

/** 256-colour codes that are legible on light and dark backgrounds. */
const COLOURS = [33, 166, 35, 163, 136, 37, 99, 160, 64, 169, 31, 130];

interface Known {
  readonly name: string;
  readonly isName: boolean;
  readonly isPronoun: boolean;
  seen: boolean;
}

/** Makes control characters, and so a terminal's escape codes, visible and harmless. */
export function inert(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** The text for a terminal: names and linked mentions are coloured, and each link is followed by its entity's name. */
export function prettyFormat({ colour = true }: FormatOptions): Format {
  const entities = new Map<number, Known>();
  const mentions: MentionEvent[] = [];
  const paint = (code: string, text: string): string => (colour ? `\x1b[${code}m${text}\x1b[0m` : text);
  let endsLine = true;

  const render = (sentence: SentenceEvent): string => {
    const colours: (number | undefined)[] = [];
    const notes: string[] = [];
    for (const mention of mentions.splice(0)) {
      const entity = entities.get(mention.entity)!;
      const { first, last } = tokenSpan(sentence, mention);
      if (entity.seen || entity.isName)
        for (let at = first; at <= last; at++) colours[at] = COLOURS[mention.entity % COLOURS.length];
      const tells =
        (entity.seen || entity.isName) &&
        !entity.isPronoun &&
        mention.kind !== "name" &&
        mention.text.toLowerCase() !== entity.name.toLowerCase();
      if (tells) notes[last] = paint("2", `[${inert(entity.name)}]`) + (notes[last] ?? "");
      entity.seen = true;
    }
    const { text, tokens } = sentence;
    const parts = tokens.map(({ from, to }, at) => {
      const word = inert(text.slice(from, to));
      return (
        inert(text.slice(tokens[at - 1]?.to ?? 0, from)) +
        (colours[at] ? paint(`38;5;${colours[at]}`, word) : word) +
        (notes[at] ?? "")
      );
    });
    return parts.join("") + inert(text.slice(tokens.at(-1)?.to ?? 0));
  };

  return {
    push(event) {
      if (event.type === "mention") mentions.push(event);
      else if (event.type === "merge") entities.delete(event.from);
      else if (event.type === "entity") {
        const seen = entities.get(event.entity)?.seen ?? false;
        if (event.final) entities.delete(event.entity);
        else
          entities.set(event.entity, {
            name: event.name,
            isName: event.kind === "name",
            isPronoun: event.kind === "pronoun",
            seen,
          });
      } else if (event.type === "sentence") {
        const read = asRead(event);
        if (read.text !== "") endsLine = /[\r\n]$/.test(read.text);
        return [render(read)];
      }
      return event.type === "end" && !endsLine ? ["\n"] : [];
    },
  };
}
