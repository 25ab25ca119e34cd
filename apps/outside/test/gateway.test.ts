import { join } from "node:path";
import { apiFailure, type ModelServer, reply, requestText, startModelServer, text } from "@pi-claude/model-server";
import { type Credentials, createOAuthTransport, type OAuthSettings } from "@pi-claude/oauth-transport";
import { createSandbox, HOSTS, NEW_HOST, startPi, until } from "@pi-claude/testbed";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { type Gateway, startGateway, UPSTREAM_KEY } from "../src/gateway.ts";
import { ask, claudeModels, expectToolLoop, recipe } from "./helpers.ts";

const ALLOWED = ["claude-fable-5", "claude-sonnet-4-6", "team-fast"];
/** 41 cents on Sonnet 4.6. */
const DEAR = reply(text("Long."), { usage: { output_tokens: 27_000 } });

let server: ModelServer;
let gateway: Gateway;
let config: { oauth: OAuthSettings };
let login: Credentials;
let window: number;

beforeAll(async () => {
  server = await startModelServer({ script: () => reply(text("Hi.")), contextWindow: () => window });
  gateway = await startGateway(server, {
    models: [{ id: "team-fast", label: "Team fast", upstream_model: { anthropic: "claude-haiku-4-5" } }],
    managed: { policies: [{ match: {}, cli: { availableModels: ALLOWED } }] },
  });
  [config] = recipe("Anthropic's `claude gateway`", gateway.url).json;
  login = await logIn("first");
});

afterAll(async () => {
  await gateway?.[Symbol.asyncDispose]();
  await server.close();
});

beforeEach(() => {
  server.requests.length = 0;
  window = 1_000_000;
});

/** pi's RPC mode has no `/login`, so this calls the hook that `/login` calls. */
async function logIn(user) {
  const { oauth } = createOAuthTransport({ ai: {}, settings: config.oauth, env: {} });
  const browser = Promise.withResolvers();
  const onAuth = ({ url }) => browser.resolve(gateway.approve(url, user));
  const [credentials] = await Promise.all([oauth.login({ onAuth }), browser.promise]);
  return credentials;
}

/** On `oauth` the login is in pi's store. On `cli` its access token is the gateway's token. */
async function open(host, { transport = "oauth", credentials = login, ...options } = {}) {
  const viaCli = transport === "cli";
  const box = await createSandbox({
    server,
    plan: false,
    config: viaCli ? {} : config,
    settings: { compaction: { keepRecentTokens: 500 } },
    env: { ANTHROPIC_BASE_URL: gateway.url, ANTHROPIC_AUTH_TOKEN: viaCli ? credentials.access : undefined },
  });
  onTestFinished(() => box.close());
  const store = join(box.agentDir, "auth.json");
  if (!viaCli) box.write(store, JSON.stringify({ claude: { type: "oauth", ...credentials } }));
  return { pi: await startPi(box, host, options), stored: () => JSON.parse(box.read(store)).claude };
}

function listModels(token) {
  return fetch(`${gateway.url}/v1/models`, { headers: { authorization: `Bearer ${token}` } });
}

async function command(pi, line) {
  const from = pi.notices.length;
  await pi.send({ type: "prompt", message: line });
  return pi.notices.slice(from).join("\n");
}

test("the device login needs only the base URL, and gives a token that the gateway takes", async () => {
  expect(Object.keys(config.oauth)).toEqual(["baseUrl"]);
  expect([(await listModels(login.access)).status, (await listModels("made-up")).status]).toEqual([200, 401]);
});

describe.each(HOSTS)("oauth on $name", (host) => {
  test("a login that is due is refreshed and stored", async () => {
    const { pi, stored } = await open(host, { credentials: { ...login, access: "expired", expires: 1 } });
    expect(await ask(pi)).toEqual(["Hi."]);
    expect(stored().access).not.toBe("expired");
    expect(stored().expires).toBeGreaterThan(Date.now());
  });

  test("pi offers the gateway's models and no others", async () => {
    const { pi } = await open(host);
    const ids = async () => (await claudeModels(pi)).map(({ id }) => id).sort();
    await until(async () => (await ids()).includes("team-fast"), "the gateway's models");
    const { data } = await (await listModels(login.access)).json();
    expect(await ids()).toEqual(data.map(({ id }) => id).sort());
    expect(await ids()).not.toContain("claude-opus-4-6");
    await pi.send({ type: "set_model", provider: "claude", modelId: "team-fast" });
    expect(await ask(pi)).toEqual(["Hi."]);
    expect(server.requests.map(({ body }) => body.model)).toEqual(["claude-haiku-4-5"]);
  });
});

test("a model whose fallbacks are not on the allowlist answers all the same", async () => {
  const { pi } = await open(NEW_HOST, { model: "claude-fable-5" });
  expect(await ask(pi)).toEqual(["Hi."]);
});

test("a 401 from the gateway's own upstream keeps the upstream's words", async () => {
  const { pi } = await open(NEW_HOST);
  server.reply(apiFailure(401, "authentication_error", "invalid x-api-key"));
  expect(await ask(pi)).toEqual([expect.stringContaining("invalid x-api-key")]);
});

const PLACES = [...HOSTS.map((host) => ({ host, transport: "oauth" })), { host: NEW_HOST, transport: "cli" }];

describe.each(PLACES)("$transport on $host.name", ({ host, transport }) => {
  test("a tool loop reaches the upstream with the gateway's key, not the user's token", async () => {
    const { pi } = await open(host, { transport });
    const requests = await expectToolLoop(pi, server);
    expect(requests.map(({ headers }) => headers["x-api-key"])).toEqual([UPSTREAM_KEY, UPSTREAM_KEY]);
    expect(JSON.stringify(requests)).not.toContain(login.access);
  });

  test("a model that is not on the allowlist is refused once, in the gateway's words", async () => {
    const { pi } = await open(host, { transport, model: "claude-opus-4-6" });
    expect(await ask(pi)).toEqual([expect.stringContaining("not in your role's availableModels allowlist")]);
    expect(server.requests).toEqual([]);
  });

  test("after an overflow, the prompt is answered", async () => {
    const { pi } = await open(host, { transport });
    window = 30_000;
    for (const part of ["First", "Second"]) await ask(pi, `${part}: ${"word ".repeat(9000)}`);
    expect((await ask(pi, `Third: ${"word ".repeat(9000)}`)).at(-1)).toBe("Hi.");
    const refusals = server.requests.flatMap(({ refusal }) => refusal?.message ?? []);
    expect(refusals).toEqual([expect.stringContaining("prompt is too long")]);
    expect(server.requests.some((request) => !request.refusal && requestText(request).includes("Third"))).toBe(true);
  });

  test("a spend cap is shown as it nears, and stops the turn with no retry", async () => {
    const user = `capped-${transport}-${host.name}`;
    const credentials = await logIn(user);
    await gateway.capSpend(user, 100);
    const { pi } = await open(host, { transport, credentials });
    server.reply(DEAR, DEAR, DEAR);
    // The gateway reports the spend before each request: 0, 41 and 81 cents or a little more.
    for (const cents of [40, 80, 120]) {
      expect(await ask(pi)).toEqual(["Long."]);
      await until(async () => (await gateway.spentCents(user)) > cents, "the gateway to book the reply");
    }
    expect(pi.notices.join("\n")).toMatch(/8\d%/);
    expect(await command(pi, "/claude usage")).toMatch(/8\d%/);
    expect(await ask(pi)).toEqual([expect.stringMatching(/spend limit/i)]);
    expect(server.requests).toHaveLength(3);
  });
});
