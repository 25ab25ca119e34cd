// What a launch must know of the CLI's own files before there is a process to ask.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Env } from "../process/find-program.ts";
import { folderOfProcess } from "./claude-folder.ts";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: String.raw`C:\Program Files\ClaudeCode`,
};

/** The names of the MCP servers that the organisation has set up. Undefined if it has no `managed-mcp.json`. */
export function managedMcpServers(): string[] | undefined {
  const path = join(MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code", "managed-mcp.json");
  if (!existsSync(path)) return undefined;
  try {
    return Object.keys(JSON.parse(readText(path).trim()).mcpServers);
  } catch {
    // The CLI starts no server from such a file either.
    return [];
  }
}

export interface SignedIn {
  email: string;
  organization: string | undefined;
}

/** The signed-in address and organisation, from the CLI's `.claude.json`. Its credentials are in another file. */
export function signedInAccount(env: Env, cwd: string): SignedIn | undefined {
  const path = folderOfProcess({ env, cwd }).stateFile;
  // The file can hold megabytes, so it is searched and not parsed.
  const text = readText(path);
  const account = text.slice(Math.max(0, text.indexOf('"oauthAccount"')));
  const field = (name: string): string | undefined => new RegExp(`"${name}":\\s*"([^"]*)"`).exec(account)?.[1];
  const email = field("emailAddress");
  return email ? { email, organization: field("organizationUuid") } : undefined;
}

/** The folders from the root down to this one that hold a CLAUDE.md or rules. */
export function foldersWithMemory(folder: string): string[] {
  const above = dirname(folder) === folder ? [] : foldersWithMemory(dirname(folder));
  const hasMemory = ["CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules"].some((name) => existsSync(join(folder, name)));
  return hasMemory ? [...above, folder] : above;
}

function readText(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
