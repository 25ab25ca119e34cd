import { afterEach, expect, test, vi } from "vitest";
import { createOAuthTransport } from "../src/index.ts";
import { dialog, oldAi, plainServer, startIssuer } from "./helpers.ts";

const BASE_URL = "https://gateway.invalid";
const transport = (settings) =>
  createOAuthTransport({ ai: oldAi, env: {}, settings: { baseUrl: BASE_URL, ...settings } });
const logIn = (settings, ui) => transport(settings).oauth.login(ui);
const param = (url, name) => new URL(url).searchParams.get(name);
const never = () => new Promise(() => {});
const explicit = ({ url }) => ({
  clientId: "test-client",
  authorizationEndpoint: `${url}/auth`,
  tokenEndpoint: `${url}/token`,
});

afterEach(() => vi.useRealTimers());

test.each([
  ["an address", (url) => url.href],
  ["a wrapped address", (url) => ` ${url.href.slice(0, 50)}\r\n ${url.href.slice(50)} `],
  ["a code", (url) => `  ${param(url, "code")}\n`],
  ["code#state", (url) => `${param(url, "code")} # ${param(url, "state")}`],
])("logs in with %s pasted", async (_name, paste) => {
  const issuer = await startIssuer();
  const ui = { ...dialog(issuer, { paste }), onSelect: undefined };
  const login = await logIn({ ...issuer.settings, redirectUri: issuer.pasteUri }, ui);
  expect(login).toMatchObject({ issuer: issuer.url, baseUrl: BASE_URL });
  expect([await issuer.isActive(login.access), await issuer.isActive(login.refresh)]).toEqual([true, true]);
  expect(issuer.requests).toMatchObject([{ params: { redirect_uri: issuer.pasteUri } }]);
});

