import type { ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import { byHand } from "@pi-claude/cli-transport/process";
import { givenProjectName } from "@pi-claude/user-setup/files";
import { exportSession, type ImportOptions, importSession } from "@pi-claude/user-setup/sessions";
import { searchList } from "../host/search-list.ts";
import { modeOf } from "../host/terminal.ts";
import { wholeBranch } from "../host/whole-branch.ts";
import type { Parts } from "../request/answer.ts";
import { type Report, refusal } from "./report.ts";

/** Continues a Claude Code session in pi. After that there is no report, since this session has been replaced. */
export async function continueSession(
  parts: Parts,
  ctx: ExtensionCommandContext,
  query: string,
): Promise<Report | undefined> {
  const pick: ImportOptions["pick"] = modeOf(ctx) === "tui" ? (...list) => searchList(ctx, ...list) : undefined;
  const outcome = await importSession(query, ctx, { ...optionsOf(parts), signal: parts.session.signal, pick });
  return outcome.type === "imported" ? undefined : { lines: [outcome.text], failed: outcome.failed };
}

/** Writes the current branch as a new session of Claude Code's. */
export async function handBack(parts: Parts, ctx: ExtensionCommandContext): Promise<Report> {
  if (!ctx.isIdle()) return refusal("pi is still working. Let it finish or stop it, then export.");
  const options = { ...optionsOf(parts), cwd: ctx.cwd, title: ctx.sessionManager.getSessionName() };
  const outcome = await exportSession(wholeBranch(ctx.sessionManager), options);
  if (outcome.type === "not_exported") return refusal(outcome.text);
  // The command gets a line of its own, without quotes, and in a string it is not wrapped. So it can be copied.
  const how = byHand(`--resume ${outcome.id}`, parts.settings.cliPlace).replace(/^"(.*)" (.*)$/s, "$2:\n$1");
  return { lines: `Exported. To go on in Claude Code, run this from this folder ${how}` };
}

function optionsOf({ pi, settings, mcp }: Parts): ImportOptions {
  const folder = settings.claudeFolder;
  return {
    configDir: folder.path,
    projectName: givenProjectName(folder, settings.places.env),
    tools: pi.getAllTools(),
    mcpName: (tool) => mcp.claudeName(tool),
  };
}
