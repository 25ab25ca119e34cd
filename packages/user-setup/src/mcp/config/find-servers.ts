import { dirname, join } from "node:path";
import { claudeFolder, managedFolder, mergeEnv, sameFolder } from "@pi-claude/cli-transport/process";
import { Approvals } from "../../approvals.ts";
import { findRepository, realPathOf } from "../../files/folders.ts";
import { type Fields, fieldsIn, fieldsOf, readState } from "../../files/json.ts";
import type { Plugin } from "../../plugins/types.ts";
import { environmentOf, makeDataFolder } from "../../plugins/variables.ts";
import type { SettingsFile } from "../../settings/claude-settings.ts";
import { envIn } from "../../settings/env.ts";
import type { McpOptions, Problem, ServerEntry } from "../types.ts";
import { parseEntry, serversIn, variablesIn } from "./parse-entry.ts";
import { serversOf, withoutRepeats } from "./plugin-servers.ts";
import { type NamedFile, type ProjectFile, readProjectFiles, readServerFile } from "./project-files.ts";
import { faultyListsIn, locksOutOwnServers, ONLY_MANAGED, whyBlocked } from "./server-lists.ts";

export interface Found {
  /** By name, with one entry for each. */
  entries: ServerEntry[];
  /** Nearest first. */
  projects: ProjectFile[];
  brokenFiles: (Problem & { name: string })[];
  faultyLists: (Problem & { name: string })[];
  /** The servers that pi has too, whether or not they would run here. */
  twins: Twin[];
  /** The first file that may hold a guard and cannot be read. */
  unreadable?: Unreadable;
}

export interface Twin {
  name: string;
  nameInPi: string;
  /** Why Claude Code would not run it. */
  blocked?: string;
}

interface Unreadable {
  name: string;
  detail: string;
}

/** One server, as a file has it. */
interface Written extends Pick<ServerEntry, "name" | "scope"> {
  entry: unknown;
  project?: ProjectFile;
  plugin?: Plugin;
  lack?: string;
}

export const STATE_FILE = ".claude.json";

