import { Transform } from "node:stream";
import type { Pause } from "../items.js";

/** After this long with no text, an unfinished sentence is answered. Speech has gaps of up to a second. */
export const LONG_PAUSE_MS = 1500;

/** For live mode: a pause after every piece of text, and a long one after a silence. */
export function markPauses(): Transform {
  let timer: NodeJS.Timeout | undefined;
  const pause = (long: boolean): Pause => ({ type: "pause", long });
  return new Transform({
    objectMode: true,
    transform(item: { type: string }, _encoding, done) {
      this.push(item);
      if (item.type === "text" || item.type === "close") clearTimeout(timer);
      if (item.type === "text") {
        this.push(pause(false));
        // While input waits behind a slow consumer, the feed is not silent.
        timer = setTimeout(() => (this.writableLength > 0 ? timer?.refresh() : this.push(pause(true))), LONG_PAUSE_MS);
      }
      done();
    },
    destroy(error, done) {
      clearTimeout(timer);
      done(error);
    },
  });
}
