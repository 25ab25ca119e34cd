import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Survey } from "./part.ts";
import type { CarryOverOptions } from "./settings.ts";

/** In pi's agent folder. Everything in it is made again when it is missing. */
export const STORE = "claude-carry-over";

/** Tells the user, once for good, that Claude Code has things which pi could use. */
export function offerOnce(unused: () => Survey[], { agentDir, notify }: CarryOverOptions): void {
  const marker = join(agentDir, STORE, "offered");
  if (existsSync(marker)) return;
  try {
    const kinds = unused().map(({ kind }) => kind);
    if (kinds.length === 0) return;
    mkdirSync(join(agentDir, STORE), { recursive: true, mode: 0o700 });
    writeFileSync(marker, "", { flag: "wx" });
    notify(`Run /claude setup to use your ${new Intl.ListFormat("en-GB").format(kinds)} from Claude Code.`, "info");
  } catch {
    // Another pi has just said it, or it cannot be recorded and would be said at every start.
  }
}
