// An entry point of its own, so that other programs can be supervised without loading the transport.
export { type ClaudeFolder, claudeFolder } from "./launch/claude-folder.ts";
export { findProgram } from "./process/find-program.ts";
export type { Exit, Program } from "./process/program.ts";
export { Supervisor } from "./process/supervisor.ts";
