import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ModelServer } from "@pi-claude/model-server";
import type { Sandbox } from "./sandbox.ts";

/** Its tool is offered only with `CLOCK_TOOL` in pi's environment. */
export const CLOCK_EXTENSION = join(import.meta.dirname, "clock-extension.ts");

/**
 * Returns a function for the server's script. It lets as much time pass in the cache as has passed in pi, and says
 * whether the request is pi's warmer's. The output cap cannot tell: near a full window, pi gives a turn one token too.
 */
export function followClock(box: Sandbox, server: ModelServer): () => { isWarming: boolean } {
  const file = join(box.home, "clock.json");
  let followed = 0;
  return () => {
    const { passed = 0, isWarming = false } = existsSync(file) ? JSON.parse(box.read(file)) : {};
    server.advanceClock(passed - followed);
    followed = passed;
    return { isWarming };
  };
}
