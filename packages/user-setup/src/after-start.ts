/** Lets pi draw its first screen and take its first command before other code holds its only thread. */
const AFTER_START_MS = 50;

/** Runs `task` soon after the session's start, unless it has ended by then. A failure never reaches pi. */
export function afterStart(signal: AbortSignal, task: () => Promise<unknown>): void {
  const cancel = (): void => clearTimeout(timer);
  const timer = setTimeout(() => {
    signal.removeEventListener("abort", cancel);
    if (!signal.aborted) task().catch(() => {});
  }, AFTER_START_MS).unref();
  signal.addEventListener("abort", cancel, { once: true });
}
