import { Transform } from "node:stream";
import type { Pause } from "../items.js";
import { LANGUAGES } from "../language/index.js";

/** How long a silence must be for an unfinished sentence to be answered. */
export const SILENCE_MS = {
  /** Fluent speech has gaps of up to a second. */
  least: 1500,
  /** Where the words so far are no sentence yet, or stop in what may be a name. */
  hesitant: 6000,
  most: 12_000,
};
/** A silence is this many of the source's usual gaps. A long word takes a typist three times as long as a usual one. */
const GAPS_IN_SILENCE = 4;
const REMEMBERED_GAPS = 7;
/** A longer piece is a whole utterance, and the gap before it says nothing of the pace of words. */
const WORDS_IN_A_STEP = 3;
const FEWEST_IN_A_SENTENCE = 3;
const REMEMBERED_LENGTH = 200;

/** The language may not be known yet, so "Dr." and the like count from any. */
const TITLES = Object.values(LANGUAGES).flatMap(({ prefixAbbreviations }) => [...prefixAbbreviations]);
const SENTENCE_END = new RegExp(
  String.raw`(?<!(?:^|\s)(?:${TITLES.join("|").replaceAll(".", "\\.")}))[.!?…]["'”’»«“)\]]*(?=\s|$)`,
  "i",
);
/** A capitalised last word, or a comma or the like. */
const GOES_ON = /(?:\p{Lu}\S*|[,;:—–])\s*$/u;

/** Learns how fast a live source gives its words, so that a slow one's usual gaps end no sentence. */
export class Pace {
  #gaps: number[] = [];
  #last = 0;
  /** The end of the text since the last sentence ended. */
  #unfinished = "";

  /** Notes a piece of text, and returns how long a silence after it must be. */
  push(text: string, now: number): number {
    const tail = text.slice(-REMEMBERED_LENGTH);
    if (wordCount(this.#unfinished) > 0 && wordCount(tail) <= WORDS_IN_A_STEP)
      this.#gaps = [...this.#gaps, now - this.#last].slice(-REMEMBERED_GAPS);
    this.#last = now;
    const recent = (this.#unfinished + tail).slice(-REMEMBERED_LENGTH);
    this.#unfinished = recent.split(SENTENCE_END).at(-1)!;

    const words = wordCount(this.#unfinished);
    const isHesitant = words > 0 && (words < FEWEST_IN_A_SENTENCE || GOES_ON.test(this.#unfinished));
    const usual = this.#gaps.toSorted((a, b) => a - b)[this.#gaps.length >> 1] ?? 0;
    const paced = words > 0 ? Math.min(usual * GAPS_IN_SILENCE, SILENCE_MS.most) : 0;
    return Math.max(paced, isHesitant ? SILENCE_MS.hesitant : SILENCE_MS.least);
  }
}

function wordCount(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/** For live mode: a pause after every piece of text, and a long one after a silence. A pause that comes in stops the clock. */
export function markPauses(): Transform {
  const pace = new Pace();
  let timer: NodeJS.Timeout | undefined;
  const pause = (long: boolean): Pause => ({ type: "pause", long });
  return new Transform({
    objectMode: true,
    transform(item: { type: string; text: string }, _encoding, done) {
      this.push(item);
      if (item.type === "text" || item.type === "close" || item.type === "pause") clearTimeout(timer);
      if (item.type === "text") {
        this.push(pause(false));
        const silent = (): void => {
          // While input waits behind a slow consumer, the feed is not silent.
          if (this.writableLength > 0) timer?.refresh();
          else this.push(pause(true));
        };
        timer = setTimeout(silent, pace.push(item.text, performance.now()));
      }
      done();
    },
    destroy(error, done) {
      clearTimeout(timer);
      done(error);
    },
  });
}
