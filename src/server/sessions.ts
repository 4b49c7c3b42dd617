import { randomBytes } from "node:crypto";
import type { WebSocket } from "ws";
import { refuse } from "../options.js";
import { CLOSE_CODES, closeWith, Link } from "./link.js";

export const RESUME_DEFAULTS = { resumeTimeout: 60, maxResumable: 64 };
/** The value of `resume` that asks for a token. */
const NEW = "new";

export interface ResumeOptions {
  /** In seconds. */
  readonly resumeTimeout?: number | undefined;
  readonly maxResumable?: number | undefined;
}

/** The live documents that a client can come back to. Their number is capped as they open, so each one's wait is sure. */
export class Sessions {
  readonly #links = new Map<string, Link>();
  readonly #seconds: number;
  readonly #most: number;

  constructor({
    resumeTimeout = RESUME_DEFAULTS.resumeTimeout,
    maxResumable = RESUME_DEFAULTS.maxResumable,
  }: ResumeOptions) {
    if (!(resumeTimeout > 0 && resumeTimeout <= 1e6))
      refuse("resumeTimeout", "must be a number of seconds, up to a million");
    if (!(maxResumable >= 0)) refuse("maxResumable", "must be a number from 0 up");
    [this.#seconds, this.#most] = [resumeTimeout, maxResumable];
  }

  /** Deals with a connection that is to be no new document: it goes back to its own, or is refused. */
  takes(socket: WebSocket, { searchParams }: URL): boolean {
    const token = searchParams.get("resume");
    if (token === null || (token === NEW && this.#links.size < this.#most)) return false;
    const [link, seen] = [this.#links.get(token), searchParams.get("seen")];
    if (token === NEW) closeWith(socket, CLOSE_CODES.busy, "The server has as many resumable documents as it allows.");
    else if (!link)
      closeWith(socket, CLOSE_CODES.gone, "No document waits for this token. To start one, use resume=new.");
    else if (!seen || !link.attach(socket, Number(seen)))
      closeWith(
        socket,
        CLOSE_CODES.refused,
        "seen must be the number of frames received so far, without the session frames.",
      );
    return true;
  }

  /** The link of a new document. */
  open(socket: WebSocket, { searchParams }: URL): Link {
    if (searchParams.get("resume") !== NEW) return new Link(socket);
    const token = randomBytes(24).toString("base64url");
    const link = new Link(socket, { token, seconds: this.#seconds });
    this.#links.set(token, link);
    return link.once("over", () => this.#links.delete(token));
  }
}
