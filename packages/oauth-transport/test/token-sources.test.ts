import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { apiFailure, reply, text } from "@pi-claude/model-server";
import { describe, expect, test, vi } from "vitest";
import { createOAuthTransport, PLACEHOLDER_API_KEY } from "../src/index.ts";
import { connect, oldAi, plainServer, tempFolder, VERSIONS } from "./helpers.ts";

const node = (script, ...args) => [process.execPath, "-e", script, ...args];
const DENIED = apiFailure(401, "authentication_error", "Expired");
const FEDERATION = { ANTHROPIC_FEDERATION_RULE_ID: "rule", ANTHROPIC_ORGANIZATION_ID: "org" };

/** Prints `<prefix>1`, then `<prefix>2` and so on. */
function counter(prefix = "token-") {
  const file = join(tempFolder(), "runs $(of) it");
  const script =
    "const [, f, p] = process.argv; fs.appendFileSync(f, 'x'); console.log(p + fs.statSync(f).size + '\\r')";
  return { tokenCommand: node(script, file, prefix), runs: () => (existsSync(file) ? readFileSync(file).length : 0) };
}

const status = (settings, env, stored) =>
  createOAuthTransport({ ai: oldAi, settings, env, storedLogin: () => stored }).tokenSource();

test("status names the first source present, and runs nothing", () => {
  const { tokenCommand, runs } = counter();
  const federated = { ...FEDERATION, ANTHROPIC_IDENTITY_TOKEN: "jwt" };
  const both = { ...federated, ANTHROPIC_AUTH_TOKEN: "made-up" };
  expect(status({ tokenCommand }, both, { access: "a" })).toMatchObject({
    type: "login",
    problem: expect.stringMatching(/which issuer/),
  });
  expect(status({ tokenCommand }, both)).toEqual({ type: "command", label: "oauth.tokenCommand" });
  expect(status({}, both)).toEqual({ type: "environment", label: "ANTHROPIC_AUTH_TOKEN" });
  expect(status({}, { ...both, ANTHROPIC_AUTH_TOKEN: "" }).type).toBe("federation");
  expect(status({}, FEDERATION).problem).toMatch(/ANTHROPIC_IDENTITY_TOKEN_FILE/);
  expect(runs()).toBe(0);
});

test.each([
  ["http://gateway.invalid", /must use HTTPS/],
  ["http://127.0.0.1.invalid", /must use HTTPS/],
  ["gateway.invalid:443", /not a URL/],
  ["https://me:secret@gateway.invalid", /^The base URL must not hold a user name or password.$/],
])("the base URL %s is refused", (url, problem) => {
  expect(status({}, { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: "made-up" }).problem).toMatch(problem);
});

test.each([
  [{ CLAUDE_CODE_OAUTH_TOKEN: "a", ANTHROPIC_OAUTH_TOKEN: "b" }, PLACEHOLDER_API_KEY, /has no token. Run \/login\.$/],
  [{ ANTHROPIC_API_KEY: "sk-ant-api-secret" }, undefined, /--provider anthropic/],
  [{ ANTHROPIC_AUTH_TOKEN: "sk-ant-api-secret" }, undefined, /--provider anthropic/],
  [{ ANTHROPIC_AUTH_TOKEN: "made-up" }, "secret", /--provider anthropic/],
  [{ ANTHROPIC_AUTH_TOKEN: "a\nsecret" }, undefined, /the token alone/],
])("%o with key %s sends nothing", async (env, apiKey, wording) => {
  const { server, ask } = await connect(oldAi, { env });
  const { errorMessage } = await ask(undefined, { apiKey });
  expect(errorMessage).toMatch(wording);
  expect(errorMessage).not.toContain("secret");
  expect(server.requests).toEqual([]);
});

test.each([
  [node("console.log('secret'); console.error('secret'); process.exit(3)"), /exit code 3/],
  [node("console.log('your token: secret')"), /nothing else/],
  [node("process.stdin.resume()"), /nothing else/],
  [node("console.log('secret'.repeat(20000))"), /more than 64 KiB/],
  [["/no/such/program --key secret"], /not found.*list/],
])("a failing command is reported without its output: %#", async (tokenCommand, wording) => {
  const { server, ask } = await connect(oldAi, { settings: { tokenCommand } });
  const { errorMessage } = await ask();
  expect(errorMessage).toMatch(wording);
  expect(errorMessage).not.toContain("secret");
  expect(server.requests).toEqual([]);
});

