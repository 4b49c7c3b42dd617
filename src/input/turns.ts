import * as v from "valibot";
import type { Alignment, Piece, Text } from "../items.js";
import type { Time, Voice } from "../text/types.js";
import { alignedText } from "./markup/reading.js";

const PIECES_AT_ONCE = 1000;

export const Label = v.nullish(v.union([v.pipe(v.string(), v.maxLength(200)), v.number()]));
/** Whatever else stands in a field of this name is the user's own. */
const When = v.fallback(Label, undefined);
export const Turn = v.object({ text: v.string(), speaker: Label, time: When });
type Turn = v.InferOutput<typeof Turn>;

const Content = v.pipe(
  v.nullish(v.union([v.string(), v.array(v.union([v.string(), v.object({ text: v.optional(v.string()) })]))]), ""),
  v.transform((content) =>
    [content]
      .flat()
      .flatMap((part) => (typeof part === "string" ? part : (part.text ?? [])))
      .join("\n\n"),
  ),
);
const times = { time: When, start: When, timestamp: When };

/** A turn as we write it, or a chat's message, whose content may be a list of parts or, for a tool's call, nothing. */
export const AnyTurn = v.union([
  v.pipe(
    v.object({ ...Turn.entries, ...times, role: When }),
    v.transform(({ text, speaker, role, time, start, timestamp }): Turn => ({
      text,
      speaker: speaker ?? role,
      time: time ?? start ?? timestamp,
    })),
  ),
  v.pipe(
    v.object({ role: v.pipe(v.string(), v.maxLength(200)), content: Content, name: Label, ...times }),
    v.transform(({ role, content, name, time, start, timestamp }): Turn => ({
      text: content,
      speaker: name ?? role,
      time: time ?? start ?? timestamp,
    })),
  ),
]);

export function turnItem({ text, speaker, time }: Turn, separator: string): Text {
  return { type: "text", text: text + separator, turn: voiceOf(speaker, time ?? undefined) };
}

function voiceOf(speaker: Turn["speaker"], time: Time | undefined): Voice {
  return { speaker: `${speaker ?? ""}`.trim() || undefined, time };
}

/** A recogniser's segments, as Whisper, whisper.cpp and Transformers write them. */
export const Segments = v.array(
  v.pipe(
    v.object({
      text: v.string(),
      speaker: Label,
      start: v.optional(v.number()),
      offsets: v.optional(v.object({ from: v.number() })),
      timestamp: v.optional(v.tuple([v.number()])),
    }),
    v.transform(({ text, speaker, start, offsets, timestamp }) => ({
      text,
      speaker,
      time: start ?? timestamp?.[0] ?? (offsets && offsets.from / 1000),
    })),
    v.check(({ time }) => time !== undefined),
  ),
);

/**
 * A sentence runs on from one segment to the next, unless the speaker changes. The source is `whole` if there is one,
 * else the segments' texts joined by line feeds. Undefined if the segments are not that text's.
 */
export function segmentItems(
  segments: v.InferOutput<typeof Segments>,
  whole: string | undefined,
): (Alignment | Text)[] | undefined {
  const source = whole ?? segments.map(({ text }) => text).join("\n");
  const pieces: Piece[] = [];
  const add = (from: string, text = from): number => pieces.push({ source: from, text, markup: "plain" });
  let [done, last]: [number, Voice | undefined] = [0, undefined];
  for (const { text, speaker, time } of segments) {
    const words = text.trim();
    const at = source.indexOf(words, done);
    if (at < 0) return undefined;
    const voice = voiceOf(speaker ?? last?.speaker, time);
    const between = source.slice(done, at);
    add(between, last && last.speaker !== voice.speaker ? `${between}\n\n` : between.replace(/^\s+$/, " "));
    pieces.push({ source: "", text: "", markup: "plain", note: { voice } });
    add(words);
    [done, last] = [at + words.length, voice];
  }
  add(source.slice(done));
  const items: (Alignment | Text)[] = [];
  for (let from = 0; from < pieces.length; from += PIECES_AT_ONCE)
    items.push(...alignedText(pieces.slice(from, from + PIECES_AT_ONCE)));
  return items;
}
