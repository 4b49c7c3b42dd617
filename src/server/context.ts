import type { Engine } from "../engine.js";
import type { CorefEvent } from "../events.js";
import type { StreamOptions } from "../options.js";
import type { SpoolRoom } from "./spool.js";

/** What the server gives each document. */
export interface Context {
  readonly engine: Engine;
  readonly defaults: StreamOptions;
  readonly idleMs: number;
  readonly spoolRoom: SpoolRoom;
  readonly observe: (event: CorefEvent) => void;
}

/** A document in progress, over either protocol. */
export interface Conversation {
  readonly done: Promise<void>;
  /** Ends it with what has arrived, where the client would not do so itself. */
  finish?(): void;
  abort(): void;
}
