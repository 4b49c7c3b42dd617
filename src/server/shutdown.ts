import { once } from "node:events";
import type { Server } from "node:http";
import type { WebSocket, WebSocketServer } from "ws";
import type { Conversation } from "./context.js";

/** How long open documents get to finish. */
const GRACE_MS = 30_000;
/** How long a WebSocket that has been sent everything gets to answer the closing frame. */
const FAREWELL_MS = 1000;
const SWEEP_MS = 50;

/** Takes nothing new, and waits for the open documents and for nothing else. */
export async function shutDown(http: Server, sockets: WebSocketServer, open: ReadonlySet<Conversation>): Promise<void> {
  const closed = once(http.close(), "close");
  const deadline = Date.now() + GRACE_MS;
  const sentAt = new Map<WebSocket, number>();
  const sweep = (): void => {
    const isLate = Date.now() > deadline;
    if (isLate) for (const conversation of open) conversation.abort();
    for (const socket of sockets.clients) {
      if (socket.readyState !== socket.CLOSING || socket.bufferedAmount > 0 || !sentAt.has(socket))
        sentAt.set(socket, Date.now());
      if (isLate || Date.now() - sentAt.get(socket)! > FAREWELL_MS) socket.terminate();
    }
    // This leaves WebSockets alone.
    if (isLate || open.size === 0) http.closeAllConnections();
  };
  const sweeping = setInterval(sweep, SWEEP_MS);
  for (const conversation of open) conversation.finish?.();
  await closed;
  clearInterval(sweeping);
}
