import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import * as newAi from "@earendil-works/pi-ai/compat";
import * as oldAi from "@mariozechner/pi-ai";
import { startIdentityServer } from "@pi-claude/identity-server";
import { listenOnLoopback, reply, startModelServer, text } from "@pi-claude/model-server";
import { expect, onTestFinished } from "vitest";
import { createOAuthTransport } from "../src/index.ts";

export { newAi, oldAi };

export const VERSIONS = [
  { version: "0.73", ai: oldAi },
  { version: "1.11", ai: newAi },
];

export const user = (content) => ({ role: "user", content, timestamp: 1 });

export const tool = (name, parameters = { type: "object", properties: {} }) => ({
  name,
  description: name,
  parameters,
});

export const result = (call, value = "done") => ({
  role: "toolResult",
  toolCallId: call.id,
  toolName: call.name,
  content: [{ type: "text", text: value }],
  isError: false,
  timestamp: 1,
});

function closing(server) {
  onTestFinished(() => server.close());
  return server;
}

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "oauth-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A transport whose base URL is a fresh model server. */
export async function connect(ai, { settings, env = { ANTHROPIC_AUTH_TOKEN: "made-up" }, modelId, ...rest } = {}) {
  const server = closing(await startModelServer({ script: () => reply(text("ok")) }));
  const reported = [];
  const onEvent = (event) => reported.push(event);
  const transport = createOAuthTransport({ ai, env, settings: { baseUrl: server.url, ...settings }, onEvent, ...rest });
  const catalogued = ai.getModel("anthropic", modelId ?? "claude-sonnet-4-6");
  const model = { ...catalogued, api: "claude", provider: "claude", baseUrl: server.url };
  const events = [];

  async function ask(context = { messages: [user("hi")] }, options = {}) {
    const seen = [];
    for await (const event of transport.stream(model, context, options)) seen.push(event);
    expect(seen.filter(({ type }) => type === "done" || type === "error")).toEqual([seen.at(-1)]);
    events.push(...seen);
    return seen.at(-1).message ?? seen.at(-1).error;
  }

  const bearers = () => server.requests.map(({ headers }) => headers.authorization?.replace("Bearer ", ""));
  return { server, transport, model, events, reported, ask, bearers };
}

/** A loopback server that records requests. `answer` returns `[status, body, headers]`. */
export async function plainServer(answer) {
  const requests = [];
  const http = createServer(async (request, response) => {
    const seen = { path: request.url, headers: request.headers, body: await readText(request) };
    requests.push(seen);
    const [status, body = "", headers] = await answer(seen, response);
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const port = await listenOnLoopback(http);
  return closing({ url: `http://127.0.0.1:${port}`, port, requests, close: () => http.close().closeAllConnections() });
}

export const startIssuer = async (options) => closing(await startIdentityServer(options));

/** pi's login dialog, with a user at it. `paste` turns the address they land on into what they paste. */
export function dialog(issuer, { flow = "paste", decision, paste = (url) => url.href } = {}) {
  const ui = {
    onSelect: async () => flow,
    onAuth(info) {
      ui.shown = info;
      ui.landing = issuer.visit(info.url, decision);
      if (flow === "browser") ui.page = ui.landing.then((url) => fetch(paste(new URL(url))));
    },
    onPrompt: async () => paste(new URL(await ui.landing)),
  };
  return ui;
}
