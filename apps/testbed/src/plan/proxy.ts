import { createServer, type RequestListener } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect, type Server, type Socket } from "node:net";
import { listenOnLoopback } from "@pi-claude/model-server";
import type { Certificate } from "./certificate.ts";

export interface Proxy {
  readonly url: string;
  /** The `host:port` of every `CONNECT`, in order. */
  readonly tunnels: string[];
  close(): Promise<void>;
}

/**
 * A loopback proxy that forwards nothing: whatever host a client asks for, its tunnel ends at `answer`.
 * `roundTripMs` delays the bytes in a tunnel, so that a handshake costs what it would on a network.
 */
export async function startProxy(certificate: Certificate, answer: RequestListener, roundTripMs = 0): Promise<Proxy> {
  const tunnels: string[] = [];
  const sockets = new Set<Socket>();
  const { key, cert } = certificate;
  // Idle connections stay open: closing one can race with a client that is about to reuse it.
  const everyHost = createTlsServer({ key, cert, keepAliveTimeout: 0 }, answer);
  const proxy = createServer({ keepAliveTimeout: 0 }, answer);
  const [everyHostPort, port] = await Promise.all([listen(everyHost, sockets), listen(proxy, sockets)]);

  proxy.on("connect", (request, client: Socket) => {
    tunnels.push(request.url ?? "");
    const inner = connect({ host: "127.0.0.1", port: everyHostPort, noDelay: true });
    carry(client, inner, roundTripMs / 2);
    carry(inner, client, roundTripMs / 2);
    // This round trip stands for the TCP handshake.
    after(roundTripMs, () => client.write("HTTP/1.1 200 Connection established\r\n\r\n"));
  });

  return {
    url: `http://127.0.0.1:${port}`,
    tunnels,
    async close() {
      const closed = [proxy, everyHost].map((server) => new Promise((resolve) => server.close(resolve)));
      for (const socket of sockets) socket.destroy();
      await Promise.all(closed);
    },
  };
}

async function listen(server: Server, sockets: Set<Socket>): Promise<number> {
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  return listenOnLoopback(server);
}

function carry(from: Socket, to: Socket, delayMs: number): void {
  const hangUp = (): void => after(delayMs, () => to.destroySoon());
  from.on("data", (chunk) => after(delayMs, () => to.write(chunk)));
  from.on("end", hangUp).on("close", hangUp);
  // A killed client resets its connection. `close` follows.
  from.on("error", () => {});
}

function after(delayMs: number, action: () => void): void {
  if (delayMs) setTimeout(action, delayMs);
  else action();
}
