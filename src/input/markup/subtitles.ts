import { decodeHTML } from "entities/decode";
import { labelOf, timeOf } from "../../text/labels.js";
import { endsLine } from "../../text/lines.js";
import type { MarkupReader, Reading } from "./reading.js";
import { readFlowing } from "./references.js";

const STAMP = String.raw`\d+(?::\d{1,2}){1,2}(?:[.,]\d{1,3})?`;
const TIMING = new RegExp(String.raw`^\s*(${STAMP})\s*-{1,3}>\s*(${STAMP})`);
const UNSPOKEN_BLOCK = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/;
const TAG = /<\/?[a-z\d][^<>]*>|\{\\[^{}]*\}/gi;
const VOICE = /^(\s*(?:<[^v<>][^<>]*>)*<v(?:\.[^\s<>]*)?\s+)([^<>]+?)\s*>/;
/** What comes before a label: the marks for a change of speaker, and tags. */
const LEAD = /^(?:\s|<\/?[biu]>|<font[^<>]*>|\{\\[^{}]*\})*((?:[-–]|>>|&gt;&gt;)(?![->\d])\s*)?/;
const FINISHED = /[.!?…]["'”’»«“)\]]*\s*$/;
/** A silence of this many seconds after a sentence ends a paragraph. */
const LONG_SILENCE = 2;

/** Reads WebVTT and SubRip as a transcript. A sentence runs on across cues until another speaker's. */
export class SubtitleReader implements MarkupReader {
  readonly #reading: Reading;
  /** A line that is text, unless a timing follows and shows it to be a cue's name or number. */
  #held: { readonly line: string; readonly opensBlock: boolean } | undefined;
  #afterBlank = true;
  #unspoken = false;
  #atLineStart = true;
  #isWebVtt = false;
  #speaker: string | undefined;
  #start: number | undefined;
  #end = 0;
  /** Captions that roll up have a time for each word, and show each line again above the next. */
  #rolls = false;
  #lastWords = "";

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  push(line: string): void {
    const reading = this.#reading;
    const [timing, isBlank] = [this.#atLineStart ? TIMING.exec(line) : null, line.trim() === ""];
    this.#atLineStart = endsLine(line);
    reading.add(line);
    if (isBlank) {
      [this.#afterBlank, this.#unspoken] = [true, false];
      return;
    }
    const held = this.#held;
    const namesCue = timing && held && (/^\s*\d+\s*$/.test(held.line) || (held.opensBlock && !this.#afterBlank));
    if (!namesCue) this.flush();
    this.#held = undefined;
    reading.skip(reading.end - line.length);

    this.#isWebVtt ||= line.startsWith("WEBVTT");
    this.#unspoken = !timing && (this.#unspoken || (this.#isWebVtt && this.#afterBlank && UNSPOKEN_BLOCK.test(line)));
    if (timing) this.#openCue(timeOf(timing[1]!) as number, timeOf(timing[2]!) as number);
    else if (!this.#unspoken) this.#held = { line, opensBlock: this.#afterBlank };
    this.#afterBlank = false;
  }

  flush(): void {
    if (this.#held) this.#read(this.#held.line);
    this.#held = undefined;
  }

  #openCue(start: number, end: number): void {
    if (start - this.#end >= LONG_SILENCE && FINISHED.test(this.#reading.tail)) this.#reading.leave("paragraph");
    [this.#start, this.#end] = [start, end];
  }

  /** The line stands at the reading's place. */
  #read(line: string): void {
    const reading = this.#reading;
    const start = reading.position;
    const words = line.replace(TAG, "").trim();
    this.#rolls ||= /<\d\d:[\d:.]+><c>/.test(line);
    if (this.#rolls && words === this.#lastWords) return;
    this.#lastWords = words;

    reading.markup = this.#isWebVtt ? "html" : "plain";
    this.#readLabel(line, start);
    for (const { index, 0: tag } of line.matchAll(TAG)) {
      readFlowing(reading, start + index);
      reading.skip(start + index + tag.length);
    }
    readFlowing(reading, start + line.length);
  }

  /** However the speaker is marked, the model reads "Name:", and not again in the middle of their sentence. */
  #readLabel(line: string, start: number): void {
    const reading = this.#reading;
    const { 0: lead, 1: change } = LEAD.exec(line)!;
    const label = speakerIn(line, lead.length);
    const goesOn = label?.speaker.normalize() === this.#speaker?.normalize() && !FINISHED.test(reading.tail);
    if (label ? !goesOn : change) {
      reading.leave("paragraph");
      this.#speaker = label?.speaker;
    }
    reading.note({ voice: { speaker: this.#speaker, time: this.#start } });
    if (label && !goesOn) {
      reading.skip(start + label.name);
      readFlowing(reading, start + label.nameEnd);
      reading.put(start + label.end, ":");
      reading.leave("space");
    }
    reading.skip(start + (label?.end ?? lead.length));
  }
}

function speakerIn(
  line: string,
  lead: number,
): { speaker: string; name: number; nameEnd: number; end: number } | undefined {
  const [whole, before = "", written = ""] = VOICE.exec(line) ?? [];
  if (whole !== undefined)
    return {
      speaker: decodeHTML(written).replace(/\s/g, " "),
      name: before.length,
      nameEnd: before.length + written.length,
      end: whole.length,
    };
  const label = labelOf(line.slice(lead));
  // "Tuesday 10:30" on a line of its own is something said.
  if (!label || label.voice.time !== undefined) return undefined;
  const { speaker } = label.voice;
  return { speaker, name: lead + label.name, nameEnd: lead + label.name + speaker.length, end: lead + label.end };
}
