import type { Approvable, Approvals } from "../approvals.ts";
import { fieldsOf } from "../files/json.ts";
import { digestOf, printable } from "../files/text.ts";
import type { Plugin } from "../plugins/types.ts";
import type { SettingsFile } from "../settings/claude-settings.ts";
import { type Hook, hooksIn } from "./parse-hooks.ts";

/**
 * A project's file that has a say in which hooks run, or how. Its digest is the SHA-256 of `content` as JSON, and is
 * stored in `claude-hook-approvals/`. Claude Code often rewrites the rest of such a file.
 */
export interface ProjectHooks extends Approvable {
  name: string;
  content: { hooks: unknown; env: unknown; disableAllHooks: unknown };
}

export interface FoundHooks {
  /** Those that run. */
  hooks: Hook[];
  env: Record<string, string>;
  projects: ProjectHooks[];
  /** What has no effect in pi. `isMistake` if it has none in Claude Code either. */
  unused: { file: SettingsFile; what: string; isMistake: boolean }[];
  /** The setting that turns hooks off, as a sentence. */
  off?: string;
}

export function findHooks(files: readonly SettingsFile[], approvals: Approvals, plugins: Plugin[] = []): FoundHooks {
  const managed = files.filter(({ scope }) => scope === "managed");
  const noneRun = turnedOn(managed, "disableAllHooks");
  const onlyManaged = noneRun ?? turnedOn(managed, "allowManagedHooksOnly");
  const projects = onlyManaged ? [] : files.filter(isProjects).flatMap((file) => projectOf(file, approvals) ?? []);
  const isApproved = (file: SettingsFile): boolean =>
    projects.some(({ path, approval }) => path === file.path && approval === "approved");
  const trusted = files.filter((file) => !isProjects(file) || isApproved(file));
  const off =
    onlyManaged ??
    turnedOn(
      trusted.filter(({ scope }) => scope !== "managed"),
      "disableAllHooks",
    );

  const unused: FoundHooks["unused"] = [];
  const read = (file: SettingsFile, plugin?: Plugin): Hook[] =>
    hooksIn(file, (what, isMistake = false) => unused.push({ file, what, isMistake }), plugin);
  const onlyPlugins = lockedToPlugins(managed);
  const hooks = [
    ...(noneRun ? [] : off || onlyPlugins ? managed : trusted).flatMap((file) => read(file)),
    ...plugins
      .filter(({ isManaged }) => !noneRun && (isManaged || !off))
      .flatMap((plugin) => read(fileOf(plugin), plugin)),
  ];
  const variables = trusted.flatMap(({ fields }) => Object.entries(fieldsOf(fields.env)));
  return {
    hooks,
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
    projects,
    unused,
    off: off ?? onlyPlugins,
  };
}

/** Whether a project's file waits for an approval without which a hook is lost. One with only `env` can wait. */
export function isWaiting({ approval, content }: ProjectHooks): boolean {
  return approval !== "approved" && (hasEntries(content.hooks) || content.disableAllHooks === true);
}

function isProjects({ scope }: SettingsFile): boolean {
  return scope === "project" || scope === "local";
}

function hasEntries(value: unknown): boolean {
  return Object.values(fieldsOf(value)).flat().length > 0;
}

function projectOf({ path, name, fields }: SettingsFile, approvals: Approvals): ProjectHooks | undefined {
  const { hooks, env, disableAllHooks } = fields;
  if (!hasEntries(hooks) && !hasEntries(env) && disableAllHooks === undefined) return undefined;
  const content = { hooks, env, disableAllHooks };
  return { ...approvals.of(path, digestOf(JSON.stringify(content))), name, content };
}

function turnedOn(files: SettingsFile[], key: string): string | undefined {
  const file = files.findLast(({ fields }) => typeof fields[key] === "boolean");
  return file?.fields[key] ? `${key} is set in ${file.name}.` : undefined;
}

function lockedToPlugins(managed: SettingsFile[]): string | undefined {
  const key = "strictPluginOnlyCustomization";
  const file = managed.findLast(({ fields }) => fields[key] !== undefined);
  const value = file?.fields[key];
  return (Array.isArray(value) ? value.includes("hooks") : value) ? `${key} is set in ${file?.name}.` : undefined;
}

/** All of a plugin's hooks, as if they stood in one file of whoever turns it on. */
function fileOf({ id, root, hooks, isManaged }: Plugin): SettingsFile {
  const events = new Set(hooks.flatMap((each) => Object.keys(each)));
  const merged = [...events].map((event) => [event, hooks.flatMap((each) => each[event] ?? [])]);
  return {
    scope: isManaged ? "managed" : "user",
    path: root,
    name: `the plugin ${printable(id)}`,
    fields: { hooks: Object.fromEntries(merged) },
  };
}
