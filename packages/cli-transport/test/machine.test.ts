import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { reply, text } from "@pi-claude/model-server";
import { CLAUDE_PATH, SECOND_ACCOUNT } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { claudeFolder, findClaude } from "../src/process.ts";
import { rig, user } from "./helpers.ts";

test("a claude that is installed but not on PATH is found, and one on PATH comes first", async () => {
  const { server, box, connect } = await rig();
  const installed = join(box.home, ".local/bin/claude");
  mkdirSync(join(installed, ".."), { recursive: true });
  symlinkSync(CLAUDE_PATH, installed);
  const PATH = box.tmp;
  server.reply(reply(text("Yes.")));
  const answer = await connect({ command: undefined }, { PATH }).ask([user("Hi")]);
  expect([answer.stopReason, server.requests.length]).toEqual(["stop", 1]);
  expect(findClaude("claude", box.env)).toBe(join(box.env.PATH.split(":")[0], "claude"));
  // Another name may be a wrapper that chooses who pays.
  expect(findClaude("claude-work", { ...box.env, PATH })).toBeUndefined();
});

test("requests and inspections go on in a deleted working folder, on the same account", { tags: "slow" }, async () => {
  const { server, box, connect, warmth } = await rig();
  const cwd = join(box.cwd, "trees/one");
  mkdirSync(cwd, { recursive: true });
  box.plan.signIn({ account: SECOND_ACCOUNT, configDir: join(box.cwd, "account") });
  const { ask, transport } = connect({}, { CLAUDE_CONFIG_DIR: "../../account" }, { cwd });
  rmSync(join(box.cwd, "trees"), { recursive: true });
  server.reply(reply(text("One.")), reply(text("Two.")));
  const first = await ask([user("Hi")], { sessionId: "s" });
  const second = await ask([user("Hi"), first, user("More")], { sessionId: "s" });
  expect([first.stopReason, second.stopReason, warmth()]).toEqual(["stop", "stop", [false, true]]);
  expect(server.requests.map(box.plan.accountOf)).toEqual([SECOND_ACCOUNT, SECOND_ACCOUNT]);
  expect((await transport.inspect()).account.email).toBe(SECOND_ACCOUNT.email);
});

test("a config folder with a separate accent is where the CLI takes it to be", async () => {
  const { box, connect } = await rig({ plan: false });
  const configDir = join(box.home, "cafe\u0301");
  mkdirSync(configDir);
  await connect({ configDir }).transport.inspect();
  const { path, stateFile } = claudeFolder({ configDir, env: {}, cwd: box.cwd, home: box.home });
  expect([path, stateFile]).toEqual([join(box.home, "caf\u00e9"), join(configDir, ".claude.json")]);
  expect([readdirSync(path), readdirSync(configDir)]).toEqual([
    expect.arrayContaining(["sessions"]),
    expect.arrayContaining([".claude.json"]),
  ]);
});
