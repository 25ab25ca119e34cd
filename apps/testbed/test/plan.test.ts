import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { reply, startModelServer, text } from "@pi-claude/model-server";
import { expect, onTestFinished, test } from "vitest";
import { ACCOUNT, CLAUDE_PATH, createSandbox, SECOND_ACCOUNT, until } from "../src/index.ts";

async function onPlan(options) {
  const server = await startModelServer({ script: () => reply(text("Hello.")) });
  const box = await createSandbox({ server, plan: true, ...options });
  onTestFinished(() => box.close().then(server.close));
  function ask(env) {
    const child = box.spawn(CLAUDE_PATH, ["-p", "--model", "claude-haiku-4-5", "--tools", ""], { env });
    child.stdin.end("Say hello");
    return readAll(child.stdout);
  }
  return { server, box, plan: box.plan, ask };
}

test("with no base URL, the CLI's model request and its other requests end at the proxy", async () => {
  const { server, box, plan, ask } = await onPlan();
  expect(Object.keys(box.env).filter((name) => /^(ANTHROPIC|CLAUDE)_/.test(name))).toEqual([]);
  expect(await ask()).toBe("Hello.\n");
  expect(server.requests.map(plan.accountOf)).toEqual([ACCOUNT]);
  expect(plan.tunnels).toContain("api.anthropic.com:443");
  expect(plan.requests.map(({ host }) => host)).toContain("api.anthropic.com");
  expect(plan.issuer.renewals).toBe(0);
});

test("a due login is renewed before the model is asked, and its old refresh token is spent", async () => {
  const { server, plan, ask } = await onPlan({ plan: { due: true } });
  const old = plan.storedLogin();
  const release = plan.issuer.hold();
  const answer = ask();
  await until(() => plan.issuer.renewals === 1, "the renewal");
  expect(server.requests).toEqual([]);
  release();
  expect(await answer).toBe("Hello.\n");
  expect(plan.storedLogin().refreshToken).toBe(plan.issuer.newest.refreshToken);
  expect(await plan.issuer.renew(old.refreshToken)).toMatchObject({ status: 400 });
  expect(plan.issuer).toMatchObject({ renewals: 1, refusals: 1 });
});

test("each config folder has its own login, or none", { tags: "slow" }, async () => {
  const { server, box, plan, ask } = await onPlan();
  const configDir = join(box.home, "work");
  plan.signIn({ account: SECOND_ACCOUNT, configDir });
  plan.signOut();
  expect(await ask({ CLAUDE_CONFIG_DIR: configDir })).toBe("Hello.\n");
  expect(await ask()).toContain("Not logged in");
  expect(server.requests.map(plan.accountOf)).toEqual([SECOND_ACCOUNT]);
});

test.for([
  { HTTPS_PROXY: undefined },
  { HTTPS_PROXY: "http://127.0.0.1:1" },
  { https_proxy: "" },
  { NO_PROXY: "*" },
  { no_proxy: "*" },
  { ANTHROPIC_BASE_URL: "https://models.invalid" },
  { PI_CLAUDE_TRANSPORT: "oauth" },
])("a way round the proxy is refused before anything starts: %o", async (env) => {
  await expect(onPlan({ env })).rejects.toThrow("loopback");
  const { box } = await onPlan();
  expect(() => box.spawn("true", [], { env })).toThrow("loopback");
});
