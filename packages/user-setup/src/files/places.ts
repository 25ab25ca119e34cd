import { dirname, join, resolve } from "node:path";
import type { Env } from "../types.ts";

export interface Places {
  home: string;
  env: Env;
  /** Outranks `CLAUDE_CONFIG_DIR`. */
  configDir?: string;
}

/** Where Claude Code keeps the user's own files: its folder, and `.claude.json`. */
export function userPlaces(cwd: string, { home, env, configDir }: Places): { folder: string; state: string } {
  const chosen = configDir ?? (env.CLAUDE_CONFIG_DIR || undefined);
  return { folder: resolve(cwd, chosen ?? join(home, ".claude")), state: resolve(cwd, chosen ?? home, ".claude.json") };
}

/** The folder and each one above it, nearest first. */
export function foldersUp(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

/** A project's settings files. The later one wins. */
export function projectSettingsIn(folder: string): string[] {
  return ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name));
}
