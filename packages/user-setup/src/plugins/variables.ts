import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Fields, fieldsOf } from "../files/json.ts";
import { printable } from "../files/text.ts";
import type { SettingsFile } from "../settings/claude-settings.ts";
import type { Contents } from "./read-plugin.ts";
import type { Plugin, Variables } from "./types.ts";

const OPTION = "user_config.";
const REFERENCE = /\$\{(CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA|CLAUDE_PROJECT_DIR|user_config\.[^}]+)\}/g;

export function variablesOf(
  { id, root, manifest, hooks, servers }: Contents,
  files: readonly SettingsFile[],
  folders: { store: string; agentDir: string },
): Variables & Pick<Plugin, "forHooks"> {
  const name = id.replace(/[^\w-]/g, "-");
  const shared = join(folders.store, "data", name);
  // A program counts on its data folder, and we make none in Claude Code's.
  const needsOurs = hooks.length + Object.keys(servers).length > 0 && !existsSync(shared);
  const variables: Variables["variables"] = {
    CLAUDE_PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_DATA: needsOurs ? join(folders.agentDir, "claude-plugin-data", name) : shared,
  };
  const unset: Variables["unset"] = {};
  // A project has no say in these.
  const saved = files
    .filter(({ scope }) => scope === "user" || scope === "managed")
    .flatMap(({ fields }) => Object.entries(fieldsOf(fieldsOf(fieldsOf(fields.pluginConfigs)[id]).options)));
  for (const [key, value] of saved) variables[OPTION + key] = textOf(value);
  const options = Object.entries(fieldsOf(manifest.userConfig)).map(
    ([key, option]) => [OPTION + key, fieldsOf(option)] as const,
  );
  for (const [key] of options.filter(([, { sensitive }]) => sensitive)) {
    delete variables[key];
    unset[key] = "sensitive";
  }
  const forHooks = structuredClone({ variables, unset });
  for (const [key, { required, default: fallback }] of options.filter(([key]) => !(key in variables || key in unset))) {
    if (fallback === undefined) unset[key] = required ? "required" : "optional";
    else variables[key] = textOf(fallback);
  }
  return { variables, unset, forHooks };
}

function textOf(value: unknown): string {
  return [value]
    .flat()
    .map((each) => (typeof each === "string" ? each : JSON.stringify(each)))
    .join(",");
}

/** Fills in the plugin's variables and the project's folder. An option without a value becomes empty. */
export function fillVariables(text: string, { variables }: Variables, cwd: string): string {
  return text.replace(REFERENCE, (_, name: string) => (name === "CLAUDE_PROJECT_DIR" ? cwd : (variables[name] ?? "")));
}

/** The options that a part refers to, such as `user_config.token`. */
export function optionsIn(part: unknown): string[] {
  const names = [...JSON.stringify(part ?? "").matchAll(REFERENCE)].map(([, name = ""]) => name);
  return names.filter((name) => name.startsWith(OPTION));
}

/** The manifest's defaults for the options that a part refers to. */
export function defaultsIn(part: unknown, manifest: Fields = {}): [option: string, value: unknown][] {
  return [...new Set(optionsIn(part))].flatMap((name) => {
    const value = fieldsOf(fieldsOf(manifest.userConfig)[name.slice(OPTION.length)]).default;
    return value === undefined ? [] : [[name, value]];
  });
}

/** What a part needs and cannot have, as the end of a sentence that begins with "It". */
export function lackOf(part: unknown, { variables, unset }: Variables): string | undefined {
  const name = optionsIn(part).find((each) => !(each in variables) && unset[each] !== "optional");
  if (!name) return undefined;
  const key = printable(name.slice(OPTION.length));
  return unset[name] === "sensitive"
    ? `needs the secret ${key} from Claude Code's login`
    : `needs a value for the option ${key}`;
}

/** What a plugin's programs find in their environment. Hooks also get its options. */
export function environmentOf({ variables }: Variables, withOptions: boolean): Record<string, string> {
  const pairs = Object.entries(variables).filter(([name]) => withOptions || !name.startsWith(OPTION));
  return Object.fromEntries(pairs.map(([name, value]) => [variableOf(name), value]));
}

/** Its name in a program's environment. */
export function variableOf(name: string): string {
  return name.startsWith(OPTION)
    ? `CLAUDE_PLUGIN_OPTION_${name.slice(OPTION.length).replace(/\W/g, "_").toUpperCase()}`
    : name;
}

/** Before one of its programs starts. Claude Code's own data folder is named only where it is there. */
export function makeDataFolder({ variables }: Variables, agentDir: string): void {
  const folder = variables.CLAUDE_PLUGIN_DATA ?? "";
  try {
    if (folder.startsWith(join(agentDir, "claude-plugin-data"))) mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch {
    // A program that writes there fails, and says why. The others need no folder.
  }
}
