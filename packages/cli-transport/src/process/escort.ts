import type { SpawnOptions } from "node:child_process";
import { dirname } from "node:path";
import { hold, type Started, startChild } from "./start-child.ts";

/** The longest that `taskkill` may take. It is slow on a busy machine, and to give up on it leaves children. */
export const TASKKILL_MS = 20_000;

// The escort's own exit ends the program, so that a failure of `taskkill` leaves only the program's children.
const SCRIPT = `
const { spawn } = require("node:child_process");
const { dirname } = require("node:path");
const fail = (error) => { console.error(error.message); process.exit(1); };
process.on("uncaughtException", fail).once("message", ({ file, args, options, taskkill }) => {
  const program = spawn(file, args, { ...options, stdio: "inherit" });
  let ending = false;
  program.on("exit", (code) => ending || process.exit(code ?? 1));
  const end = () => {
    ending = true;
    const how = { cwd: dirname(taskkill), stdio: "ignore", windowsHide: true, timeout: ${TASKKILL_MS} };
    spawn(taskkill, ["/PID", String(program.pid), "/T", "/F"], how).on("exit", () => process.exit(1));
  };
  if (process.connected) process.once("disconnect", end);
  else end();
});
`;

/** These make a standalone pi, or an application that holds pi, run a script as `node` does. */
const AS_NODE = { BUN_BE_BUN: "1", ELECTRON_RUN_AS_NODE: "1" };

/**
 * Starts a program on Windows below an escort, which ends the program's whole tree once this process is gone. Windows
 * would end only our direct child, and `taskkill` cannot find a tree whose root has ended. The escort is a small script
 * on our own runtime. It shares the program's pipes, and exits with its code.
 */
export function startEscorted(file: string, args: string[], options: SpawnOptions, taskkill: string): Started {
  const escort = startChild(process.execPath, ["-e", SCRIPT, "pi-claude-escort"], {
    // Bun reads settings in its working folder, and they can name code to run.
    cwd: dirname(process.execPath),
    env: { SystemRoot: process.env.SystemRoot, ...AS_NODE },
    // Node ends every other child with its parent.
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "pipe", "pipe", "ipc"],
  });
  if (escort.type === "failed") return startChild(file, args, options);
  escort.child.send({ file, args, options, taskkill });
  hold([escort.child.channel], false);
  return escort;
}
