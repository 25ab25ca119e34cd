import { chmodSync } from "node:fs";
import { join } from "node:path";
import { type IdentityServer, startIdentityServer } from "@pi-claude/identity-server";
import { reply, requestText, text } from "@pi-claude/model-server";
import { MADE_UP_TOKEN } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { OLD_HOST, ON_CLI, ON_OAUTH, on, oneLine, openScene, say, sharedScene, startScene } from "../harness/index.ts";

const NO_SPARE = { cli: { prewarm: false } };
const WITH_A_KEY = { plan: false, config: NO_SPARE, env: { ANTHROPIC_API_KEY: "made-up-key" } };
const usage = (written: number, read: number) => ({
  usage: { input_tokens: 0, output_tokens: 100, cache_creation_input_tokens: written, cache_read_input_tokens: read },
});
const FIRST = reply(text("A private answer."), usage(20_000, 0));
const SECOND = reply(text("Another."), usage(10_000, 30_000));

describe.each(ON_CLI)("/claude on $name", (place) => {
  const scene = sharedScene(place, WITH_A_KEY);

  test("names the sign-in, the account folder, the context and the budget", async () => {
    await scene.ask("A private question.", FIRST);
    const report = await scene.claude();
    expect(report).toMatch(/^Transport cli, through Claude Code \d+\.\d+\.\d+ Server 127\.0\.0\.1:\d+ Account/);
    expect(report).toContain(`Account the one in ${scene.box.home}/.claude Sign-in ANTHROPIC_AUTH_TOKEN`);
    expect(report).toContain("ANTHROPIC_API_KEY is withheld");
    expect(report).toContain("Context 20.1k of 200k tokens (10%) Budget");
  });

  test.for([
    ["transport both", "Use /claude transport cli, or"],
    ["stats", '/claude has no action "stats". /claude status'],
    ["constructor", '/claude has no action "constructor".'],
    ["logout now", "/claude logout takes no argument."],
    ["doctor live", "/claude doctor takes only --live."],
    ["mcp", "No MCP servers are configured"],
  ])("answers %j with %j", async ([args, answer]) => {
    expect(await scene.claude(args)).toContain(answer);
  });

  test("the doctor warns of pi's own Anthropic key, and says what it does here", { tags: "slow" }, async () => {
    const effect = place.host !== OLD_HOST ? "is refused as ambiguous" : "goes to that provider, and is billed";
    const report = await scene.claude("doctor");
    expect(report).toMatch(new RegExp(`note Anthropic key .*"--model claude-sonnet-4-6" ${effect}`));
    expect(report).toContain('Write "--model claude/claude-sonnet-4-6"');
  });

  test("what the doctor says of a bare model name is what pi does", { tags: "slow" }, async () => {
    scene.server.script = () => say("Hello.");
    const { stderr } = await scene.run(["-p", "Hi."], { provider: null });
    const keys = scene.server.requests.map(({ headers }) => headers["x-api-key"]);
    if (place.host !== OLD_HOST) expect([stderr, keys]).toEqual([expect.stringContaining("is ambiguous"), []]);
    else expect(keys).toEqual([expect.stringContaining("made-up")]);
  });

  test("switches the transport within a conversation, and the model sees none of it", async () => {
    const { pi, server, claude } = scene;
    await scene.ask("A private question.", FIRST);
    expect(await claude("  Transport  OAuth ")).toMatch(/^Switched to oauth .* the window is now 1M tokens$/);
    await scene.ask("And next?", SECOND);
    expect(server.requests.map(({ headers }) => headers["user-agent"].startsWith("pi-claude/"))).toEqual([false, true]);
    expect(requestText(server.requests[1])).not.toMatch(/\/claude |Who pays/);
    expect(await claude("status")).toContain("Context 40.1k of 1M tokens (4%)");
    expect(await claude("transport")).toContain("Set by /claude transport");
    expect(await claude("usage")).toContain("Session 2 requests: 60k tokens in (30k from the cache), 200 out");
    expect(pi.notices.flatMap((notice) => notice.split("\n")).filter((line) => line.length > 78)).toEqual([]);
    expect(pi.events.filter(({ type }) => type === "stray_output" || type === "extension_error")).toEqual([]);
    expect((await pi.messages()).filter(({ role }) => role !== "system")).toHaveLength(4);
    await claude("transport cli");
  });
});

