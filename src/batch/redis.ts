/** What the two ends of the queue share. */
import { Redis, type RedisOptions } from "ioredis";
import { CorefError, messageOf } from "../errors.js";
import { refuse } from "../options.js";

export const QUEUE = "coref-stream";
export const ATTEMPTS = 3;
const CONNECT_MS = 10_000;
const RECONNECT_MS = 500;
/** A fault that goes on is told this often. */
const REPEAT_MS = 60_000;

export type Tell = (message: string) => void;

export interface Link {
  readonly connection: Redis;
  /** With no password in it. */
  readonly host: string;
  /** For BullMQ's errors. */
  readonly complain: (error: unknown) => void;
}

/** Fails at once if the server is not there. A connection that drops later is tried again without end. */
export async function connect(url: string, options: RedisOptions, tell: Tell): Promise<Link> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) refuse("queue", "must be a URL such as redis://localhost:6379");
  const { host } = new URL(url);
  const connection = new Redis(url, { ...options, lazyConnect: true, retryStrategy: () => RECONNECT_MS });
  let cause: unknown;
  connection.on("error", (error) => (cause = error));
  const impatience = setTimeout(() => connection.stream.destroy(new Error("it does not answer")), CONNECT_MS);
  try {
    await connection.connect();
  } catch (error) {
    connection.disconnect();
    throw new CorefError("ERR_QUEUE", `Cannot reach Redis at ${host}: ${messageOf(cause ?? error)}.`);
  } finally {
    clearTimeout(impatience);
  }
  const warn = (): void => {
    tell(`Lost Redis at ${host}. Waiting for it.`);
    connection.once("ready", () => {
      tell(`Redis at ${host} is back.`);
      connection.once("reconnecting", warn);
    });
  };
  connection.once("reconnecting", warn);

  const recent = new Set<string>();
  const complain = (error: unknown): void => {
    const message = messageOf(error);
    if (recent.has(message)) return;
    recent.add(message);
    setTimeout(() => recent.delete(message), REPEAT_MS).unref();
    tell(`The queue at ${host} reports: ${message}`);
  };
  return { connection, host, complain };
}
