import { stripVTControlCharacters } from "node:util";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { redact } from "@pi-claude/pi-stream";
import { codeOf, done, refused } from "../approvals.ts";
import { isFields } from "../files/json.ts";
import { printable } from "../files/text.ts";
import type { Env } from "../setup.ts";
import type { Server } from "./client/server.ts";
import { variablesIn } from "./config/parse-entry.ts";
import type { ProjectFile } from "./config/project-files.ts";
import { type Overview, rowsOf, whyNone } from "./report.ts";
import type { McpSession } from "./session.ts";
import type { McpReport } from "./types.ts";

const USAGE = "Usage: /claude mcp [approve [code] | revoke | restart [server]]";

/** Carries out `/claude mcp <args>`, and returns what happened and how things then stand. */
export async function runCommand(session: McpSession, args: string, ctx: ExtensionContext): Promise<McpReport> {
  const [word = "", ...rest] = args.trim().split(/\s+/);
  const [action, argument] = [word.toLowerCase(), rest.join(" ")];
  const isKnown = ["", "approve", "restart"].includes(action) || (action === "revoke" && !argument);
  if (!isKnown) return refused(USAGE);
  const overview = await session.inspect();
  if (action === "") {
    const failed = overview.isMistake === true || rowsOf(overview).some(({ health }) => health !== "ok");
    return { text: describeOverview(overview), failed };
  }
  if (overview.off) return refused(describeOverview(overview));

  let outcome: McpReport;
  if (action === "restart") outcome = await restart(session, argument);
  else if (overview.projects.length === 0) outcome = refused("This project has no .mcp.json with servers in it.");
  else if (action === "revoke") outcome = session.approvals.revoke(overview.projects);
  else {
    const question = (project: ProjectFile): [string, string] => [
      "Approve these MCP servers?",
      describeProject(project),
    ];
    outcome = await session.approvals.approve(overview.projects, argument, ctx, question);
  }
  return { ...outcome, text: `${outcome.text}\n\n${describeOverview(await session.inspect())}` };
}

async function restart(session: McpSession, name: string): Promise<McpReport> {
  const names = session.names();
  if (name && !names.includes(name)) return refused(`No server named "${printable(name)}" has been started.`);
  if (names.length === 0) return refused("No server has been started.");
  await session.restart(name);
  const { servers } = await session.inspect();
  const failed = (name ? [name] : names).filter((each) => servers?.get(each)?.state.type === "failed");
  return failed.length > 0
    ? refused(`Did not start: ${failed.join(", ")}.`)
    : done(`Restarted ${name || "all servers"}.`);
}

const OUTPUT_LINES = 6;
const MIN_SECRET_LENGTH = 6;
/** Any other argument may be a key. */
const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|jar)$/;
const MARKS = { ok: " ", starting: "~", trouble: "!" };

/** The text of `/claude mcp`. */
function describeOverview(overview: Overview): string {
  const { projects, env } = overview;
  const rows = rowsOf(overview);
  if (rows.length === 0) return whyNone(overview);
  const lines = rows.flatMap(({ name, health, detail, remedy, pointsToCommand, server }) => {
    const output = server?.state.type === "failed" ? lastOutput(server, env) : [];
    const advice = remedy && !pointsToCommand ? [remedy] : [];
    return [`${MARKS[health]} ${name}: ${detail}`, ...[...output, ...advice].map((line) => `    ${line}`)];
  });
  for (const project of projects.filter(({ approval }) => approval !== "approved")) {
    lines.push("", describeProject(project), "", `To allow exactly this: /claude mcp approve ${codeOf(project)}`);
  }
  return ["MCP servers", ...lines].join("\n");
}

/** Every field of every server, whole and quoted, so that nothing can hide or pass for our own words. */
function describeProject({ path, servers }: ProjectFile): string {
  const quote = (value: unknown): string => printable(JSON.stringify(value));
  const lines = Object.entries(servers).flatMap(([name, entry]) => [
    `  ${quote(name)}`,
    ...Object.entries(isFields(entry) ? entry : { entry }).map(
      ([key, value]) => `    ${/^\w+$/.test(key) ? key : quote(key)}: ${quote(value)}`,
    ),
  ]);
  const variables = variablesIn(servers);
  const reads = variables.length > 0 ? [`They are given your ${variables.join(", ")}.`] : [];
  return [printable(path), "asks to run or contact these, with all of your rights:", ...lines, ...reads].join("\n");
}

function lastOutput({ output, launch: { endpoint, addedEnv } }: Server, env: Env): string[] {
  if (endpoint.type !== "stdio") return [];
  const values = [
    ...Object.values(endpoint.env),
    ...endpoint.args.map((word) => word.slice(word.indexOf("=") + 1)).filter((word) => !SCRIPT.test(word)),
  ].filter((secret) => secret.length >= MIN_SECRET_LENGTH);
  return redact(stripVTControlCharacters(output), { env: { ...env, ...addedEnv }, values, mark: "[hidden]" })
    .split(/\r?\n/)
    .filter((line) => line.trim() && !/^\s+at /.test(line))
    .slice(-OUTPUT_LINES)
    .map((line) => `| ${printable(line.slice(0, 200))}`);
}
