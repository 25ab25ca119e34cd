import { readFile } from "node:fs/promises";
import type { Span } from "./figure.ts";
import { windowsOfUsage } from "./windows.ts";

/** The CLI repeats a stored answer for a minute, and for this long while its service fails. */
const OLDEST_MS = 3_600_000;

/** When the CLI fetched its answer to `get_usage`. The answer does not say, but its copy in `.claude.json` does. */
export async function whenFetched(answer: unknown, stateFile: string): Promise<Span> {
  const now = Date.now();
  try {
    const { fetchedAtMs: at, utilization } = JSON.parse(await readFile(stateFile, "utf8")).cachedUsageUtilization;
    const isSame = mainFigures({ rate_limits: utilization }) === mainFigures(answer);
    if (isSame && typeof at === "number" && at <= now) return { from: at, to: at };
  } catch {
    // It has stored none, or in another form.
  }
  return { from: now - OLDEST_MS, to: now };
}

function mainFigures(answer: unknown): string {
  const main = windowsOfUsage(answer).filter(({ isMain }) => isMain);
  return String(main.map(({ tag, used, resetsAt }) => `${tag} ${used} ${resetsAt}`).sort());
}
