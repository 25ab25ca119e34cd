import { existsSync } from "node:fs";
import { join } from "node:path";
import { fieldsIn, fieldsOf, readSettings, readState } from "../../files/json.ts";

/** The servers that the extension pi-mcp-adapter takes from its own files, and from Claude Code's if told to. */
export async function adapterServers(cwd: string, home: string, agentDir: string): Promise<[string, unknown][]> {
  const configs = [
    ...[".config/mcp/mcp.json", ".agents/mcp.json", ".agents/mcp/mcp.json"].map((path) => join(home, path)),
    ...[agentDir, join(cwd, ".pi")].flatMap((folder) => [join(folder, "mcp.json"), join(folder, "mcp-adapter.json")]),
    join(cwd, ".mcp.json"),
  ].map((path) => fieldsIn(readSettings(path)));
  const imports = configs.some(
    ({ imports, settings }) =>
      [imports].flat().includes("claude-code") || fieldsOf(settings).hostConfigDiscovery === "on",
  );
  // It imports the first of these that exists, wherever Claude Code's own folder is.
  const imported = [".claude/mcp.json", ".claude.json"].map((path) => join(home, path)).find(existsSync);
  if (imports && imported) configs.push(fieldsIn(await readState(imported)));
  return configs.flatMap(({ mcpServers }) => Object.entries(fieldsOf(mcpServers)));
}
