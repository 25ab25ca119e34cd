import { onTestFinished, vi } from "vitest";
import { createFooter } from "../src/backends/limits/footer.ts";
import { Plan } from "../src/backends/limits/plan.ts";
import { sharedState } from "../src/session/shared-state.ts";
import { coreInFolder } from "./core-in-folder.ts";

/** A plan with its footer, in a session that has started. `inspect` stands in for the `claude` program. */
export function planInFolder(cli = {}, inspect = async () => ({})) {
  const { core, ctx, seen, emit } = coreInFolder({ cli });
  onTestFinished(() => void Object.assign(sharedState(), { limits: undefined, payments: undefined }));
  const program = { inspect, isInUse: () => true, changed: createFooter(core, () => plan) };
  const plan = new Plan(core, program);
  emit("session_start");
  /** A report on a request that is answered a moment from now, unless `more` says when. */
  function hear(info, more = {}): void {
    vi.advanceTimersByTime(1);
    const request = { model: ctx.model.id, accountId: plan.account.id, sentAt: Date.now(), answeredAt: Date.now() };
    plan.hear({ info, callsTool: false, isCovered: true, ...request, ...more });
  }
  return { core, ctx, emit, seen, program, plan, hear };
}
