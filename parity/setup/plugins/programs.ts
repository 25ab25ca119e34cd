import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "@pi-claude/testbed";

const WITNESS = join(import.meta.dirname, "../../fixtures/plugin-witness.ts");

export interface Start {
  role: "hook" | "server";
  /** The first is its label. */
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** An entry of `mcpServers`, for a server with the tool `ask`. */
export const witnessServer = (...args: string[]) => ({ command: process.execPath, args: [WITNESS, "server", ...args] });

export const witnessHook = (...args: string[]) => ({
  type: "command",
  command: process.execPath,
  args: [WITNESS, "hook", ...args],
});

/** The same, through the shell. */
export const witnessLine = (words: string) => ({
  type: "command",
  command: `"${process.execPath}" "${WITNESS}" hook ${words}`,
});

/** How each of them was started. */
export function startsIn(box: Sandbox): Start[] {
  const log = join(box.home, "log");
  const lines = existsSync(log) ? box.read(log).split("\n") : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
