import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";

/**
 * Listens on a free port of 127.0.0.1, and returns the port. It never has a status such as 503 among its digits:
 * pi 0.73 would find that in an error that names the address, so the product words such an error differently.
 */
export async function listenOnLoopback(server: Server): Promise<number> {
  for (;;) {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address() as AddressInfo;
    if (!/429|50[0234]/.test(String(port))) return port;
    await once(server.close(), "close");
  }
}
