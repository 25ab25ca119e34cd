import { ClaudeError } from "@pi-claude/wire-protocol";

/**
 * Fires when any of the signals that are given does.
 * @internal
 */
export function anySignal(...signals: (AbortSignal | null | undefined)[]): AbortSignal {
  return AbortSignal.any(signals.filter((signal) => signal !== undefined && signal !== null));
}

/**
 * Stops waiting for work that takes no signal. Rejects with the signal's reason.
 * @internal
 */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/**
 * The error of a request that its caller has given up.
 * @internal
 */
export function aborted(): ClaudeError {
  return new ClaudeError("aborted", "Request was aborted");
}