test("an abort ends a command that hangs", async () => {
  const file = join(tempFolder(), "pid");
  const tokenCommand = node("fs.writeFileSync(process.argv[1], `` + process.pid); setTimeout(() => {}, 20000)", file);
  const { ask } = await connect(oldAi, { settings: { tokenCommand } });
  const stop = new AbortController();
  const answer = ask(undefined, { signal: stop.signal });
  const pid = await vi.waitUntil(() => existsSync(file) && Number(readFileSync(file, "utf8")), 4000);
  stop.abort();
  expect((await answer).stopReason).toBe("aborted");
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 4000);
});

test.each([
  [3600, 1],
  [-1, 2],
])("a JWT with %i s left runs the command %i times in two requests", async (seconds, expected) => {
  const claims = Buffer.from(JSON.stringify({ exp: Date.now() / 1000 + seconds })).toString("base64url");
  const { tokenCommand, runs } = counter(`head.${claims}.`);
  const { ask } = await connect(oldAi, { settings: { tokenCommand } });
  await ask();
  await ask();
  expect(runs()).toBe(expected);
});

test("only a command's Anthropic token carries the OAuth beta", async () => {
  for (const [prefix, beta] of [["sk-ant-made-up-", "oauth-2025-04-20"], ["gateway-"]]) {
    const { server, ask } = await connect(oldAi, { settings: counter(prefix) });
    await ask();
    expect(server.requests[0].headers["anthropic-beta"]).toBe(beta);
  }
});

describe.each(VERSIONS)("pi-ai $version", ({ ai }) => {
  test("a command runs once for many requests, and once more after a 401", async () => {
    const { tokenCommand, runs } = counter();
    const { server, ask, bearers } = await connect(ai, { settings: { tokenCommand } });
    await Promise.all([ask(), ask()]);
    server.script = ({ headers }) => (headers.authorization.endsWith("-1") ? DENIED : reply(text("ok")));
    const replies = await Promise.all([ask(), ask()]);
    expect(replies.map(({ stopReason }) => stopReason)).toEqual(["stop", "stop"]);
    expect(runs()).toBe(2);

    server.script = () => DENIED;
    expect((await ask()).errorMessage).toMatch(/oauth.tokenCommand.*Sign in again/);
    expect(bearers().slice(6)).toEqual(["token-2", "token-3"]);
  });

  test("federation exchanges the identity token, and reads it afresh after a 401", async () => {
    const file = join(tempFolder(), "identity");
    writeFileSync(file, "\uFEFFjwt-1\r\n");
    const api = await plainServer(({ path, body }) =>
      path === "/v1/oauth/token"
        ? [200, { access_token: `for-${JSON.parse(body).assertion}`, expires_in: 600 }]
        : [answer],
    );
    let answer = 400;
    const env = { ...FEDERATION, ANTHROPIC_IDENTITY_TOKEN_FILE: file, ANTHROPIC_WORKSPACE_ID: "space" };
    const { ask } = await connect(ai, { env, settings: { baseUrl: `${api.url}/` } });
    await ask();
    writeFileSync(file, "jwt-2");
    answer = 401;
    await ask();
    const [exchange, request] = api.requests;
    expect(JSON.parse(exchange.body)).toEqual({
      grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
      assertion: "jwt-1",
      federation_rule_id: "rule",
      organization_id: "org",
      workspace_id: "space",
    });
    expect(exchange.headers["anthropic-beta"]).toBe("oauth-2025-04-20,oidc-federation-2026-04-01");
    expect(request.headers["anthropic-beta"]).toBe("oauth-2025-04-20");
    const sent = api.requests.map(({ headers }) => headers.authorization ?? "exchange");
    expect(sent).toEqual(["exchange", "Bearer for-jwt-1", "Bearer for-jwt-1", "exchange", "Bearer for-jwt-2"]);
  });
});

test.each([
  [[401, { error: "secret" }], /federation rule/],
  [[503, "secret"], /^Server error/],
  [[200, "secret"], /no access token/],
  [[307, "", { location: "/secret" }], /redirect/],
])("a failed exchange (%j) sends no request", async (answer, wording) => {
  const api = await plainServer(() => answer);
  const { ask } = await connect(oldAi, {
    env: { ...FEDERATION, ANTHROPIC_IDENTITY_TOKEN: "secret" },
    settings: { baseUrl: api.url },
  });
  const { errorMessage } = await ask();
  expect(errorMessage).toMatch(wording);
  expect(errorMessage).not.toContain("secret");
  expect(api.requests).toHaveLength(1);
});
