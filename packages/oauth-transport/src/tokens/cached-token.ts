import { untilAborted } from "@pi-claude/pi-stream";

/** The times are epoch milliseconds. */
export interface IssuedToken {
  token: string;
  renewAt: number;
  expiresAt: number;
}

/** Plain data, so that several copies of this package can share it. */
export interface TokenState {
  issued?: IssuedToken;
  pending?: { result: Promise<IssuedToken>; stop: AbortController; waiting: number };
}

/** `rejected` is a token that the server has just turned down. */
export type GetToken = (signal: AbortSignal, rejected?: string) => Promise<string>;

/** How long a token that is still valid serves after its early renewal has failed, before the next attempt. */
const PAUSE_MS = 30_000;

/** Concurrent requests share one call of `issue`. Its signal fires when the last of them gives up. */
export function cachedToken(issue: (signal: AbortSignal) => Promise<IssuedToken>, state: TokenState = {}): GetToken {
  function renew(): NonNullable<TokenState["pending"]> {
    const stop = new AbortController();
    const result = issue(stop.signal)
      .then((issued) => (state.issued = issued))
      .finally(() => (state.pending = undefined));
    return { result, stop, waiting: 0 };
  }

  const get: GetToken = async (signal, rejected) => {
    signal.throwIfAborted();
    const kept = state.issued?.token === rejected ? undefined : state.issued;
    if (kept && Date.now() < kept.renewAt) return kept.token;
    state.pending ??= renew();
    const call = state.pending;
    const wasAbandoned = call.stop.signal.aborted;
    call.waiting++;
    try {
      return (await untilAborted(call.result, signal)).token;
    } catch (error) {
      // That call failed because its own requests gave up, which says nothing about this one.
      if (wasAbandoned) return get(signal, rejected);
      if (signal.aborted || !kept || Date.now() >= kept.expiresAt) throw error;
      kept.renewAt = Math.min(Date.now() + PAUSE_MS, kept.expiresAt);
      return kept.token;
    } finally {
      if (--call.waiting === 0) call.stop.abort();
    }
  };
  return get;
}
