// `--require-mcp`. It is a flag and not a variable, so that no subagent inherits it.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { printable } from "../files/text.ts";
import { plainName } from "./config/plugin-servers.ts";
import { inPisSpelling } from "./guard/match-rules.ts";
import { toolsBehind, waitForServers } from "./guard/pi-tools.ts";
import { type Overview, stateOf, whyNone } from "./report.ts";
import type { McpSession } from "./session.ts";

const FLAG = "require-mcp";

/** Only if it is given, since pi refuses to start when two extensions have the same flag. */
export function registerRequireFlag(pi: ExtensionAPI, argv: string[]): void {
  if (!argv.some((word) => word.split("=")[0] === `--${FLAG}`)) return;
  pi.registerFlag(FLAG, {
    type: "string",
    description: "Send no prompt unless these MCP servers of Claude Code's run (names, separated by commas)",
  });
}

/** An empty name stays and fails, since it is usually a variable that was not set. */
export function requiredNames(pi: ExtensionAPI): string[] {
  if (typeof pi.getFlag(FLAG) !== "string") return [];
  // Of a flag that is repeated, pi keeps only the last value.
  const values = process.argv.flatMap((word, at, argv) => {
    if (argv[at - 1] === `--${FLAG}`) return word;
    return word.startsWith(`--${FLAG}=`) ? word.slice(word.indexOf("=") + 1) : [];
  });
  return values.flatMap((value) => value.split(",")).map((name) => name.trim());
}

/** Waits for the required servers, as long as a start may take. Then says which of them do not run, and why. */
export async function lackOfRequired(
  pi: ExtensionAPI,
  session: McpSession,
  signal: AbortSignal,
): Promise<string | undefined> {
  const names = requiredNames(pi);
  if (names.length === 0) return undefined;
  const overview = await session.started(names);
  const lines: string[] = [];
  for (const name of names) {
    const why = signal.aborted ? undefined : await whyLacking(pi, name, session, overview, signal);
    if (why) lines.push(`--${FLAG}: the server "${printable(name)}" does not run. ${why}`);
  }
  return lines.join("\n") || undefined;
}

async function whyLacking(
  pi: ExtensionAPI,
  name: string,
  { selected }: McpSession,
  overview: Overview,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (overview.off) return whyNone(overview);
  if (!selected) return "No Claude model is selected.";
  const entry = overview.entries.find((each) => each.name === name);
  const file = overview.projects.find(({ servers }) => Object.hasOwn(servers, name));
  // A server of the same name from another place would stand in for the project's.
  if (file && file.approval !== "approved" && (!entry || entry.scope === "user"))
    return `${file.name} is not approved as it is now. Review it with /claude mcp.`;
  if (!entry) return file ? "Claude Code's settings turn it off." : "None of that name is configured. See /claude mcp.";

  const twin = overview.twins.find((each) => each.name === name && !each.blocked);
  const nameInPi = overview.handedOver?.has(name) ? plainName(name) : twin?.nameInPi;
  if (nameInPi) {
    await waitForServers(pi, signal, (prefix) => inPisSpelling(prefix) === inPisSpelling(`mcp__${nameInPi}__`));
    const isIts = (tool: { name: string }): boolean =>
      toolsBehind(pi, tool.name, [{ name, nameInPi }], false).length > 0;
    return signal.aborted || pi.getAllTools().some(isIts) ? undefined : "pi's MCP client has no tool of it. See /mcp.";
  }
  const server = overview.servers?.get(name);
  if (server?.state.type === "ready") return undefined;
  const { detail, remedy } = stateOf(entry, server, overview);
  return remedy ? `${detail} ${remedy}` : detail;
}
