import { join, resolve } from "node:path";
import type { Settings } from "../session/settings.ts";

/** The config folder of the `claude` program, which selects its account. */
export interface AccountFolder {
  path: string;
  /** The key or variable that chose it. Nothing, for the program's default. */
  source?: string;
}

export function accountFolder({ config, loaded, places, cwd }: Settings): AccountFolder {
  const { configDir } = config.cli;
  const byVariable = loaded.sources["cli.configDir"] === "PI_CLAUDE_CONFIG_DIR";
  if (configDir) return { path: configDir, source: byVariable ? "PI_CLAUDE_CONFIG_DIR" : "cli.configDir" };
  const inherited = places.env.CLAUDE_CONFIG_DIR;
  if (inherited) return { path: resolve(cwd, inherited), source: "CLAUDE_CONFIG_DIR" };
  return { path: join(places.home, ".claude") };
}
