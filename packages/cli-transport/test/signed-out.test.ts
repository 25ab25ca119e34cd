import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { ACCOUNT, CLAUDE_PATH, changedCli, SECOND_ACCOUNT } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { modelOf, rig, user } from "./helpers.ts";

test("the command in a remedy runs the same program on the same account", { tags: "slow" }, async () => {
  const { box, connect } = await rig();
  const configDir = join(box.home, "Ada's $(work) seat");
  mkdirSync(join(box.home, ".local/bin"), { recursive: true });
  symlinkSync(CLAUDE_PATH, join(box.home, ".local/bin/claude"));
  const env = { PATH: box.tmp };
  const { ask, transport } = connect({ command: undefined, configDir }, env);
  const { errorMessage } = await ask([user("Hi")]);
  const [, command] = /Run "(.*) auth login" in a terminal/.exec(errorMessage);
  await expect(transport.search(modelOf(), { query: "tides" })).rejects.toThrow(`"${command} auth login"`);

  box.plan.signIn({ account: SECOND_ACCOUNT, configDir });
  const status = box.spawn("/bin/sh", ["-c", `${command} auth status`], { env });
  expect(await readAll(status.stdout)).toContain(SECOND_ACCOUNT.email);
});

test("a CLI that reads no stored login is named, and a new login is not the remedy", { tags: "slow" }, async () => {
  const { server, box, connect } = await rig();
  const command = changedCli(box, { addFlags: ["--bare"], version: "2.2.0" });
  const stored = await connect({ command }).ask([user("Hi")]);
  const given = await connect({ command }, { CLAUDE_CODE_OAUTH_TOKEN: "made-up-token" }).ask([user("Hi")]);
  expect(stored.errorMessage).toMatch(/Claude Code 2\.2\.0 knows your account.*"claude install 2\.1\.\d+"/);
  expect(given.errorMessage).toMatch(/Claude Code 2\.2\.0 does not use CLAUDE_CODE_OAUTH_TOKEN.*"claude install/);
  expect(stored.errorMessage + given.errorMessage).not.toContain("auth login");
  expect([stored.errorCode, server.requests]).toEqual(["signed_out", []]);
});

test("a login that the service has ended gets a new login as its remedy", async () => {
  const { box, ask } = await rig({ plan: { due: true } });
  box.plan.handlers["/v1/oauth/token"] = () => ({ status: 400, json: { error: "invalid_grant" } });
  expect((await ask([user("Hi")])).errorMessage).toMatch(/could not be refreshed\)\. Run "claude auth login"/);
});

test("the default folder in configDir is the user's own account, with its own state file", async () => {
  const { server, box, connect } = await rig();
  const other = { CLAUDE_CONFIG_DIR: join(box.home, "other") };
  const { transport } = connect({ configDir: join(box.home, ".claude") }, other);
  expect([(await transport.inspect()).account.email, server.requests]).toEqual([ACCOUNT.email, []]);
});

test("a claude that is nowhere is reported with the installers' usual places", { tags: "slow" }, async () => {
  const { box, connect } = await rig();
  const { errorMessage } = await connect({ command: undefined }, { PATH: box.tmp }).ask([user("Hi")]);
  expect(errorMessage).toMatch(/not on pi's PATH, nor in ~\/\.local\/bin.*\/opt\/homebrew\/bin.*cli\.command/);
});
