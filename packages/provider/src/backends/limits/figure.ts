import type { PlanWindow } from "./windows.ts";

/** The service took a figure at some time from `from` to `to`, in epoch milliseconds. */
export interface Span {
  from: number;
  to: number;
}

/** A limit, as it stood at some time. */
export interface Figure extends PlanWindow {
  taken: Span;
  /** Of the request that it came with. */
  model?: string;
}

/** The share of a limit at which the user is warned. A warning without a figure counts as this much. */
export const NEAR = 0.8;

/** Two sources may round the same reset differently. Two periods' resets are hours apart. */
const SAME_RESET_MS = 600_000;

/** Whether `next` takes the place of `held`, which is of the same limit. */
export function replaces(next: Figure, held: Figure): boolean {
  if (isAfter(next.taken, held.taken)) return true;
  if (isAfter(held.taken, next.taken)) return false;
  // The times do not tell. But periods follow one another, and within one, usage only grows.
  const gap = next.resetsAt && held.resetsAt ? next.resetsAt - held.resetsAt : 0;
  if (Math.abs(gap) > SAME_RESET_MS) return gap > 0;
  return !isAhead(held.resetsAt) || (isAhead(next.resetsAt) && (next.used ?? NEAR) >= (held.used ?? NEAR));
}

/** Whether `later` is surely the later one. If the clock was set back, what now lies ahead is from before that. */
export function isAfter(later: Span, earlier: Span): boolean {
  return later.to <= Date.now() && (later.from >= earlier.to || earlier.to > Date.now());
}

/** A period with no known end goes on. */
export function isAhead(end: number | undefined): boolean {
  return end === undefined || end > Date.now();
}
