import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { AFTER_START_MS } from "../load.ts";
import { PROVIDER } from "../names.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import type { Transports } from "./transports.ts";

const TYPING_CHECK_MS = 2000;
/** A little less than the life of an idle spare. */
const TRUST_MS = 150_000;

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  transports: Transports;
  requests(): Promise<{ prewarm(): Promise<void> }>;
}

/** Keeps a CLI process ready for the next prompt. During a run, the transport does that by itself. */
export function installPrewarm({ pi, session, settings, transports, requests }: Needs): void {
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
    if (settings.loaded.blocked) return;
    // If this fails, the request meets the same problem and reports it.
    cancel = session.later(async () => session.selected && (await requests()).prewarm(), delayMs);
  }

  /** The spare may have ended while the user was away, or the tools may have changed. */
  function check(): void {
    if (left?.tools !== String(pi.getActiveTools()) || performance.now() - left.at > TRUST_MS) soon();
  }

  pi.on("session_start", (_event, ctx) => {
    soon(AFTER_START_MS);
    stopListening?.();
    stopListening = ctx.ui.onTerminalInput(() => void (performance.now() - checkedAt > TYPING_CHECK_MS && check()));
  });
  pi.on("model_select", ({ model }) => (model.provider === PROVIDER ? soon() : transports.dropSpares()));
  pi.on("thinking_level_select", () => soon());
  pi.on("session_compact", () => soon());
  pi.on("session_tree", () => soon());
  pi.on("turn_start", () => {
    left = { tools: String(pi.getActiveTools()), at: performance.now() };
  });
  pi.on("agent_end", ({ messages }) => {
    const last = messages.at(-1);
    // Only the `cli` transport writes notes.
    if (last?.role === "assistant" && last.stopReason === "stop" && "claudeNotes" in last) check();
    else soon();
  });
  session.onEnd(() => stopListening?.());
}
