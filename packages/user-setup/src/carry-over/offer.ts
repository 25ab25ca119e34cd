import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CarryOverOptions } from "./settings.ts";

/** In pi's agent folder. Everything in it is made again when it is missing. */
export const STORE = "claude-carry-over";

/** Tells the user, once for good, that Claude Code has things which pi could use. With `hasChosen`, it looks only once. */
export function offerOnce(hasUnused: () => boolean, hasChosen: boolean, { agentDir, notify }: CarryOverOptions): void {
  const marker = join(agentDir, STORE, "offered");
  if (existsSync(marker)) return;
  try {
    const isDue = hasUnused();
    // With a kind on, each look reads all of its files again.
    if (!isDue && !hasChosen) return;
    mkdirSync(join(agentDir, STORE), { recursive: true, mode: 0o700 });
    writeFileSync(marker, "", { flag: "wx" });
    if (isDue) notify("You have a set-up for Claude Code. To use it in pi, run /claude setup.", "info");
  } catch {
    // Another pi has just said it, or it cannot be recorded and would be said at every start.
  }
}
