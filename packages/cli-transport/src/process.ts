// An entry point of its own, for user-setup, which supervises MCP servers and reads the same folder as the CLI.
export { type ClaudeFolder, claudeFolder } from "./launch/claude-folder.ts";
export { findProgram } from "./process/find-program.ts";
export type { Exit, Program } from "./process/program.ts";
export { Supervisor } from "./process/supervisor.ts";
