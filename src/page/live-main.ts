import type { CorefEvent } from "../events.js";
import { byId } from "./dom.js";
import { Reader } from "./reader.js";
import { StepMaker, type Step } from "./steps.js";

const FRAME_LENGTH = 20_000;
/** After this long without typing, a last word that ends a sentence is sent too. */
const TYPING_PAUSE_MS = 500;

const input = byId<HTMLTextAreaElement>("input");
const notice = byId("notice");

/** One connection, and so one document. Editing text that has been sent starts another. */
class Feed {
  sent = "";
  readonly reader = new Reader();
  readonly socket: WebSocket;
  readonly #waiting: Step[] = [];

  constructor() {
    const url = new URL("v1/stream", location.href.replace(/^http/, "ws"));
    url.search = location.search;
    url.searchParams.set("with-text", "true");
    const maker = new StepMaker();
    this.socket = new WebSocket(url);
    this.socket.onopen = () => sendTyped(true);
    this.socket.onclose = ({ reason }) => (notice.textContent = `Disconnected. ${reason}`);
    this.socket.onmessage = ({ data }) => {
      if (this.#waiting.length === 0)
        requestAnimationFrame(() => feed === this && this.reader.add(this.#waiting.splice(0)));
      this.#waiting.push(...maker.push(JSON.parse(data as string) as CorefEvent));
    };
    this.reader.add([]);
    notice.textContent = "";
  }

  stop(): void {
    this.socket.onclose = this.socket.onmessage = this.socket.onopen = null;
    this.socket.close();
    this.reader.clear();
  }
}

let feed = new Feed();
let typingTimer: ReturnType<typeof setTimeout> | undefined;

function sendTyped(paused: boolean): void {
  const text = input.value;
  const splitsWord = /\S$/.test(feed.sent) && /^\S/.test(text.slice(feed.sent.length));
  if (!text.startsWith(feed.sent) || splitsWord || feed.socket.readyState > WebSocket.OPEN) {
    if (!paused) return;
    feed.stop();
    feed = new Feed();
  }
  if (feed.socket.readyState !== WebSocket.OPEN) return;
  const finished = paused && /[.!?]["'”’«»]?$/.test(text);
  const wordEnd = (limit: number): number => Math.max(text.lastIndexOf(" ", limit), text.lastIndexOf("\n", limit)) + 1;
  const end = finished ? text.length : wordEnd(Infinity);
  while (feed.sent.length < end) {
    const from = feed.sent.length;
    const to =
      end - from <= FRAME_LENGTH
        ? end
        : wordEnd(from + FRAME_LENGTH) > from
          ? wordEnd(from + FRAME_LENGTH)
          : from + FRAME_LENGTH;
    feed.socket.send(text.slice(from, to));
    feed.sent = text.slice(0, to);
  }
}

input.oninput = () => {
  sendTyped(false);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => sendTyped(true), TYPING_PAUSE_MS);
};
