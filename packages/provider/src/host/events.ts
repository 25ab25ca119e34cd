import { setImmediate } from "node:timers/promises";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { hasFailed } from "@pi-claude/pi-stream";
import { IS_OLD_PI } from "./host.ts";
import { ai } from "./pi-ai.ts";

type Handler = (ctx: ExtensionContext) => Promise<void>;

interface Lifetime {
  signal: AbortSignal;
  ctx: ExtensionContext | undefined;
  beforeShutdown(task: () => unknown): void;
}

/** Calls `handler` when a run has ended, was not aborted, and pi is idle. The next prompt waits for it. */
export function onSettled(pi: ExtensionAPI, session: Lifetime, handler: Handler): void {
  if (IS_OLD_PI) {
    inferSettling(pi, session, handler);
    return;
  }
  type Listener = (event: { aborted: boolean }, ctx: ExtensionContext) => Promise<void>;
  const newer = pi as unknown as { on(name: "agent_settled", listener: Listener): void };
  newer.on("agent_settled", async ({ aborted }, ctx) => (aborted ? undefined : handler(ctx)));
}

/**
 * pi 0.73 decides on its own compaction only after the handlers of `agent_end`, and sees then what they have done.
 * It does not hold back the next prompt or its exit for them, so that is done here.
 */
function inferSettling(pi: ExtensionAPI, session: Lifetime, handler: Handler): void {
  let handling: Promise<void> | undefined;
  let runStarting = false;

  pi.on("agent_end", ({ messages }, ctx) => {
    const last = messages.findLast((message) => message.role === "assistant");
    // After an error pi may be about to retry, which a compaction would cancel.
    if (!last || hasFailed(last)) return;
    const idle = (): boolean => !session.signal.aborted && !runStarting && ctx.isIdle() && !ctx.hasPendingMessages();
    const handled = setImmediate().then(() => (idle() ? handler(ctx) : undefined));
    handling = handled.catch(() => {});
    return handled;
  });
  pi.on("input", () => handling);
  pi.on("before_agent_start", async () => {
    await handling;
    runStarting = true;
  });
  pi.on("agent_start", () => {
    runStarting = false;
  });
  session.beforeShutdown(() => (session.ctx?.hasUI ? undefined : handling));
}

/** Calls `listener` with the id of each session in this pi that is disposed of, until `signal` fires. */
export function onAnyDispose(signal: AbortSignal, listener: (sessionId?: string) => void): void {
  signal.addEventListener("abort", ai.registerSessionResourceCleanup(listener), { once: true });
}

/** Calls `listener` when the session of this copy of the extension is disposed of. pi sends no event for that. */
export function onDispose(pi: ExtensionAPI, signal: AbortSignal, listener: () => void): void {
  // A copy that has seen no event does not know its session's id, so it asks whether pi has retired it.
  onAnyDispose(signal, () => void (isRetired(pi) && listener()));
}

function isRetired(pi: ExtensionAPI): boolean {
  try {
    pi.getFlag("");
    return false;
  } catch {
    return true;
  }
}
