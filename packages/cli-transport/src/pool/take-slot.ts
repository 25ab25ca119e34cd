import { aborted } from "../launch/deadline.ts";
import type { Claim, PoolState } from "./pool-state.ts";

/** Waits until fewer than `limit` requests have a process. Returns the function that gives the slot back. */
export function takeSlot(pool: PoolState, wanted: Omit<Claim, "admit">, signal?: AbortSignal): Promise<() => void> {
  return new Promise((resolve, reject) => {
    const claim: Claim = { ...wanted, admit };
    function admit(): void {
      signal?.removeEventListener("abort", abort);
      resolve(leave);
    }
    function leave(): void {
      pool.waiting.delete(claim);
      pool.serving.delete(claim);
      admitWaiting(pool);
    }
    function abort(): void {
      leave();
      reject(aborted());
    }
    if (signal?.aborted) return reject(aborted());
    signal?.addEventListener("abort", abort, { once: true });
    pool.waiting.add(claim);
    admitWaiting(pool);
  });
}

/**
 * In order of arrival, except that a conversation that has a process yields to one that has none. Side calls count as
 * one conversation, so a batch of them does not hold up the user's prompt.
 */
function admitWaiting({ serving, waiting }: PoolState): void {
  for (;;) {
    const served = new Set([...serving].map(({ conversation }) => conversation));
    const queue = [...waiting];
    const next = queue.find(({ conversation }) => !served.has(conversation)) ?? queue[0];
    if (!next || serving.size >= next.limit) return;
    waiting.delete(next);
    serving.add(next);
    next.admit();
  }
}
