import { connect, createServer, type Socket } from "node:net";
import { listenOnLoopback } from "@pi-claude/model-server";

/** A way to a loopback server on which every byte takes half a round trip. Opening a connection costs nothing. */
export async function slowLink(serverUrl: string, roundTripMs: number): Promise<{ url: string } & Disposable> {
  const link = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: "127.0.0.1", port: Number(new URL(serverUrl).port), noDelay: true });
    delay(client, server, roundTripMs / 2);
    delay(server, client, roundTripMs / 2);
  });
  const port = await listenOnLoopback(link);
  return { url: `http://127.0.0.1:${port}`, [Symbol.dispose]: () => void link.close() };
}

function delay(from: Socket, to: Socket, ms: number): void {
  from.on("data", (chunk) => setTimeout(() => to.write(chunk), ms));
  from.on("close", () => setTimeout(() => to.destroy(), ms));
  // `close` follows an error.
  from.on("error", () => {});
}
