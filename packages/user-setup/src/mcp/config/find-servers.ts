import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { claudeFolder } from "@pi-claude/cli-transport/process";
import { fieldsIn, fieldsOf, type JsonFile, readSettings, readState } from "../../files/json.ts";
import { findRepository } from "../../files/repository.ts";
import type { McpOptions, Problem, ServerEntry } from "../types.ts";
import { Approvals } from "./approvals.ts";
import { envIn, parseEntry } from "./parse-entry.ts";
import { type ProjectFile, readProjectFiles } from "./project-files.ts";

export interface Found {
  /** By name, with one entry for each. */
  entries: ServerEntry[];
  /** Nearest first. */
  projects: ProjectFile[];
  brokenFiles: (Problem & { name: string })[];
}

/** The servers that Claude Code has for a folder. `isPis` picks out those that pi runs by itself. */
export async function findServers(
  cwd: string,
  options: Pick<McpOptions, "home" | "env" | "agentDir" | "settings">,
  isPis: (name: string, entry: unknown) => boolean,
): Promise<Found> {
  const user = claudeFolder({ ...options, cwd, configDir: options.settings().configDir });
  const state = await readState(user.stateFile);
  const settingsFile = readSettings(join(user.path, "settings.json"));
  const settings = fieldsIn(settingsFile);
  const local = fieldsOf(fieldsOf(fieldsIn(state).projects)[findRepository(cwd).key]);
  const files = readProjectFiles(realpathSync(cwd), new Approvals(options.agentDir));
  const projects = files.flatMap(({ project }) => project ?? []);
  const added = envIn([fieldsIn(state), settings]);
  const disabled = [local.disabledMcpServers].flat();
  const rejected = [local, settings].flatMap((fields) => fields.disabledMcpjsonServers);

  const entries = new Map<string, ServerEntry>();
  function add(scope: ServerEntry["scope"], name: string, entry: unknown, project?: ProjectFile): void {
    let plan: ServerEntry["plan"];
    if (disabled.includes(name)) plan = { type: "skip", reason: "Disabled in Claude Code." };
    else if (isPis(name, entry)) plan = { type: "skip", reason: "Left to pi, which has it too (/mcp)." };
    else plan = parseEntry(entry, { ...options.env, ...added }, project ? dirname(project.path) : cwd, added);
    entries.set(name, { name, scope, plan });
  }

  // A later entry wins. A project's server that may not run hides no other.
  for (const [name, entry] of Object.entries(fieldsOf(fieldsIn(state).mcpServers))) add("user", name, entry);
  for (const project of projects.filter(({ approval }) => approval === "approved").reverse()) {
    for (const [name, entry] of Object.entries(project.servers)) {
      if (![...rejected, ...project.rejected].includes(name)) add("project", name, entry, project);
    }
  }
  for (const [name, entry] of Object.entries(fieldsOf(local.mcpServers))) add("local", name, entry);

  // Nothing is asked about a file whose servers pi runs anyway.
  const matters = ({ approval, servers }: ProjectFile): boolean =>
    approval === "approved" || !Object.entries(servers).every(([name, entry]) => isPis(name, entry));
  const serverFiles = [{ name: ".claude.json", file: state }, ...files];
  return {
    entries: [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    projects: projects.filter(matters),
    brokenFiles: [
      ...serverFiles.flatMap(({ name, file }) => problemsOf(name, file, "servers are")),
      ...(entries.size > 0 ? problemsOf("settings.json", settingsFile, '"env" is') : []),
    ],
  };
}

function problemsOf(name: string, file: JsonFile, lost: string): Found["brokenFiles"] {
  if (file.type !== "broken") return [];
  const detail = `${file.line ? `Line ${file.line}: ` : ""}${file.problem}`;
  return [{ name, detail, remedy: `Its ${lost} left out until you repair it and run /claude mcp.` }];
}
