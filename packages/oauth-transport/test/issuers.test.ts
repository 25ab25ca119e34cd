import { afterEach, expect, test, vi } from "vitest";
import { createOAuthTransport, revokeLogin } from "../src/index.ts";
import { dialog, oldAi, plainServer, startIssuer } from "./helpers.ts";

const transport = (settings) => createOAuthTransport({ ai: oldAi, env: {}, settings });
const fields = ({ body }) => Object.fromEntries(new URLSearchParams(body));
const TOKENS = { access_token: "made-up", refresh_token: "made-up-refresh", token_type: "Bearer", expires_in: 3600 };

afterEach(() => vi.unstubAllGlobals());

/** Signs users in as `claude gateway` does: the device flow only, and no clients. */
async function gatewayIssuer(changes = {}) {
  const server = await plainServer(({ path }) => {
    const { url } = server;
    const endpoints = { token_endpoint: `${url}/token`, device_authorization_endpoint: `${url}/device` };
    const metadata = { issuer: url, ...endpoints, revocation_endpoint: `${url}/revoke`, ...changes };
    if (path === "/.well-known/oauth-authorization-server") return [200, metadata];
    if (path === "/device")
      return [200, { device_code: "d", user_code: "U", verification_uri: url, expires_in: 60, interval: 0.01 }];
    return path === "/token" || path === "/revoke" ? [200, TOKENS] : [401];
  });
  return server;
}

test("the base URL alone logs in, refreshes and revokes at a gateway that is its own issuer", async () => {
  const gateway = await gatewayIssuer();
  const { oauth } = transport({ baseUrl: gateway.url });
  const login = await oauth.login({ onAuth() {} });
  await revokeLogin(await oauth.refreshToken({ ...login, expires: 0 }));
  expect(login).toMatchObject({ access: "made-up", issuer: gateway.url, clientId: "" });
  expect(gateway.requests.slice(1).map(({ path }) => path)).toEqual([
    "/device",
    "/token",
    "/token",
    "/revoke",
    "/revoke",
  ]);
  expect(gateway.requests.filter((request) => "client_id" in fields(request))).toEqual([]);
});

test("a gateway whose sign-in is on another server is not taken for an issuer", async () => {
  const other = await plainServer(() => [200, TOKENS]);
  const gateway = await gatewayIssuer({ token_endpoint: `${other.url}/token` });
  await expect(transport({ baseUrl: gateway.url }).oauth.login({})).rejects.toThrow(/no sign-in of its own/);
  expect([gateway.requests.length, other.requests.length]).toEqual([1, 0]);
});

test.each([
  {},
  { baseUrl: "https://API.anthropic.com./v2" },
  { baseUrl: "https://claude.ai", issuer: "https://claude.ai" },
])("Anthropic's own servers are never asked for a login without a client: %j", async (settings) => {
  const fetch = vi.fn();
  vi.stubGlobal("fetch", fetch);
  await expect(transport(settings).oauth.login({})).rejects.toThrow(/There is no default/);
  expect(fetch).not.toHaveBeenCalled();
});

test.each([
  [undefined, "consent"],
  [{ prompt: "login" }, "login"],
  [{ prompt: null }, null],
])("authorizationParams %j asks with prompt %s", async (authorizationParams, prompt) => {
  const issuer = await startIssuer();
  const ui = dialog(issuer);
  const login = await transport({ ...issuer.settings, authorizationParams }).oauth.login(ui);
  expect([new URL(ui.shown.url).searchParams.get("prompt"), await issuer.isActive(login.access)]).toEqual([
    prompt,
    true,
  ]);
});

test.each(["paste", "device"])(
  "the %s flow starts with every parameter, and token requests repeat the resource",
  async (flow) => {
    const { url, requests } = await gatewayIssuer();
    const authorizationParams = { audience: "api & more", resource: "https://gateway.example/" };
    const endpoints = {
      authorizationEndpoint: url,
      deviceAuthorizationEndpoint: `${url}/device`,
      tokenEndpoint: `${url}/token`,
    };
    const { oauth } = transport({ ...endpoints, clientId: "c", authorizationParams });
    const onAuth = vi.fn();
    const login = await oauth.login({ onSelect: async () => flow, onAuth, onPrompt: async () => "code" });
    await oauth.refreshToken({ ...login, expires: 0 });
    const start = flow === "device" ? requests[0] : { body: new URL(onAuth.mock.calls[0][0].url).search };
    expect(fields(start)).toMatchObject(authorizationParams);
    const repeated = requests
      .slice(-2)
      .map(fields)
      .map(({ resource, audience }) => [resource, audience]);
    expect(repeated).toEqual(Array(2).fill([authorizationParams.resource, undefined]));
  },
);

test("authorizationParams cannot switch off PKCE", async () => {
  const issuer = await startIssuer();
  const { oauth } = transport({ ...issuer.settings, authorizationParams: { code_challenge: null } });
  await expect(oauth.login(dialog(issuer))).rejects.toThrow(/may not set code_challenge/);
});

test("the transport's signal cancels a login", async () => {
  const gateway = await gatewayIssuer();
  const shutdown = new AbortController();
  const { oauth } = createOAuthTransport({
    ai: oldAi,
    env: {},
    settings: { baseUrl: gateway.url },
    signal: shutdown.signal,
  });
  await expect(oauth.login({ onAuth: () => shutdown.abort() })).rejects.toMatchObject({ code: "aborted" });
});
