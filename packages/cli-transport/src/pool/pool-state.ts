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

export interface Claim {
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
