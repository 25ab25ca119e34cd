import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Notices } from "../../src/session/notices.ts";
import { Session } from "../../src/session/session.ts";
import { Settings } from "../../src/session/settings.ts";

const host = vi.hoisted(() => ({ folder: "" }));
vi.mock("../../src/host/on-dispose.ts", () => ({ onDispose() {} }));
vi.mock("../../src/host/host.ts", () => ({ agentDir: () => host.folder }));

test("in the TUI, a mistake in the config is told after pi has drawn the conversation", () => {
  host.folder = mkdtempSync(join(tmpdir(), "agent-"));
  writeFileSync(join(host.folder, "claude.json"), '{ "cli": { "toools": "pi" } }');
  const { isTTY } = process.stdout;
  process.stdout.isTTY = true;
  vi.useFakeTimers();
  onTestFinished(() => {
    vi.useRealTimers();
    process.stdout.isTTY = isTTY;
    rmSync(host.folder, { recursive: true });
  });
  const [on, notify] = [vi.fn(), vi.fn()];
  const session = new Session({ on });
  new Settings(session, new Notices(session));
  const ctx = { cwd: host.folder, hasUI: true, ui: { notify }, sessionManager: { getSessionId: () => "id" } };
  for (const [name, handler] of on.mock.calls) if (name === "session_start") handler({}, ctx);
  expect(notify).not.toHaveBeenCalled();
  vi.runAllTimers();
  expect(notify.mock.calls).toEqual([[expect.stringContaining('Did you mean "cli.tools"?'), "warning"]]);
});
