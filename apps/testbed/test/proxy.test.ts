import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { connect } from "node:tls";
import { gzipSync } from "node:zlib";
import { reply, startModelServer, text } from "@pi-claude/model-server";
import { expect, onTestFinished, test } from "vitest";
import { createSandbox, until } from "../src/index.ts";

const BODY = { model: "claude-haiku-4-5", max_tokens: 100, stream: true, messages: [{ role: "user", content: "Hi" }] };

/** A client that speaks to the sandbox's proxy as the CLI does. */
async function client(options = {}) {
  const server = await startModelServer();
  const box = await createSandbox({ server, plan: options });
  onTestFinished(() => box.close().then(server.close));
  async function post(path, host = "api.anthropic.com") {
    const [, socket] = await once(
      request(box.env.HTTPS_PROXY, { method: "CONNECT", path: `${host}:443` }).end(),
      "connect",
    );
    const createConnection = () => connect({ socket, servername: host, ca: readFileSync(box.env.NODE_EXTRA_CA_CERTS) });
    const headers = { host, authorization: `Bearer ${box.plan.storedLogin().accessToken}`, "content-encoding": "gzip" };
    const sent = request({ method: "POST", path, headers, createConnection }).end(gzipSync(JSON.stringify(BODY)));
    return (await once(sent, "response"))[0];
  }
  return { server, plan: box.plan, post };
}

test("a reply that the model server cuts off arrives up to the cut, and is cut off", async () => {
  const { server, post } = await client();
  server.reply(reply(text("Half"), { fault: { type: "cut", after: "content_block_delta" } }));
  const response = await post("/v1/messages");
  const chunks = [];
  response.on("data", (chunk) => chunks.push(chunk));
  await expect(once(response, "end")).rejects.toThrow("aborted");
  expect(chunks.join("")).toContain("Half");
});

test("the model server sees a client leave", async () => {
  const { server, post } = await client();
  server.reply(reply(text("Half"), { fault: { type: "stall", after: "content_block_delta" } }));
  (await post("/v1/messages")).destroy();
  expect(await until(() => server.requests[0].closedEarly, "the connection to close")).toBe(true);
});

test("an expired access token is refused, and reaches no model", async () => {
  const { server, post } = await client({ due: true });
  expect((await post("/v1/messages")).statusCode).toBe(401);
  expect(server.requests).toEqual([]);
});

test("another path is recorded, and gets its handler's answer or a 404", async () => {
  const { plan, post } = await client();
  plan.handlers["/known"] = () => ({ json: { fine: true } });
  expect(await readAll(await post("/known?x=1", "platform.claude.com"))).toBe('{"fine":true}');
  expect((await post("/unknown")).statusCode).toBe(404);
  expect(plan.requests).toMatchObject([
    { host: "platform.claude.com", method: "POST", path: "/known", body: JSON.stringify(BODY) },
    { host: "api.anthropic.com", path: "/unknown" },
  ]);
});

test("a first request takes at least three round trips: TCP, TLS and its own", async () => {
  const { post } = await client({ roundTripMs: 40 });
  const start = performance.now();
  await post("/unknown");
  expect(performance.now() - start).toBeGreaterThan(3 * 40 - 10);
});
