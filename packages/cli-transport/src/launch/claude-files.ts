// What a launch must know of the CLI's own files before there is a process to ask.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: String.raw`C:\Program Files\ClaudeCode`,
};

/** The names of the MCP servers that the organisation has set up. Undefined if it has no `managed-mcp.json`. */
export function managedMcpServers(): string[] | undefined {
  const path = join(MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code", "managed-mcp.json");
  if (!existsSync(path)) return undefined;
  try {
    return Object.keys(JSON.parse(readFileSync(path, "utf8").trim()).mcpServers);
  } catch {
    // The CLI starts no server from such a file either.
    return [];
  }
}

/** The folders from the root down to this one that hold a CLAUDE.md or rules. */
export function foldersWithMemory(folder: string): string[] {
  const above = dirname(folder) === folder ? [] : foldersWithMemory(dirname(folder));
  const hasMemory = ["CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules"].some((name) => existsSync(join(folder, name)));
  return hasMemory ? [...above, folder] : above;
}
