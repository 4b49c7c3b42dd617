import { english } from "../../src/language/en/lexicon.js";
import { GutenbergFilter } from "../../src/text/gutenberg.js";
import { LineSplitter } from "../../src/text/lines.js";
import { Locator } from "../../src/text/locator.js";
import { utf16Length } from "../../src/text/offsets.js";
import { SectionMarker } from "../../src/text/sections.js";
import { SentenceSegmenter } from "../../src/text/sentences.js";
import { SpeakerHeadings } from "../../src/text/speakers.js";
import type { Sentence } from "../../src/text/types.js";

export function through(machine, items) {
  return [...items.flatMap((item) => [...machine.push(item)]), ...(machine.flush?.() ?? [])];
}

/** The text stages, with no streams. */
export function segment(
  chunks: string | string[],
  language = english,
  measure = utf16Length,
  sections?: RegExp,
): Sentence[] {
  const stages = [
    new LineSplitter(),
    new GutenbergFilter(),
    new SectionMarker(language, sections),
    new SentenceSegmenter(language),
    new SpeakerHeadings(language),
    new Locator(language, measure),
  ];
  return stages.reduce(
    (items, stage) => through(stage, items),
    [chunks].flat().map((text) => ({ type: "text", text })) as unknown[],
  ) as Sentence[];
}

export function forms(text: string, language = english): string[] {
  return segment(text, language)
    .filter(({ tokens }) => tokens.length > 0)
    .map(({ tokens }) => tokens.map(({ form }) => form).join(" "));
}

export function cutAt<T extends { slice(from: number, to?: number): T; length: number }>(
  whole: T,
  points: number[],
): T[] {
  const cuts = [0, ...points.map((point) => point % (whole.length + 1)).sort((a, b) => a - b)];
  return cuts.map((from, i) => whole.slice(from, cuts[i + 1]));
}
