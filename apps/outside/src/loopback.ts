import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { listenOnLoopback } from "@pi-claude/model-server";

export interface Listening extends AsyncDisposable {
  http: Server;
  port: number;
  url: string;
}

/** An HTTP server on a port that the system chooses. */
export async function listen(listener?: RequestListener): Promise<Listening> {
  const http = createServer({ keepAliveTimeout: 0 }, listener);
  const port = await listenOnLoopback(http);
  return {
    http,
    port,
    url: `http://127.0.0.1:${port}`,
    async [Symbol.asyncDispose]() {
      const closed = once(http.close(), "close");
      http.closeAllConnections();
      await closed;
    },
  };
}

/** For a program that must be told its port in advance. */
export async function freePort(): Promise<number> {
  await using placeholder = await listen();
  return placeholder.port;
}
