import { setTimeout as sleep } from "node:timers/promises";
import { ClaudeError } from "@pi-claude/wire-protocol";

/** Longer than a refresh may take. */
const LONGEST_WAIT_MS = 20_000;
const INTERVAL_MS = 500;

/** Reads pi's store. While `read` throws an error that is worth a retry, another pi is refreshing, and this waits. */
export async function readWhenFree(
  read: (() => unknown) | undefined,
  signal: AbortSignal,
): Promise<{ stored: unknown; waited: boolean }> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let waited = false; ; waited = true) {
    try {
      return { stored: read?.(), waited };
    } catch (thrown) {
      if (ClaudeError.from(thrown).recovery !== "retry" || Date.now() >= deadline) throw thrown;
    }
    await sleep(INTERVAL_MS, undefined, { signal });
  }
}
