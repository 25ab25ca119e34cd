import { lazy } from "../load.ts";
import { ACTIONS, complete } from "./actions.ts";
import type { Parts } from "./parts.ts";

/** Registers `/claude`. Its code loads on first use, to keep pi's start short. */
export function installCommand(parts: Parts): void {
  const { pi, load, mcp } = parts;
  const commands = lazy(() => load(() => import("./run.ts")));
  pi.registerCommand("claude", {
    description: `Claude: ${Object.keys(ACTIONS).join(", ")}`,
    getArgumentCompletions: (prefix) => complete(prefix, mcp),
    handler: async (args, ctx) => (await commands()).run(args, parts, ctx),
  });
}
