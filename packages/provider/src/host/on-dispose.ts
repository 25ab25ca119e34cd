import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { ai } from "./pi-ai.ts";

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