describe.each(ON_CLI)("a pi that has ended on $name", { tags: "slow" }, (place) => {
  async function converse() {
    const scene = await startScene(place, WITH_A_KEY);
    await scene.ask("A private question.", FIRST);
    await scene.claude("transport oauth");
    await scene.ask("And next?", SECOND);
    await scene.pi.close();
    return scene;
  }

  test("has logged each request, and nothing private", async () => {
    const steps = (await converse()).steps();
    expect(steps.filter(({ step }) => step === "request")).toMatchObject([
      { transport: "cli", stopReason: "stop", cacheWrite: 20_000 },
      { transport: "oauth", stopReason: "stop", cacheRead: 30_000 },
    ]);
    expect(JSON.stringify(steps)).not.toMatch(/private|made-up/);
  });

  test("leaves a session whose status pi -p shows, on the configured transport", async () => {
    const { run, server } = await converse();
    const { code, stdout } = await run(["--continue", "-p", "/claude"]);
    expect([code, server.requests.length]).toEqual([0, 2]);
    expect(oneLine(stdout)).toMatch(/^Transport cli.* Context 40.1k of 200k tokens \(20%\)/);
    expect(stdout).toContain("50% hit rate over 2 requests; 75% in the last");
  });
});

describe.each(ON_CLI)("/claude doctor on $name", (place) => {
  test("gives remedies and nothing private, and leaves JSON output whole", async () => {
    await using issuer = await startIdentityServer();
    const { server, box, run } = await openScene(place, {
      plan: false,
      config: {
        cli: { prewarm: false, tools: "claude" },
        oauth: { issuer: `${issuer.url}/acme?key=hush`, clientId: "acme-client" },
        models: { "claude-none": { maxTokens: 9 } },
      },
      env: { ANTHROPIC_AUTH_TOKEN: undefined, ANTHROPIC_API_KEY: "made-up-key", PI_CLAUDE_TRANSPROT: "hush" },
      files: { ".pi/claude.json": '{ "budget": { "compactAfter": 5000 } }' },
    });
    const env = { CLAUDE_CONFIG_DIR: join(box.home, "acme") };
    const { code, stdout, stderr, events } = await run(["--mode", "json", "-p", "/claude doctor"], { env });
    expect(stdout.trimEnd().split("\n")).toHaveLength(events.length);
    const report = oneLine(stderr.slice(stderr.indexOf("pi-claude 0.")));
    for (const expected of [
      "ok Program $PI_CLAUDE_COMMAND ok Version Claude Code 2.",
      "ok History Sent as real turns.",
      'FIX Sign-in The claude program is not signed in. Run "CLAUDE_CONFIG_DIR=$CLAUDE_CONFIG_DIR claude auth login"',
      "note OAuth discovery For the other transport only: <url> publishes no OAuth metadata",
      "~/.pi/agent/claude.json: transport=cli, cli.prewarm=false, cli.tools=claude, oauth.issuer, oauth.clientId,",
      'FIX Config <project>/.pi/claude.json, line 1: There is no key "budget.compactAfter".',
      'FIX Config "models.claude-none" names no model',
      "ANTHROPIC_API_KEY: withheld",
      "ANTHROPIC_BASE_URL: requests go to that server.",
      "CLAUDE_CONFIG_DIR: selects",
      "PI_CLAUDE_TRANSPROT: unknown.",
      "ok MCP No MCP servers",
      "3 problems to fix.",
    ]) {
      expect(report).toContain(expected);
    }
    expect(report).not.toMatch(/sandbox-|acme|hush|made-up|127\.0\.0\.1/);
    expect(code).toBe(1);
    expect(server.requests).toEqual([]);
  });
});

