import { pino } from "pino";
import { Engine } from "../engine.js";
import { streamOptionsOf } from "../request.js";
import { startServer, type ServerOptions } from "../server/server.js";
import { tell } from "./messages.js";
import { readFlags, type Flags } from "./request.js";
import { stopRequested } from "./signals.js";

export async function serve({
  host,
  port,
  token,
  allowHost,
  allowOrigin,
  maxConnections,
  idleTimeout,
  resumeTimeout,
  maxResumable,
  ...flags
}: Flags & ServerOptions): Promise<number> {
  const { request, pool } = await readFlags(flags);
  const engine = new Engine(pool);
  try {
    const log = pino({ base: null }, process.stderr);
    const stopping = stopRequested();
    const server = await startServer(
      engine,
      streamOptionsOf(request),
      { host, port, token, allowHost, allowOrigin, maxConnections, idleTimeout, resumeTimeout, maxResumable },
      log,
    );
    if (process.stderr.isTTY) tell(`Open ${server.url} to try it.`);
    await stopping;
    await server.stop();
  } finally {
    await engine.close();
  }
  return 0;
}
