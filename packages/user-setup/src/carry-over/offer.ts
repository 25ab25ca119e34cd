import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { claudeFolder, sameFolder } from "@pi-claude/cli-transport/process";
import { findRepository, foldersUp, namesIn } from "../files/folders.ts";
import { readText } from "../files/text.ts";
import type { CarryOverOptions, Kind } from "./settings.ts";

/** In pi's agent folder. Everything in it is made again when it is missing. */
export const STORE = "claude-carry-over";

/** Tells the user, once for good, that Claude Code has files which pi could use. */
export function offerOnce(cwd: string, options: CarryOverOptions): void {
  const settings = options.settings();
  const marker = join(options.agentDir, STORE, "offered");
  if (existsSync(marker)) return;
  try {
    const folder = claudeFolder({ ...options, cwd, configDir: settings.configDir }).path;
    const kinds = kindsPresent(cwd, folder, options.home).filter((kind) => !settings[kind]);
    if (kinds.length === 0) return;
    mkdirSync(join(options.agentDir, STORE), { recursive: true, mode: 0o700 });
    writeFileSync(marker, "", { flag: "wx" });
    const found = new Intl.ListFormat("en-GB").format(kinds);
    const config = join(options.agentDir, "claude.json");
    options.notify(
      `You have ${found} for Claude Code that pi does not use. To use them, add this to ${config} and run /reload:\n` +
        `  ${lineThatTurnsOn(kinds)}\nThis is said only once. /claude doctor shows it again.`,
      "info",
    );
  } catch {
    // Another pi has just said it, or it cannot be recorded and would be said at every start.
  }
}

export function lineThatTurnsOn(kinds: string[]): string {
  return `"carryOver": { ${kinds.map((kind) => `"${kind}": true`).join(", ")} }`;
}

/** A quick look, which parses nothing. */
export function kindsPresent(cwd: string, userFolder: string, home: string): Kind[] {
  const claudeFolders = (folders: string[]): string[] => [
    userFolder,
    ...folders.filter((folder) => !sameFolder(folder, home)).map((folder) => join(folder, ".claude")),
  ];
  const [above, project] = [foldersUp(cwd), claudeFolders(findRepository(cwd).folders)];
  const present: Partial<Record<Kind, boolean>> = {
    instructions:
      claudeFolders(above).some(
        (folder) => existsSync(join(folder, "CLAUDE.md")) || hasEntries(join(folder, "rules")),
      ) || above.some(hasWhatPiSkips),
    skills: project.some((folder) => hasEntries(join(folder, "skills"))),
    commands: project.some((folder) => hasEntries(join(folder, "commands"))),
  };
  return (Object.keys(present) as Kind[]).filter((kind) => present[kind]);
}

/** pi reads a folder's CLAUDE.md by itself, unless there is an AGENTS.md, and follows no import. */
function hasWhatPiSkips(folder: string): boolean {
  if (existsSync(join(folder, "CLAUDE.local.md"))) return true;
  const file = readText(join(folder, "CLAUDE.md"));
  if (file.type !== "text") return false;
  const agents = readText(join(folder, "AGENTS.md"));
  if (agents.type === "text") return ![agents.text, "@AGENTS.md"].includes(file.text);
  return /(?:^|\s)@\S+\.md\b/.test(file.text);
}

function hasEntries(folder: string): boolean {
  return namesIn(folder).some((name) => name !== "synced");
}