describe.each(ON_OAUTH)("/claude logout on $name", (place) => {
  const other = { type: "api_key", key: MADE_UP_TOKEN };

  async function loggedIn(issuer: IdentityServer) {
    const scene = await openScene(place, { config: { ...NO_SPARE, oauth: issuer.settings } });
    const login = await logIn(issuer, scene.server.url);
    const authFile = scene.box.write(join(scene.box.agentDir, "auth.json"), JSON.stringify({ claude: login, other }));
    await scene.start();
    return { scene, login, authFile };
  }

  test("revokes the stored login, and the next token source takes over", { tags: "slow" }, async () => {
    await using issuer = await startIdentityServer();
    const { scene, login } = await loggedIn(issuer);
    expect(await scene.claude()).toContain("Sign-in the login stored in pi");
    expect(await scene.claude("doctor")).toMatch(/ok OAuth discovery The issuer answers.* No problem found/);
    expect(await issuer.isActive(login.refresh)).toBe(true);

    expect(await scene.claude("logout")).toBe(
      "The login is revoked at its issuer and removed from pi. Requests now use ANTHROPIC_AUTH_TOKEN.",
    );
    expect([await issuer.isActive(login.refresh), await issuer.isActive(login.access)]).toEqual([false, false]);
    const { requests } = await scene.ask("Hello?", say("Hello."));
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${MADE_UP_TOKEN}`]);
  });

  test("removes the login as it is on disk, even if revoking fails", { tags: "slow" }, async () => {
    await using issuer = await startIdentityServer();
    const { scene, login, authFile } = await loggedIn(issuer);
    const rotated = { ...login, revocationEndpoint: `${scene.server.url}/gone` };
    scene.box.write(authFile, JSON.stringify({ claude: rotated, other }));
    expect(await scene.claude("logout")).toMatch(/^The login is removed from pi, but was not revoked\..*404/);
    expect(JSON.parse(scene.box.read(authFile))).toEqual({ other });
    expect(await scene.claude("logout")).toContain("pi has no login stored");
  });
});

test("the doctor names a key that the program has from its own settings", { tags: "slow" }, async () => {
  const { box, claude } = await startScene(on("cli"), { config: { cli: { prewarm: false, useApiKey: true } } });
  box.write(join(box.home, ".claude/settings.json"), JSON.stringify({ env: { ANTHROPIC_API_KEY: "made-up-key" } }));
  expect(await claude("doctor")).toContain("ANTHROPIC_API_KEY reaches it from its own settings");
});

test("a program that is missing or broken is named, and its output stays out of the doctor's report", {
  tags: "slow",
}, async () => {
  const { box, claude } = await startScene(on("cli"), { config: NO_SPARE, env: { PI_CLAUDE_COMMAND: "./program" } });
  expect(await claude("doctor")).toContain("FIX Program Cannot find or run <project>/program. Install Claude Code");
  chmodSync(box.write("program", "#!/bin/sh\necho 'no seat for ada' >&2\nexit 3\n"), 0o755);
  const report = await claude("doctor");
  expect(report).toMatch(/FIX Handshake The claude program .* too early\. Check that it runs/);
  expect(report).not.toContain("no seat");
  expect(await claude()).toMatch(/Problem .*no seat for ada Model claude-sonnet-4-6/);
});

/** The device flow, and what `/login` would store after it. */
async function logIn(issuer: IdentityServer, baseUrl: string) {
  const { clientId, scopes } = issuer.settings;
  const post = async (path: string, fields: Record<string, string>) => {
    const body = new URLSearchParams({ client_id: clientId, ...fields });
    return (await fetch(issuer.url + path, { method: "POST", body })).json();
  };
  const { device_code, verification_uri_complete } = await post("/device/auth", { scope: scopes.join(" ") });
  await issuer.visit(verification_uri_complete);
  const tokens = await post("/token", { grant_type: "urn:ietf:params:oauth:grant-type:device_code", device_code });
  return {
    ...{ type: "oauth", access: tokens.access_token, refresh: tokens.refresh_token, expires: Date.now() + 3_000_000 },
    ...{ issuer: issuer.url, baseUrl, clientId },
    ...{ tokenEndpoint: `${issuer.url}/token`, revocationEndpoint: `${issuer.url}/token/revocation` },
  };
}