test("the browser flow has one redirect_uri, a state of its own, and frees its port", async () => {
  const issuer = await startIssuer();
  const ui = dialog(issuer, { flow: "browser" });
  const login = await logIn(issuer.settings, ui);
  expect(await issuer.isActive(login.access)).toBe(true);
  expect(await (await ui.page).text()).toMatch(/close this page/);
  const [{ params, headers }] = issuer.grants("authorization_code");
  expect(params.redirect_uri).toBe(param(ui.shown.url, "redirect_uri"));
  expect(ui.shown.url).not.toContain(params.code_verifier);
  expect(headers["user-agent"]).toMatch(/^pi-claude\//);
  await expect(fetch(params.redirect_uri)).rejects.toThrow();
});

test.each(["onAuth", "onDeviceCode"])("the device flow shows its code through %s", async (callback) => {
  const issuer = await startIssuer();
  const show = vi.fn(async ({ url, verificationUri }) => {
    await vi.waitUntil(() => issuer.requests.length > 1, { timeout: 4000, interval: 5 });
    await issuer.visit(url ?? verificationUri);
  });
  const login = await logIn(issuer.settings, { onSelect: async () => "device", [callback]: show });
  expect(await issuer.isActive(login.refresh)).toBe(true);
  const [[{ instructions, userCode }]] = show.mock.calls;
  expect(instructions ?? userCode).toMatch(/[A-Z]{4}-[A-Z]{4}/);
});

test("explicit endpoints and JSON requests need no issuer", async () => {
  const issuer = await startIssuer({ tokenRequestFormat: "json" });
  const settings = { ...explicit(issuer), scopes: issuer.settings.scopes };
  await expect(logIn(settings, dialog(issuer))).rejects.toThrow(/tokenRequestFormat/);
  const { oauth } = transport({ ...settings, tokenRequestFormat: "json" });
  const renewed = await oauth.refreshToken({ ...(await oauth.login(dialog(issuer))), expires: 0 });
  expect(await issuer.isActive(renewed.access)).toBe(true);
});

test.each(["paste", "browser", "device"])("denied consent in the %s flow says so", async (flow) => {
  const issuer = await startIssuer();
  await expect(logIn(issuer.settings, dialog(issuer, { flow, decision: "deny" }))).rejects.toThrow(
    /consent was denied/,
  );
});

test.each([
  ["paste", (url) => `${param(url, "code")}#other`, /wrong state/],
  ["browser", (url) => url.href.replace("state=", "state=x"), /wrong state/],
  ["paste", (url) => url.href.replace("iss=", "iss=x"), /not a valid one from/],
  ["paste", () => " ", /holds no code/],
])("a wrong answer in the %s flow is never exchanged: %#", async (flow, paste, wording) => {
  const issuer = await startIssuer();
  await expect(logIn(issuer.settings, dialog(issuer, { flow, paste }))).rejects.toThrow(wording);
  expect(issuer.requests).toEqual([]);
});

test("a busy port says so", async () => {
  const busy = await plainServer(() => [404]);
  const login = logIn({ ...explicit(busy), callbackPort: busy.port }, { onSelect: async () => "browser" });
  await expect(login).rejects.toThrow(`Port ${busy.port} is busy`);
});

test.each(["paste", "browser", "device", undefined])("cancelling the flow %s reads as cancelling", async (flow) => {
  const issuer = await startIssuer();
  const stop = new AbortController();
  const ui = { signal: stop.signal, onSelect: async () => flow, onAuth: () => stop.abort(), onPrompt: never };
  await expect(logIn(issuer.settings, ui)).rejects.toMatchObject({ code: "aborted", message: "Login cancelled" });
});

test("a login that nobody finishes times out", async () => {
  const server = await plainServer(() => [404]);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const ui = { onAuth: () => vi.advanceTimersByTime(15 * 60_000), onPrompt: never };
  await expect(logIn(explicit(server), ui)).rejects.toThrow(/timed out after 15 minutes/);
});

test("a device code runs out, and its address is inert in a shell", async () => {
  const device = { device_code: "d", user_code: "U", expires_in: 0.05, interval: 0.01 };
  const server = await plainServer(({ path }) =>
    path === "/device"
      ? [200, { ...device, verification_uri: `${server.url}/$(a)?\`b\`\\` }]
      : [400, { error: "authorization_pending" }],
  );
  const onAuth = vi.fn();
  const settings = {
    clientId: "c",
    tokenEndpoint: `${server.url}/token`,
    deviceAuthorizationEndpoint: `${server.url}/device`,
  };
  await expect(logIn(settings, { onAuth })).rejects.toThrow(/timed out/);
  expect(onAuth.mock.calls[0][0].url).toBe(`${server.url}/%24(a)?%60b%60%5C`);
});

test.each([
  [[400, { error: "secret", error_description: "secret" }], /HTTP 400/],
  [[200, "access_token=secret"], /no valid bearer token/],
  [[200, { access_token: "secret", token_type: "DPoP" }], /no valid bearer token/],
  [[307, "", { location: "/secret" }], /redirect/],
])("the token endpoint's answer %j stays out of the error", async (answer, wording) => {
  const server = await plainServer(() => answer);
  const error = await logIn(explicit(server), { onAuth() {}, onPrompt: async () => "code" }).catch((thrown) => thrown);
  expect(error.message).toMatch(wording);
  expect(`${error.stack}${error.cause}`).not.toContain("secret");
  expect(server.requests).toHaveLength(1);
});

test("checkIssuer reports what the issuer offers, or what is wrong", async () => {
  const issuer = await startIssuer();
  const check = (settings) => transport({ clientId: "c", ...settings }).checkIssuer();
  const flows = ["paste", "browser", "device"];
  expect(await check(issuer.settings)).toEqual({ issuer: issuer.url, discovered: true, flows, canRevoke: true });
  await expect(check({ baseUrl: undefined })).rejects.toThrow(/There is no default/);
  await expect(check({ issuer: `${issuer.url}/other` })).rejects.toThrow(/no OAuth metadata/);

  let metadata = { issuer: issuer.url };
  const server = await plainServer(({ path }) =>
    path.includes("oauth-authorization-server") ? [200, metadata] : [404],
  );
  await expect(check({ issuer: server.url })).rejects.toThrow(/another issuer/);
  metadata = { issuer: server.url, token_endpoint: "http://issuer.invalid/token" };
  await expect(check({ issuer: server.url })).rejects.toThrow(/token_endpoint must use HTTPS/);
});

const TOKENS = { access_token: "made-up", token_type: "Bearer" };

test("a code copied out of the address bar is sent as the issuer made it", async () => {
  const server = await plainServer(() => [200, TOKENS]);
  await logIn(explicit(server), { onAuth() {}, onPrompt: async () => "4%2Fa+b%3D" });
  expect(new URLSearchParams(server.requests[0].body).get("code")).toBe("4/a+b=");
});

test("null and empty fields of a token answer count as absent", async () => {
  const server = await plainServer(() => [200, { ...TOKENS, refresh_token: "", scope: null, expires_in: null }]);
  const login = await logIn(explicit(server), { onAuth() {}, onPrompt: async () => "code" });
  expect(login).toMatchObject({ access: "made-up", refresh: "", expires: Number.MAX_SAFE_INTEGER });
});

test("the device flow outlasts a lost connection", async () => {
  const device = { device_code: "d", user_code: "U", expires_in: 60, interval: 0.01 };
  const server = await plainServer(({ path }, response) => {
    if (path === "/device") return [200, { ...device, verification_uri: server.url }];
    if (server.requests.length === 2) response.destroy();
    return [200, TOKENS];
  });
  const settings = {
    clientId: "c",
    tokenEndpoint: `${server.url}/token`,
    deviceAuthorizationEndpoint: `${server.url}/device`,
  };
  expect([(await logIn(settings, { onAuth() {} })).access, server.requests.length]).toEqual(["made-up", 3]);
});

test.each([
  ["a redirect", [302, "", { location: "/login" }]],
  ["a web page", [200, "<html>", { "content-type": "text/html" }]],
])("RFC 8414 metadata is found on a server that answers other paths with %s", async (_name, other) => {
  const server = await plainServer(({ path }) => {
    const metadata = { issuer: server.url, token_endpoint: server.url, authorization_endpoint: server.url };
    return path.includes("oauth-authorization-server") ? [200, metadata] : other;
  });
  expect((await transport({ clientId: "c", issuer: server.url }).checkIssuer()).flows).toEqual(["paste", "browser"]);
});
