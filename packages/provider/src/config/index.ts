import { isAbsolute, join, resolve } from "node:path";
import { printable, readJsonc } from "@pi-claude/user-setup/files";
import { checkValue } from "./check-value.ts";
import { buildConfig, type Config } from "./config.ts";
import { emptyLayer, fileLayer, type Layer, type Scope } from "./file-layer.ts";
import { decidesWhoPays, SETTINGS } from "./settings.ts";

export type { Config } from "./config.ts";
export { quoteKey } from "./nearest-key.ts";

export type Env = Readonly<Record<string, string | undefined>>;

export interface ConfigPlaces {
  agentDir: string;
  cwd: string;
  env: Env;
  home: string;
  /** pi has turned this project's own settings down. */
  distrusted?: boolean;
}

export interface ConfigFile {
  path: string;
  scope: Scope;
  found: boolean;
}

export interface LoadedConfig {
  config: Config;
  /** Mistakes that cost only their own setting. */
  notices: string[];
  /** Set when a mistake leaves it unclear who should pay. Refuse model requests with it: `config` is then a guess. */
  blocked?: string;
  /** Says that the project's file is left out. */
  ignored?: string;
  files: ConfigFile[];
  /** For each dotted key that was set, the path of the file or the name of the variable that won. */
  sources: Record<string, string>;
}

const NOT_TRUSTED = "is ignored, since pi does not trust this project. To use it, run /trust and start pi again.";
const NO_REQUEST = "No request is sent until this is fixed, since it could change who pays.";

/** Reads the user's file, then the project's, then the environment. Never throws. */
export function loadConfig({ agentDir, cwd, env, home, distrusted }: ConfigPlaces): LoadedConfig {
  const scopes = new Map<string, Scope>([[resolve(agentDir, "claude.json"), "user"]]);
  const projectPath = resolve(cwd, ".pi", "claude.json");
  // A project's `.pi` can be the agent folder itself.
  if (!scopes.has(projectPath)) scopes.set(projectPath, "project");
  const files: ConfigFile[] = [];
  const layers: (Layer & { base: string })[] = [];
  let ignored: string | undefined;
  for (const [path, scope] of scopes) {
    const file = readJsonc(path);
    files.push({ path, scope, found: file.type !== "missing" });
    if (distrusted && scope === "project" && file.type !== "missing") ignored = `${printable(path)} ${NOT_TRUSTED}`;
    else layers.push({ ...fileLayer(file, path, scope), base: agentDir });
  }
  layers.push({ ...environmentLayer(env), base: cwd });

  const values = new Map<string, unknown>();
  const sources: Record<string, string> = {};
  for (const layer of layers) {
    for (const [key, { value, source }] of layer.values) {
      values.set(key, resolvePathsIn(key, value, layer.base, home));
      sources[key] = source;
    }
  }
  const config = buildConfig(values);
  const written = layers.findLast((layer) => layer.values.has("cli.configDir"))?.values.get("cli.configDir")?.value;
  // As a shell would pass it on, since the login's Keychain entry is named after the exact text.
  const text = String(written ?? "").replace(/^~(?=$|[\\/])/, () => home);
  if (isAbsolute(text) && text !== config.cli.configDir) config.cli.configDirAsWritten = text;
  const debugLog = debugLogPath(env, agentDir, cwd, home);
  const blockers = layers.flatMap((layer) => layer.blockers);
  const reload = layers.slice(0, -1).some((layer) => layer.blockers.length > 0) ? " After the edit, run /reload." : "";
  const blocked = [...blockers, `${NO_REQUEST}${reload}`].join("\n");
  return {
    config: { ...config, ...(debugLog && { debugLog }) },
    notices: layers.flatMap((layer) => layer.notices),
    ...(blockers.length > 0 && { blocked }),
    ...(ignored && { ignored }),
    files,
    sources,
  };
}

const VARIABLES: ReadonlyMap<string, string> = new Map([
  ["transport", "PI_CLAUDE_TRANSPORT"],
  ["cli.command", "PI_CLAUDE_COMMAND"],
  ["cli.configDir", "PI_CLAUDE_CONFIG_DIR"],
  ["cli.waitForReset", "PI_CLAUDE_WAIT"],
]);

function environmentLayer(env: Env): Layer {
  const layer = emptyLayer();
  for (const [key, { schema }] of SETTINGS) {
    const source = VARIABLES.get(key);
    const given = source && env[source]?.trim();
    if (!given) continue;
    const isSwitch = schema.type === "boolean";
    const checked = checkValue(schema, isSwitch ? switchOf(given) : given);
    if (checked.type === "valid") layer.values.set(key, { value: checked.value, source });
    else {
      const mistake = `${source} must be ${isSwitch ? "1 or 0" : checked.expected}.`;
      const list = decidesWhoPays(key) ? layer.blockers : layer.notices;
      list.push(`${mistake} Correct it or unset it, and start pi again.`);
    }
  }
  return layer;
}

/** What a variable says, if it is one of the usual words for on and off. */
function switchOf(given: string): boolean | undefined {
  if (/^(?:1|true|yes|on)$/i.test(given)) return true;
  return /^(?:0|false|no|off)$/i.test(given) ? false : undefined;
}

function debugLogPath(env: Env, agentDir: string, cwd: string, home: string): string | undefined {
  const given = env.PI_CLAUDE_DEBUG?.trim() || "0";
  const isOn = switchOf(given);
  if (isOn === undefined) return resolvePath(given, cwd, home);
  return isOn ? join(agentDir, "claude-debug.log") : undefined;
}

/** Expands `~`, and resolves the rest against `base`. */
function resolvePath(path: string, base: string, home: string): string {
  return resolve(base, /^~(?:$|[\\/])/.test(path) ? join(home, path.slice(1)) : path);
}

/** Makes the paths in a checked value absolute. Left relative, they would name files of whichever project is open. */
function resolvePathsIn(key: string, value: unknown, base: string, home: string): unknown {
  const path = (text: string): string => resolvePath(text, base, home);
  const program = (text: string): string => (/[\\/]/.test(text) ? path(text) : text);
  const argument = (text: string): string => (/^(?:~|\.\.?)[\\/]/.test(text) ? path(text) : text);
  if (key === "cli.configDir") return path(String(value));
  if (key === "cli.command") return program(String(value));
  if (key !== "oauth.tokenCommand" || !Array.isArray(value)) return value;
  return value.map((word: string, index) => (index === 0 ? program(word) : argument(word)));
}
