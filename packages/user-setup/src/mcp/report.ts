import { printable } from "../files/text.ts";
import type { Env } from "../setup.ts";
import type { Server } from "./client/server.ts";
import type { Found } from "./config/find-servers.ts";
import type { ProjectFile } from "./config/project-files.ts";
import type { Exposure, McpCheck, Problem, ServerEntry } from "./types.ts";

export interface Overview extends Found {
  /** The setting or flag that leaves all servers out. */
  off?: string;
  /** That is a mistake, and nobody's choice. */
  isMistake?: boolean;
  servers?: Map<string, Server>;
  /** The servers that pi's own client runs. */
  handedOver?: { has(name: string): boolean };
  /** How many of a server's tools Claude Code's rules hide. */
  hidden?(name: string): number;
  exposure?: Exposure;
  env: Env;
}

/** Holds nothing private, apart from `server`. */
interface Row extends Partial<Problem> {
  name: string;
  health: "ok" | "starting" | "trouble";
  detail: string;
  server?: Server;
}

const MAX_NAME_LENGTH = 60;

export function rowsOf(overview: Overview): Row[] {
  const { entries, projects, brokenFiles, faultyLists, servers } = overview;
  return [
    ...entries.map((entry): Row => {
      const server = servers?.get(entry.name);
      const name = `${printable(entry.name.slice(0, MAX_NAME_LENGTH))} (${entry.scope})`;
      const state = stateOf(entry, server, overview);
      const hidden = entry.plan.type === "skip" && entry.plan.blocked ? 0 : overview.hidden?.(entry.name);
      return {
        name,
        server,
        ...state,
        detail: state.detail + (hidden ? ` Deny rules hide ${toolCount(hidden)}.` : ""),
      };
    }),
    ...[...brokenFiles, ...faultyLists].map((file): Row => ({ ...file, health: "trouble" })),
    ...projects.map(approvalOf),
  ];
}

export function checksOf(overview: Overview): McpCheck[] {
  const rows = rowsOf(overview);
  if (rows.length === 0) return [{ ok: true, detail: whyNone(overview) }];
  return rows.map(({ name, health, detail, remedy }) => ({
    ok: health === "ok",
    detail: `${name}: ${detail}`,
    remedy,
  }));
}

export function whyNone({ off }: Overview): string {
  return off ? `MCP servers are left out by ${off}.` : "No MCP servers are configured for Claude Code here.";
}

export function stateOf(
  { name, plan }: ServerEntry,
  server: Server | undefined,
  overview: Overview,
): Omit<Row, "name"> {
  if (plan.type === "skip") return { health: "ok", detail: plan.reason };
  if (plan.type === "invalid") return { health: "trouble", ...plan.problem };
  const { handedOver, exposure = "direct" } = overview;
  const remarks = listed("Not set", plan.launch.unset) + listed("Ignored", plan.launch.ignored);
  if (handedOver?.has(name)) return { health: "ok", detail: `Handed to pi's MCP client; see /mcp.${remarks}` };
  if (!server) return { health: "ok", detail: `Starts when a Claude model is selected.${remarks}` };
  const { state, tools } = server;
  if (state.type === "failed") {
    const again = tools.length > 0 ? " The next call starts it again." : "";
    return { health: "trouble", ...state.problem, detail: state.problem.detail + remarks + again };
  }
  if (state.type === "starting") {
    return { health: "starting", detail: "Still starting.", remedy: "Its tools are added when it is ready." };
  }
  const direct = exposure === "direct" ? "" : " pi's MCP client cannot take it, so mcp.exposure does not apply.";
  return {
    health: "ok",
    detail: `Connected over ${plan.launch.endpoint.type}, ${toolCount(tools.length)}.${direct}${remarks}`,
  };
}

function toolCount(count: number): string {
  return `${count} tool${count === 1 ? "" : "s"}`;
}

/** A field's name that is more than a word may be a misplaced secret. */
function listed(label: string, names: string[]): string {
  const words = new Set(names.map((name) => (/^[\w$]{1,40}$/.test(name) ? name : "other fields")));
  return words.size > 0 ? ` ${label}: ${[...words].join(", ")}.` : "";
}

function approvalOf({ name, approval }: ProjectFile): Row {
  if (approval === "approved") return { name, health: "ok", detail: "Approved." };
  const why = approval === "changed" ? "Changed since you approved it" : "Not approved";
  const detail = `${why}, so its servers are off.`;
  return { name, health: "trouble", detail, remedy: "Review it with /claude mcp.", pointsToCommand: true };
}

/** Tells of each server's trouble once, and again only after the server has been well. */
export function troubleTeller(notify: (text: string) => void): (rows: Row[], waited: boolean) => void {
  const told = new Set<string>();
  return (rows, waited) => {
    // A file that has been repaired has no row.
    for (const name of told) if (!rows.some((row) => row.name === name)) told.delete(name);
    for (const { name, health, detail, remedy } of rows) {
      if (health === "ok") told.delete(name);
      // A start is slow only once a prompt has waited for it.
      if (health === "ok" || (health === "starting" && !waited) || told.has(name)) continue;
      told.add(name);
      notify(`MCP ${name}: ${detail} ${remedy}`);
    }
  };
}
