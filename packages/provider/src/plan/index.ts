import type { AssistantMessageEvent } from "@mariozechner/pi-ai";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { type Load, lazy } from "../load.ts";
import type { Answer } from "../requests/stream-function.ts";
import type { Transports } from "../requests/transports.ts";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import { isPlanRefusal } from "./is-plan-refusal.ts";
import { planState } from "./plan-state.ts";
import type { PlanWatch } from "./plan-watch.ts";
import type { ResetWaiter } from "./reset-waiter.ts";

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  notices: Notices;
  transports: Transports;
  load: Load;
}

export interface Plan {
  watch(): Promise<PlanWatch>;
  waiter(): Promise<ResetWaiter>;
  /** Makes the turns that `answer` serves wait for a spent plan's reset, when the user has asked for that. */
  waitingForReset(answer: Answer): Answer;
}

/** The limits of a plan or a gateway: the footer, the warnings and the wait. Their code loads when it is needed. */
export function installPlan({ pi, session, settings, notices, transports, load }: Needs): Plan {
  let watching: Promise<unknown> | undefined;
  let madeWaiter: ResetWaiter | undefined;
  const watch = lazy(async () => {
    const { PlanWatch } = await load(() => import("./plan-watch.ts"));
    return new PlanWatch({ session, settings, notices });
  });
  const waiter = lazy(async () => {
    const { ResetWaiter } = await load(() => import("./reset-waiter.ts"));
    madeWaiter = new ResetWaiter({ session, settings, notices, transports, watch: await watch() });
    return madeWaiter;
  });

  function withWatch(task: (watch: PlanWatch) => void): void {
    watching = watch()
      .then(task)
      .catch((error: Error) => notices.notifyOnce(`Cannot read the state of the plan: ${error.message}`));
  }

  transports.onCliEvent((event) => {
    if (event.type === "handshake") withWatch((plan) => plan.signedInAs(event.handshake.account));
    if (event.type === "plan") withWatch((plan) => plan.hear(event.info));
  });
  transports.onOauthEvent((event) => {
    if (event.type === "spend" && (watching || event.limits.length > 0))
      withWatch((plan) => plan.hearSpend(event.limits));
  });
  session.onStart(() => planState(settings).latest && withWatch((plan) => plan.draw()));
  settings.onChange(() => watching && withWatch((plan) => plan.draw()));
  pi.on("model_select", () => {
    madeWaiter?.cancel("another model was selected");
    if (watching) withWatch((plan) => plan.draw());
  });
  pi.on("input", ({ source }) => (source === "extension" ? undefined : madeWaiter?.makeWayForPrompt()));
  // In print mode, pi would exit ahead of a warning about its last reply.
  session.beforeShutdown(() => watching);

  const waitingForReset = (answer: Answer): Answer =>
    async function* (model, context, options) {
      const ask = (): AsyncIterable<AssistantMessageEvent> => answer(model, context, options);
      // Only an agent's turn has both. A summary, or another extension's call, gets its error at once.
      const isTurn = options.sessionId !== undefined && options.onPayload !== undefined;
      if (!isTurn || settings.transport !== "cli") return yield* ask();
      const turn = { model, signal: options.signal, ask };
      if (madeWaiter?.takeResume()) return yield* madeWaiter.resume(turn);
      for await (const event of ask()) {
        if (event.type === "error" && isPlanRefusal(event.error)) yield* (await waiter()).afterRefusal(turn, event);
        else yield event;
      }
    };

  return { watch, waiter, waitingForReset };
}
