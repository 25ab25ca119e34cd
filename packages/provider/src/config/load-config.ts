import { resolve } from "node:path";
import { readJsonc } from "@pi-claude/user-setup/files";
import { buildConfig, type Config } from "./config.ts";
import { debugLogPath, type Env, environmentLayer } from "./environment.ts";
import { fileLayer, type Scope } from "./file-layer.ts";
import type { Layer } from "./layer.ts";
import { resolvePathsIn } from "./paths.ts";

export interface ConfigPlaces {
  agentDir: string;
  cwd: string;
  env: Env;
  home: string;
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
  files: ConfigFile[];
  /** For each dotted key that was set, the path of the file or the name of the variable that won. */
  sources: Record<string, string>;
}

const NO_REQUEST = "No request is sent until this is fixed, since it could change who pays.";

/** Reads the user's file, then the project's, then the environment. Never throws. */
export function loadConfig({ agentDir, cwd, env, home }: ConfigPlaces): LoadedConfig {
  const scopes = new Map<string, Scope>([[resolve(agentDir, "claude.json"), "user"]]);
  const projectPath = resolve(cwd, ".pi", "claude.json");
  // A project's `.pi` can be the agent folder itself.
  if (!scopes.has(projectPath)) scopes.set(projectPath, "project");
  const files: ConfigFile[] = [];
  const layers: (Layer & { base: string })[] = [];
  for (const [path, scope] of scopes) {
    const file = readJsonc(path);
    files.push({ path, scope, found: file.type !== "missing" });
    layers.push({ ...fileLayer(file, path, scope), base: agentDir });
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
  const debugLog = debugLogPath(env, agentDir, cwd, home);
  const blockers = layers.flatMap((layer) => layer.blockers);
  const reload = layers.slice(0, -1).some((layer) => layer.blockers.length > 0) ? " After the edit, run /reload." : "";
  const blocked = [...blockers, `${NO_REQUEST}${reload}`].join("\n");
  return {
    config: { ...buildConfig(values), ...(debugLog && { debugLog }) },
    notices: layers.flatMap((layer) => layer.notices),
    ...(blockers.length > 0 && { blocked }),
    files,
    sources,
  };
}
