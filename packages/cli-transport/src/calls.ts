import { redact } from "@pi-claude/pi-stream/redact";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { aborted } from "./launch/deadline.ts";
import type { Env } from "./process/find-program.ts";

export interface Call {
  /** Fires when the caller aborts, or the transport closes. */
  signal: AbortSignal;
  /** False once its conversation's spare has been dropped since it began. */
  wantsSpare(): boolean;
}

interface Caller {
  signal?: AbortSignal;
  sessionId?: string;
}

/** The calls to a transport that are under way. */
export class Calls {
  readonly #open = new Set<{ stop: AbortController; sessionId?: string; wantsSpare: boolean }>();
  readonly #env: Env;
  readonly #closed: AbortSignal | undefined;

  constructor(env: Env, closed: AbortSignal | undefined) {
    this.#env = env;
    this.#closed = closed;
  }

  /** Rejects only with a `ClaudeError`, which holds no secret of the environment. */
  async run<Result>({ signal, sessionId }: Caller, work: (call: Call) => Promise<Result>): Promise<Result> {
    if (signal?.aborted || this.#closed?.aborted) throw aborted();
    const open = { stop: new AbortController(), sessionId, wantsSpare: true };
    const abort = (): void => open.stop.abort();
    signal?.addEventListener("abort", abort);
    this.#open.add(open);
    try {
      return await work({ signal: open.stop.signal, wantsSpare: () => open.wantsSpare });
    } catch (thrown) {
      const { code, message, headline } = open.stop.signal.aborted ? aborted() : ClaudeError.from(thrown);
      throw new ClaudeError(code, redact(message, { env: this.#env }), headline);
    } finally {
      // A process that winds up after its call has returned starts no spare, since `close` could no longer stop it.
      open.wantsSpare = false;
      this.#open.delete(open);
      signal?.removeEventListener("abort", abort);
    }
  }

  /** For one conversation, or for all. */
  forgoSpares(sessionId?: string): void {
    for (const open of this.#open) if (sessionId === undefined || open.sessionId === sessionId) open.wantsSpare = false;
  }

  abortAll(): void {
    for (const { stop } of this.#open) stop.abort();
  }
}
