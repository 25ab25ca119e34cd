import { mkdirSync, readFileSync, rmdirSync, utimesSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { startIdentityServer } from "@pi-claude/identity-server";
import { apiFailure, listenOnLoopback, startModelServer } from "@pi-claude/model-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { createOAuthTransport } from "../../packages/oauth-transport/src/index.ts";
import { OLD_HOST, ON_OAUTH, onlyOn, openScene, replies, say, textOf } from "../harness/index.ts";

const script = () => say("ok");
const bearers = ({ requests }) => requests.map(({ headers }) => headers.authorization.replace("Bearer ", ""));
const outcome = async (pi) =>
  replies(await pi.prompt("Hi")).map((last) => last.errorDetail ?? last.errorMessage ?? textOf(last));

/** A sandbox with a login in pi's store, beside the token in its environment. */
async function loggedIn(place, changes = {}) {
  const issuer = await startIdentityServer();
  onTestFinished(() => issuer.close());
  const scene = await openScene(place, { server: { script }, config: { oauth: issuer.settings } });
  const { oauth } = createOAuthTransport({ ai: {}, settings: issuer.settings, env: scene.box.env });
  let landing: Promise<string>;
  const login = await oauth.login({ onAuth: ({ url }) => (landing = issuer.visit(url)), onPrompt: () => landing });
  const file = join(scene.box.agentDir, "auth.json");
  const store = (fields) => scene.box.write(file, JSON.stringify({ claude: { type: "oauth", ...login, ...fields } }));
  store(changes);
  return { ...scene, issuer, login, file, store, stored: () => JSON.parse(scene.box.read(file)).claude };
}

describe.each(ON_OAUTH)("$name", (place) => {
  test("two pi processes refresh a stored login once, and keep the rotated token", { tags: "slow" }, async () => {
    const { server, issuer, login, stored, start } = await loggedIn(place, { expires: 1 });
    const both = await Promise.all([start(), start()]);
    expect(await Promise.all(both.map(outcome))).toEqual([["ok"], ["ok"]]);
    const { access, refresh } = stored();
    expect([issuer.grants("refresh_token").length, bearers(server)]).toEqual([1, [access, access]]);
    expect([refresh === login.refresh, await issuer.isActive(refresh)]).toEqual([false, true]);
  });

  test("a failed refresh sends no request, tries no other token and keeps what is stored", {
    tags: "slow",
  }, async () => {
    const { server, stored, start } = await loggedIn(place, { expires: 1, refresh: "made-up-refresh" });
    const before = stored();
    const pi = await start();
    expect(await outcome(pi)).toEqual([expect.stringMatching(/could not be refreshed.*invalid_grant.*\/login/)]);
    expect([server.requests, stored()]).toEqual([[], before]);
    const shown = JSON.stringify(pi.events) + pi.stderr;
    expect([shown.includes(before.access), shown.includes(before.refresh)]).toEqual([false, false]);
  });

  test("only the stored token is sent, only to its own server, and never across a redirect", async () => {
    const { server, box, issuer, login, start, configure } = await loggedIn(place);
    await using other = await startModelServer({ script });
    const pi = await start();
    expect(await outcome(pi)).toEqual(["ok"]);
    server.reply(apiFailure(307, "moved", "Moved", { location: `${other.url}/v1/messages` }));
    expect(await outcome(pi)).toEqual([expect.stringMatching(/redirect/)]);
    expect(bearers(server)).toEqual([login.access, login.access]);
    const received = JSON.stringify([server.requests, server.otherRequests, issuer.requests]);
    expect(received).not.toContain(box.env.ANTHROPIC_AUTH_TOKEN);

    await pi.prompt("/claude transport cli");
    expect(await outcome(pi)).toEqual(["ok"]);
    expect(bearers(server).slice(2)).toEqual([box.env.ANTHROPIC_AUTH_TOKEN]);

    configure({ config: { oauth: { ...issuer.settings, baseUrl: other.url } } });
    await pi.prompt("/claude transport oauth");
    await pi.send({ type: "new_session" });
    expect(await outcome(pi)).toEqual([expect.stringMatching(/another issuer or base URL/)]);
    expect([other.requests, other.otherRequests, server.requests.length]).toEqual([[], [], 3]);
  });

  test("a damaged auth.json is named, and no other token is used", { tags: "slow" }, async () => {
    const { server, box, file, run } = await loggedIn(place);
    box.write(file, box.read(file).slice(0, -5));
    const { code, stderr } = await run(["-p", "Hi"]);
    expect([code, server.requests]).toEqual([1, []]);
    // pi 1.10 refuses the request itself.
    expect(stderr).toMatch(/auth\.json is not valid JSON|Credential store read failed/);
  });

  test("a login stored by version 0.1.0 is still used", { tags: "slow" }, async () => {
    const { server, box, start } = await openScene(place, { server: { script } });
    const written = readFileSync(join(import.meta.dirname, "../fixtures/auth-0.1.0.json"), "utf8");
    const { issuer, baseUrl, access } = JSON.parse(written).claude;
    box.write(join(box.agentDir, "auth.json"), written.replace(baseUrl, server.url));
    box.configure({ transport: "oauth", oauth: { issuer, clientId: "test-client" } });
    expect([await outcome(await start()), bearers(server)]).toEqual([["ok"], [access]]);
  });

  test("a new session uses the workload identity's token without a second exchange", { tags: "slow" }, async () => {
    await using upstream = await startModelServer({ script });
    const { url, exchanges } = await singleUseExchange(upstream.url);
    const identity = {
      FEDERATION_RULE_ID: "rule",
      ORGANIZATION_ID: "org",
      IDENTITY_TOKEN: "made-up-jwt",
      BASE_URL: url,
    };
    const env = Object.fromEntries(Object.entries(identity).map(([name, value]) => [`ANTHROPIC_${name}`, value]));
    const { start } = await openScene(place, { env: { ...env, ANTHROPIC_AUTH_TOKEN: undefined } });
    const pi = await start();
    await outcome(pi);
    await pi.send({ type: "new_session" });
    expect([await outcome(pi), exchanges(), bearers(upstream)]).toEqual([["ok"], 1, ["issued", "issued"]]);
  });
});

describe.each(onlyOn(ON_OAUTH, OLD_HOST))("$name", (place) => {
  test("a pi that starts while another refreshes waits for that login", async () => {
    const { server, file, store, start } = await loggedIn(place, { expires: 1 });
    // This is pi's lock. Its time is set ahead, so that it cannot go stale on a slow machine.
    mkdirSync(`${file}.lock`);
    utimesSync(`${file}.lock`, new Date(), new Date(Date.now() + 60_000));
    const pi = await start();
    const answer = outcome(pi);
    await pi.waitFor(({ type }) => type === "turn_start");
    await pi.send({ type: "get_state" });
    store({ access: "refreshed" });
    rmdirSync(`${file}.lock`);
    expect([await answer, bearers(server)]).toEqual([["ok"], ["refreshed"]]);
  });
});

/** A front for the model server that exchanges an identity token once, and refuses it after that. */
async function singleUseExchange(upstream) {
  let count = 0;
  const http = createServer((request, response) => {
    if (request.url === "/v1/oauth/token") {
      response.writeHead(++count === 1 ? 200 : 401).end(JSON.stringify({ access_token: "issued", expires_in: 3600 }));
    } else {
      const { method, headers } = request;
      const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      request.pipe(forward(upstream + request.url, { method, headers }, relay).on("error", () => response.destroy()));
    }
  });
  const port = await listenOnLoopback(http);
  onTestFinished(() => http.close().closeAllConnections());
  return { url: `http://127.0.0.1:${port}`, exchanges: () => count };
}