/** The servers that Claude Code has for a folder. `namesInPi` picks out those that pi runs by itself. */
export async function findServers(
  cwd: string,
  options: Pick<McpOptions, "home" | "env" | "agentDir" | "settings">,
  settings: readonly SettingsFile[],
  namesInPi: (name: string, entry: unknown) => string[],
  plugins: Plugin[] = [],
): Promise<Found> {
  const state = await readState(claudeFolder({ ...options, cwd, configDir: options.settings().configDir }).stateFile);
  const locals = recordsOf(findRepository(cwd).key, fieldsOf(fieldsIn(state).projects));
  const files = readProjectFiles(realPathOf(cwd), new Approvals(options.agentDir, "mcp"));
  const projects = files.flatMap(({ project }) => project ?? []);
  const managed = readServerFile(join(managedFolder(), "managed-mcp.json"));
  const isExclusive = managed.type !== "missing";
  const fieldsFrom = (...scopes: string[]): Fields[] =>
    settings.flatMap(({ scope, fields }) => (scopes.includes(scope) ? [fields] : []));
  const added = envIn([fieldsIn(state), ...fieldsFrom("user", "managed")]);

  const from = (scope: Written["scope"], servers: [string, unknown][], project?: ProjectFile): Written[] =>
    servers.map(([name, entry]) => ({ name, scope, entry, project }));
  // A later one wins.
  const written: Written[] = [
    ...plugins.flatMap((plugin) => serversOf(plugin, realPathOf(cwd))),
    ...from("user", serversIn(fieldsIn(state))),
    ...projects.toReversed().flatMap((project) => from("project", Object.entries(project.servers), project)),
    ...from("local", locals.flatMap(serversIn)),
    ...from("managed", [...fieldsFrom("managed").flatMap(providedIn), ...serversIn(fieldsIn(managed))]),
  ];

  const approved = projects.filter(({ approval }) => approval === "approved");
  const unread: Unreadable[] = [
    ...problemsOf([{ name: STATE_FILE, file: state }]),
    ...settings.flatMap(({ name, problem }) => (problem ? { name, detail: problem } : [])),
    ...problemsOf(approved.flatMap((project) => project.settings)),
  ].filter(({ name }, at, all) => all.findIndex((other) => other.name === name) === at);
  const disabled = locals.flatMap((fields) => fields.disabledMcpServers);

  /** A project's server that may not run hides no other. */
  function counts({ name, project }: Written): boolean {
    if (!project) return true;
    const all = [
      ...locals,
      ...settings.map(({ fields }) => fields),
      ...project.settings.map(({ file }) => fieldsIn(file)),
    ];
    return approved.includes(project) && !all.flatMap((fields) => fields.disabledMcpjsonServers).includes(name);
  }

  const blockedOf = (server: Written): string | undefined =>
    isExclusive && server.scope !== "managed" ? ONLY_MANAGED : whyBlocked(server, settings, options.env, added);

  function planOf(server: Written): ServerEntry["plan"] {
    const { name, entry, project, plugin, lack } = server;
    const blocked = blockedOf(server);
    if (blocked) return { type: "skip", reason: `Blocked. ${blocked}`, blocked };
    if (disabled.includes(name)) return { type: "skip", reason: "Disabled in Claude Code." };
    if (namesInPi(name, entry).length > 0) return { type: "skip", reason: "Left to pi, which has it too (/mcp)." };
    if (unread[0]) return { type: "skip", reason: `Off while ${unread[0].name} cannot be read.` };
    if (lack) return { type: "skip", reason: `Left out. It ${lack}.` };
    if (plugin) makeDataFolder(plugin, options.agentDir);
    const folder = project && dirname(project.path);
    const given = { ...added, ...(plugin && environmentOf(plugin, false)) };
    return parseEntry(entry, mergeEnv(options.env, added), cwd, given, process.platform, folder);
  }

  const byName = (servers: Written[]): Written[] => [...new Map(servers.map((each) => [each.name, each])).values()];
  const entries = byName(written.filter(counts)).map((each) => ({
    name: each.name,
    scope: each.scope,
    plan: planOf(each),
  }));
  const twins = byName([...written, ...written.filter(counts)]).flatMap((server) =>
    namesInPi(server.name, server.entry).map((nameInPi) => ({
      name: server.name,
      nameInPi,
      blocked: blockedOf(server),
    })),
  );
  // Nothing is asked about a file whose servers pi runs anyway, or that could not run.
  const mayRun = !isExclusive && !locksOutOwnServers(settings);
  const matters = ({ approval, servers }: ProjectFile): boolean =>
    approval === "approved" ||
    (mayRun && Object.entries(servers).some(([name, entry]) => namesInPi(name, entry).length === 0));
  const withRemedy = (remedy: string) => (file: Unreadable) => ({ ...file, remedy });
  return {
    entries: withoutRepeats(entries).sort((a, b) => (a.name < b.name ? -1 : 1)),
    projects: projects.filter(matters),
    brokenFiles: [
      ...unread
        .filter(({ name }) => name === STATE_FILE || entries.length + twins.length > 0)
        .map(withRemedy("Until you repair it, no server starts, and each call to a running one needs your consent.")),
      ...problemsOf(files).map(withRemedy("Its servers are left out until you repair it.")),
      ...problemsOf([{ name: "your organisation's managed-mcp.json", file: managed }]).map(
        withRemedy("Its servers and your own are off until your administrator repairs it."),
      ),
    ],
    faultyLists: entries.length + twins.length > 0 ? faultyListsIn(settings) : [],
    twins,
    unreadable: unread[0],
  };
}

/** What `.claude.json` has for a project, under any spelling of its folder. Our own spelling is last, and so wins. */
export function recordsOf(key: string, projects: Fields, platform = process.platform): Fields[] {
  const others = Object.keys(projects).filter((other) => other !== key && sameFolder(other, key, platform));
  return [...others, key].map((spelling) => fieldsOf(projects[spelling]));
}

/** Of `managedMcpServers`, Claude Code takes only those with a plain name and a fixed https address. */
function providedIn({ managedMcpServers }: Fields): [string, unknown][] {
  return Object.entries(fieldsOf(managedMcpServers)).filter(([name, entry]) => {
    const { url, command } = fieldsOf(entry);
    return /^[\w-]+$/.test(name) && /^https:\/\//i.test(String(url)) && !command && variablesIn(entry).length === 0;
  });
}

function problemsOf(files: NamedFile[]): Unreadable[] {
  return files.flatMap(({ name, file }) =>
    file.type === "broken" ? { name, detail: `${file.line ? `Line ${file.line}: ` : ""}${file.problem}` } : [],
  );
}
