import { readdir, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { ProgramOptions } from "../process/program.ts";

/** The CLI's config folder, for a process that is started in this way. */
export function configFolder({ env, cwd }: ProgramOptions): string {
  return resolve(cwd, env.CLAUDE_CONFIG_DIR || join(homeOf(env), ".claude"));
}

/** It exists while some `claude` writes the state file `.claude.json`. */
export function stateLock({ env, cwd }: ProgramOptions): string {
  return resolve(cwd, env.CLAUDE_CONFIG_DIR || homeOf(env), ".claude.json.lock");
}

/** Where the CLI lists its running processes, in files whose names start with the process id and a dot. */
export function listingFolder(place: ProgramOptions): string {
  return join(configFolder(place), "sessions");
}

/** A process that is killed cannot take itself off that list. Never rejects. */
export async function unlistProcess(pid: number, place: ProgramOptions): Promise<void> {
  const folder = listingFolder(place);
  for (const name of await readdir(folder).catch(() => [])) {
    if (name.startsWith(`${pid}.`)) await rm(join(folder, name)).catch(() => {});
  }
}

function homeOf(env: ProgramOptions["env"]): string {
  return (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
}
