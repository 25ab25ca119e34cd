import { currentContext } from "../host/context.ts";
import { isOneShot } from "../host/terminal.ts";
import { STAND_IN } from "../models/stand-in.ts";
import { AFTER_START_MS } from "../session/session.ts";
import type { Parts } from "./answer.ts";
import { openBudget } from "./budget/open-budget.ts";

const TYPING_CHECK_MS = 2000;
/** A little less than the life of an idle spare. */
const TRUST_MS = 150_000;

/** Keeps a CLI process ready for the next prompt. During a run, the transport does that by itself. */
export function installPrewarm(parts: Parts): void {
  const { pi, session, firstModel } = parts;
  let cancel: (() => void) | undefined;
  let stopListening: (() => void) | undefined;
  let checkedAt = 0;
  /** The latest request's own spare. It has what other extensions did to that request, which ours would lack. */
  let left: { tools: string; at: number } | undefined;

  /** Not at once: pi is still changing what the spare depends on, and must not wait for us. */
  function soon(delayMs = 0): void {
    cancel?.();
    checkedAt = performance.now();
    left = undefined;
    if (isOneShot(session.ctx)) return;
    // If this fails, the request meets the same problem and reports it.
    cancel = session.later(() => rehearse(parts), delayMs);
  }

  /** The spare may have ended while the user was away, or the tools may have changed. */
  function check(): void {
    if (left?.tools !== String(pi.getActiveTools()) || performance.now() - left.at > TRUST_MS) soon();
  }

  pi.on("session_start", (_event, ctx) => {
    // The prompt follows at once, and this is the first moment at which pi tells the model, the prompt and the session.
    if (isOneShot(ctx)) return rehearse(parts).catch(() => {});
    soon(AFTER_START_MS);
    stopListening?.();
    stopListening = ctx.ui.onTerminalInput(() => void (performance.now() - checkedAt > TYPING_CHECK_MS && check()));
    return undefined;
  });
  pi.on("model_select", () => soon());
  // Not every pi announces this change.
  firstModel.on("switched", soon);
  pi.on("thinking_level_select", () => soon());
  pi.on("session_compact", () => soon());
  pi.on("session_tree", () => soon());
  pi.on("turn_start", () => {
    left = { tools: String(pi.getActiveTools()), at: performance.now() };
  });
  pi.on("agent_end", ({ messages }) => {
    const last = messages.at(-1);
    // A reply with notes came from a process that has left a spare of its own.
    if (last?.role === "assistant" && last.stopReason === "stop" && "claudeNotes" in last) check();
    else soon();
  });
  session.onEnd(() => stopListening?.());
}

/** Has the backend load the session as it stands, ready for the next prompt. */
async function rehearse(parts: Parts): Promise<void> {
  const { pi, session, settings, backends, conversations, carryOver } = parts;
  if (settings.loaded.blocked || !session.ctx || !session.selected || !backends.current.prewarm) return;
  if (session.selected === STAND_IN.id) return;
  const systemPrompt = await carryOver.completePrompt(session.ctx.getSystemPrompt(), session.ctx);
  // The session may have ended, or a run begun, while that was read.
  const [{ ctx }, backend] = [session, backends.current];
  const model = ctx?.model;
  if (!ctx || !model || !session.selected || !backend.prewarm || !ctx.isIdle()) return;
  const level = pi.getThinkingLevel();
  const context = currentContext(pi, ctx, systemPrompt);
  const budget = openBudget(parts, conversations, {
    backend,
    call: { type: "rehearsal" },
    model,
    history: context.messages,
  });
  await backend.prewarm(budget.model, context, {
    sessionId: session.id,
    reasoning: level === "off" ? undefined : level,
    fitted: settings.config.budget.enabled,
    onPayload: (payload) => budget.fit(payload)?.request ?? payload,
  });
}
