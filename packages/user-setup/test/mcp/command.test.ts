import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCommand } from "../../src/mcp/command.ts";
import { McpSession } from "../../src/mcp/session.ts";

function open(settings: object = {}) {
  const home = mkdtempSync(join(tmpdir(), "mcp-command-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  writeFileSync(join(home, ".claude.json"), JSON.stringify({ mcpServers: { own: { command: "run" } } }));
  writeFileSync(join(home, ".mcp.json"), JSON.stringify({ mcpServers: { shared: { command: "run" } } }));
  const pi = { getAllTools: () => [{ name: "read" }], getCommands: () => [] };
  const ctx = { cwd: home, hasUI: false };
  const options = {
    home,
    agentDir: home,
    env: {},
    signal: new AbortController().signal,
    load: vi.fn(),
    notify: vi.fn(),
    settings: () => settings,
  };
  const session = new McpSession(pi, ctx, options);
  return { session, load: options.load, run: (args: string) => runCommand(session, args, ctx) };
}

test("no server starts while the config is unreadable, since it may leave them out", async () => {
  const { session, load, run } = open({ blocked: "claude.json is broken" });
  await session.select(true);
  expect((await run("")).text).toBe("MCP servers are left out by a mistake in the config.");
  expect(load).not.toHaveBeenCalled();
});

test("a failed import of the client is tried again at the next prompt", async () => {
  const { session, load } = open();
  load.mockRejectedValue(Object.assign(new Error("Too many open files"), { code: "EMFILE" }));
  await session.select(true);
  await session.select(true);
  expect(load).toHaveBeenCalledTimes(2);
});

test("a script can tell whether the command did what was asked", async () => {
  const { run } = open();
  const code = /approve (\w+)/.exec((await run("")).text)?.[1];
  const failures = [];
  for (const args of ["", "list", "restart none", "approve", "approve 0", `approve ${code}`, "", "revoke"]) {
    failures.push((await run(args)).failed);
  }
  expect(failures).toEqual([true, true, true, true, true, false, false, false]);
});
