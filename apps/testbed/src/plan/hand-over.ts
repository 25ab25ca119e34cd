import { type IncomingMessage, request as post, type ServerResponse } from "node:http";

/** Hands a request to our model server. A reply that breaks off, or a client that leaves, shows on the other side. */
export function handOver(serverUrl: string, request: IncomingMessage, body: Buffer, response: ServerResponse): void {
  const { "content-encoding": _unzipped, "transfer-encoding": _whole, ...kept } = request.headers;
  const headers = { ...kept, "content-length": body.length };
  const breakOff = (): void => response.socket?.destroySoon();
  const inner = post(serverUrl, { method: request.method, path: request.url, headers, agent: false }, (reply) => {
    response.writeHead(reply.statusCode ?? 502, { ...reply.headers, connection: "keep-alive" }).flushHeaders();
    reply.on("data", (chunk) => response.write(chunk));
    reply.on("end", () => response.end());
    // Node sends what was written on the next tick, and that must go out before the break.
    reply.on("error", () => setImmediate(breakOff));
  });
  inner.on("error", () => setImmediate(breakOff));
  response.once("close", () => inner.destroy());
  inner.end(body);
}
