import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { PlanWatch } from "../../src/plan/plan-watch.ts";

/** A watch with an agent folder and an account folder of its own. `seen` is what the user would see. */
export function watchInFolder(cli = {}) {
  const agentDir = mkdtempSync(join(tmpdir(), "agent-"));
  const timers = [];
  onTestFinished(() => {
    for (const timer of timers) clearTimeout(timer);
    rmSync(agentDir, { recursive: true });
  });
  const seen = { notices: [], footer: undefined };
  const ui = { setStatus: (_key, text) => Object.assign(seen, { footer: text }), setWorkingMessage() {} };
  function later(task, ms) {
    const timer = setTimeout(task, ms);
    timers.push(timer);
    return () => clearTimeout(timer);
  }
  const needs = {
    session: { ctx: { ui }, selected: true, later },
    settings: { transport: "cli", config: { cli: { configDir: agentDir, ...cli } }, places: { agentDir, env: {} } },
    notices: { notify: (text) => seen.notices.push(text) },
  };
  return { seen, needs, plan: new PlanWatch(needs) };
}
