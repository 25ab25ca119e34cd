import { accountFolder } from "./account-folder.ts";
import type { Needs } from "./parts.ts";
import type { Report } from "./report.ts";

/** Continues a Claude Code session in pi. After that there is no report, since this session has been replaced. */
export async function importSession(
  needs: Needs<"pi" | "session" | "settings" | "load" | "ctx">,
  id: string,
): Promise<Report | undefined> {
  const { pi, session, settings, load, ctx } = needs;
  const sessions = await load(() => import("@pi-claude/user-setup/sessions"));
  const options = { configDir: accountFolder(settings).path, tools: pi.getAllTools(), signal: session.signal };
  const outcome = await sessions.importSession(id, ctx, options);
  return outcome.type === "imported" ? undefined : { lines: [outcome.text], failed: outcome.failed };
}
