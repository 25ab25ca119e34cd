import { aborted } from "@pi-claude/pi-stream";

/**
 * What the transports of one process have in common. pi loads this module anew for each copy of the extension, so the
 * state is plain data in an object that the caller shares, and no class of ours.
 */
export interface PoolState {
  /** The requests that have a process, and those that wait for one, oldest first. */
  serving: Set<Claim>;
  waiting: Set<Claim>;
  /** For each spare, oldest first, the function that ends it. */
  spares: Set<() => void>;
  /** Each resolves when a process whose reply is whole has reported the state of the plan. */
  reports: Set<Promise<void>>;
}

interface Claim {
  /** `undefined` for a side call. */
  conversation: string | undefined;
  /** The `maxProcesses` of its transport. */
  limit: number;
  admit(): void;
}

export function poolState(shared: Partial<PoolState> = {}): PoolState {
  shared.serving ??= new Set();
  shared.waiting ??= new Set();
  shared.spares ??= new Set();
  shared.reports ??= new Set();
  return shared as PoolState;
}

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
