import { aborted } from "@pi-claude/pi-stream";
import { ClaudeError } from "@pi-claude/wire-protocol";

/** How long output that has already arrived gets to be read, after a wait has run out. */
const MIN_GRACE_MS = 100;
const MAX_GRACE_MS = 5000;

interface Failing {
  fail(error: ClaudeError): void;
}

/** Fails a process when the caller aborts, or when the wait that is set runs out. */
export class Deadline {
  readonly #cli: Failing;
  readonly #signal: AbortSignal | undefined;
  readonly #abort = (): void => this.#cli.fail(aborted());
  #timer: NodeJS.Timeout | undefined;
  #wait = { seconds: 0, problem: "" };

  constructor(cli: Failing, signal: AbortSignal | undefined) {
    this.#cli = cli;
    this.#signal = signal;
    if (signal?.aborted) this.#abort();
    signal?.addEventListener("abort", this.#abort);
  }

  /** `problem` completes "The claude program ... in 5 s". */
  set(seconds: number, problem: string): void {
    clearTimeout(this.#timer);
    this.#wait = { seconds, problem };
    const due = Date.now() + seconds * 1000;
    const expire = (): void =>
      this.#cli.fail(new ClaudeError("stalled", `The claude program ${problem} in ${seconds} s, and was ended.`));
    // After Ctrl+Z or a laptop's sleep, timers run before pipes are read. The later the timer, the more may be waiting.
    this.#timer = setTimeout(() => {
      this.#timer = setTimeout(expire, Math.min(Math.max(Date.now() - due, MIN_GRACE_MS), MAX_GRACE_MS));
    }, seconds * 1000);
  }

  /** Starts the same wait anew. */
  refresh(): void {
    this.set(this.#wait.seconds, this.#wait.problem);
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#signal?.removeEventListener("abort", this.#abort);
  }
}

/** How long a process gets to start, given how long the model may be silent. */
export function startSeconds(idleSeconds: number): number {
  return Math.min(60, Math.max(idleSeconds, 10));
}
