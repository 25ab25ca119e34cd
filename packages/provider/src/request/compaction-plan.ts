import { compactTakenUp } from "../host/compact-taken-up.ts";
import { fitSmallWindow } from "../host/small-window.ts";
import type { Parts } from "./answer.ts";
import { keepNewestTurn } from "./budget/newest-turn.ts";

/**
 * Changes where pi cuts for a compaction, or calls the compaction off. Each step starts from the cut that the one before
 * has left, and pi goes on with the changed `preparation`.
 */
export function installCompactionPlan({ pi, session, waiter, conversations }: Parts): void {
  pi.on("session_before_compact", (event) => {
    // A compaction can outlast the session of `pi -p`, which then has no context and no id.
    const cancel = fitSmallWindow(event, session.ctx?.model) ?? compactTakenUp(event, waiter.isResuming);
    if (!cancel && session.id && conversations.get(session.id).keepsNewestTurn) keepNewestTurn(event);
    return cancel;
  });
}
