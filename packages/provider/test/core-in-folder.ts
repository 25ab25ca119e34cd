import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { createTrace, Notices } from "../src/session/notices.ts";
import { Session } from "../src/session/session.ts";
import { Settings } from "../src/session/settings.ts";

/** A session under a stand-in for pi, with its own agent folder and account folder. `seen` is what the user would see. */
export function coreInFolder({ cli, ...config } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "agent-"));
  // With a path, nothing looks for a `claude` on this machine.
  const own = { configDir: folder, command: join(folder, "no-claude") };
  writeFileSync(join(folder, "claude.json"), JSON.stringify({ ...config, cli: { ...own, ...cli } }));
  vi.stubEnv("PI_CODING_AGENT_DIR", folder);
  for (const name of Object.keys(process.env))
    if (/^(?:PI_CLAUDE|CLAUDE|ANTHROPIC)_/.test(name)) vi.stubEnv(name, undefined);

  const handlers = [];
  const pi = { on: (name, handler) => handlers.push([name, handler]), registerProvider: vi.fn() };
  const seen = { notices: [], footer: undefined };
  const ui = {
    notify: (text) => seen.notices.push(text),
    setStatus: (_key, text) => Object.assign(seen, { footer: text }),
    setWorkingMessage() {},
  };
  const model = { provider: "claude", id: "claude-sonnet-4-6" };
  const ctx = { cwd: folder, mode: "rpc", hasUI: true, ui, model, sessionManager: { getSessionId: () => "id" } };
  const emit = (event) => Promise.all(handlers.map(([name, handler]) => name === event && handler({}, ctx)));
  onTestFinished(async () => {
    await emit("session_shutdown");
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });

  const session = new Session(pi);
  const notices = new Notices(session);
  const core = {
    pi,
    session,
    notices,
    settings: new Settings(session, notices),
    trace: createTrace(() => undefined, notices),
  };
  return { core, ctx, seen, emit };
}
