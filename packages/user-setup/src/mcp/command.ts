import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { printable } from "../files/printable.ts";
import type { ProjectFile } from "./config/project-files.ts";
import { codeOf, describeOverview, describeProject } from "./describe.ts";
import { rowsOf } from "./report.ts";
import type { McpSession } from "./session.ts";
import type { McpReport } from "./types.ts";

const USAGE = "Usage: /claude mcp [approve [code] | revoke | restart [server]]";

const done = (text: string): McpReport => ({ text, failed: false });
const refused = (text: string): McpReport => ({ text, failed: true });

/** Carries out `/claude mcp <args>`, and returns what happened and how things then stand. */
export async function runCommand(session: McpSession, args: string, ctx: ExtensionContext): Promise<McpReport> {
  const [word = "", ...rest] = args.trim().split(/\s+/);
  const [action, argument] = [word.toLowerCase(), rest.join(" ")];
  const isKnown = ["", "approve", "restart"].includes(action) || (action === "revoke" && !argument);
  if (!isKnown) return refused(USAGE);
  const overview = await session.inspect();
  if (action === "") {
    return { text: describeOverview(overview), failed: rowsOf(overview).some(({ health }) => health !== "ok") };
  }
  if (overview.off) return refused(describeOverview(overview));

  let outcome: McpReport;
  if (action === "restart") outcome = await restart(session, argument);
  else if (overview.projects.length === 0) outcome = refused("This project has no .mcp.json with servers in it.");
  else {
    outcome = await decide(session, overview.projects, action === "approve" ? argument : undefined, ctx).catch(
      ({ code }: NodeJS.ErrnoException) => refused(`Your choice was not saved (${code}). Check pi's agent folder.`),
    );
  }
  return { ...outcome, text: `${outcome.text}\n\n${describeOverview(await session.inspect())}` };
}

async function restart(session: McpSession, name: string): Promise<McpReport> {
  const names = session.names();
  if (name && !names.includes(name)) return refused(`No server named "${printable(name)}" has been started.`);
  if (names.length === 0) return refused("No server has been started.");
  await session.restart(name);
  return done(`Restarted ${name || "all servers"}.`);
}

/** `code` is empty to ask the user, and absent to revoke. */
async function decide(
  { approvals }: McpSession,
  projects: ProjectFile[],
  code: string | undefined,
  ctx: ExtensionContext,
): Promise<McpReport> {
  if (code === undefined) {
    for (const { path } of projects) approvals.delete(path);
    return done("Approval withdrawn.");
  }
  const open = projects.filter(({ approval }) => approval !== "approved");
  if (open.length === 0) return done("Already approved.");
  if (!code && !ctx.hasUI) return refused("Not approved: read what would run, then give the code below.");
  const chosen = code ? open.filter((project) => codeOf(project) === code.toLowerCase()).slice(0, 1) : open;
  if (chosen.length === 0) return refused("Not approved: that code is for other content.");
  let saved = false;
  for (const project of chosen) {
    if (!code && !(await ctx.ui.confirm("Approve these MCP servers?", describeProject(project)))) continue;
    // The digest is of what was shown. A file that changed during the question stays unapproved.
    approvals.set(project.path, project.digest);
    saved = true;
  }
  return saved ? done("Approval saved.") : refused("Not approved.");
}
