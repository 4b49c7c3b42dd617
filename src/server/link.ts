import { EventEmitter } from "node:events";
import type { WebSocket } from "ws";
import { Backlog } from "./backlog.js";

export const CLOSE_CODES = {
  ended: 1000,
  shutdown: 1001,
  binary: 1003,
  refused: 1008,
  tooLarge: 1009,
  failed: 1011,
  busy: 1013,
  gone: 4404,
  idle: 4408,
} as const;
const MAX_REASON_BYTES = 120;
/** Unsent bytes at which the pipeline waits for the client to read. A ping also goes out after each so many. */
const MAX_UNSENT = 1 << 16;

export function closeWith(socket: WebSocket, code: number, reason: string): void {
  socket.resume();
  socket.close(
    code,
    Buffer.from(reason)
      .subarray(0, MAX_REASON_BYTES)
      .toString()
      .replace(/\ufffd$/, ""),
  );
}

/** What lets a client come back to its document. */
export interface Ticket {
  readonly token: string;
  readonly seconds: number;
}

interface LinkEvents {
  frame: [data: Buffer, isBinary: boolean];
  /** The client is gone, but may come back. */
  lost: [];
  /** It will not. */
  over: [];
}

/** A document's way to its client. With a ticket, it outlasts a connection, and makes up for what that lost. */
export class Link extends EventEmitter<LinkEvents> {
  readonly #ticket: Ticket | undefined;
  readonly #backlog = new Backlog();
  #socket: WebSocket | undefined;
  #mayWait: boolean;
  #isOver = false;
  #isPaused = false;
  #received = 0;
  #sincePing = 0;
  #deadline: NodeJS.Timeout | undefined;
  #closing: [code: number, reason: string] | undefined;
  /** Lets the sender go on. */
  #release: (() => void) | undefined;

  constructor(socket: WebSocket, ticket?: Ticket) {
    super();
    this.#ticket = ticket;
    this.#mayWait = ticket !== undefined;
    this.attach(socket, 0);
  }

  /** Goes on over another connection, whose client has seen so many frames. False if it cannot. */
  attach(socket: WebSocket, seen: number): boolean {
    const missed = this.#backlog.after(seen);
    if (!missed) return false;
    clearTimeout(this.#deadline);
    // The server may not have noticed yet that the old connection is dead.
    this.#socket?.terminate();
    this.#socket = socket;
    this.#listen(socket);
    if (this.#ticket) {
      const { token, seconds } = this.#ticket;
      socket.send(JSON.stringify({ type: "session", resume: token, seconds, received: this.#received }));
    }
    for (const frame of missed) socket.send(frame);
    if (this.#closing) closeWith(socket, ...this.#closing);
    else if (this.#isPaused) socket.pause();
    this.#goOn();
    return true;
  }

  /** Calls back when the next frame may follow. */
  send(frame: string, done: () => void = () => {}): void {
    const socket = this.#socket;
    if (this.#ticket) this.#backlog.add(frame);
    this.#release = done;
    if (!socket) return;
    const isFull = socket.bufferedAmount > MAX_UNSENT;
    socket.send(frame, isFull ? (error) => !error && socket === this.#socket && this.#goOn() : undefined);
    if (this.#ticket && (this.#sincePing += frame.length) > MAX_UNSENT) {
      this.#sincePing = 0;
      socket.ping(`${this.#backlog.count}`);
    }
    if (!isFull) this.#goOn();
  }

  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.#socket?.[isPaused ? "pause" : "resume"]();
  }

  /** Resolves once the client has had every frame, or cannot come back for them. */
  async close(code: number, reason: string): Promise<void> {
    this.#closing = [code, reason];
    if (this.#socket) closeWith(this.#socket, code, reason);
    if (this.#ticket && !this.#isOver) await new Promise<void>((resolve) => this.once("over", resolve));
  }

  /** From now on, a lost connection ends the document. */
  stopWaiting(): void {
    this.#mayWait = false;
    if (!this.#socket) this.abort();
  }

  abort(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    clearTimeout(this.#deadline);
    this.#socket?.terminate();
    this.#socket = undefined;
    this.emit("over");
  }

  #listen(socket: WebSocket): void {
    socket.on("message", (data: Buffer, isBinary) => {
      if (socket !== this.#socket) return;
      this.#received++;
      this.emit("frame", data, isBinary);
    });
    socket.on("pong", (count) => this.#backlog.confirm(Number(count.toString())));
    // A frame that broke the protocol would only be sent again.
    socket.on("error", ({ code }: NodeJS.ErrnoException) => code?.startsWith("WS_ERR") && (this.#mayWait = false));
    socket.on("close", (code) => {
      if (socket !== this.#socket) return;
      this.#socket = undefined;
      // A client answers a close frame with the same code, once it has read all before it.
      const isMeant = code === CLOSE_CODES.ended || code === this.#closing?.[0];
      if (isMeant || !this.#mayWait) return this.abort();
      this.#deadline = setTimeout(() => this.abort(), this.#ticket!.seconds * 1000);
      this.emit("lost");
    });
  }

  #goOn(): void {
    const release = this.#release;
    this.#release = undefined;
    release?.();
  }
}
