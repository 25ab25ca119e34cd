import { aborted, redact } from "@pi-claude/pi-stream";
import { ClaudeError, type Handshake } from "@pi-claude/wire-protocol";
import { SignedOutError } from "./launch/by-hand.ts";
import type { CliPlace } from "./launch/claude-folder.ts";

export interface Call {
  /** Fires when the caller aborts, or the transport closes. */
  signal: AbortSignal;
  /** False once it has closed, or its conversation's spare has been dropped since it began. */
  wantsSpare(): boolean;
  /** The error to report for anything that was thrown. It holds no secret of the environment. */
  explain(thrown: unknown): ClaudeError;
  close(): void;
}

interface Caller {
  signal?: AbortSignal;
  sessionId?: string;
}

/** The calls to a transport that are under way. */
export class Calls {
  /** The latest. It decides what to tell a user who is signed out. */
  handshake: Handshake | undefined;
  readonly #open = new Set<{ stop: AbortController; sessionId?: string; wantsSpare: boolean }>();
  readonly #place: CliPlace;
  readonly #closed: AbortSignal | undefined;

  constructor(place: CliPlace, closed: AbortSignal | undefined) {
    this.#place = place;
    this.#closed = closed;
  }

  open({ signal, sessionId }: Caller): Call {
    const open = { stop: new AbortController(), sessionId, wantsSpare: true };
    const abort = (): void => open.stop.abort();
    if (signal?.aborted || this.#closed?.aborted) abort();
    signal?.addEventListener("abort", abort);
    this.#open.add(open);
    return {
      signal: open.stop.signal,
      wantsSpare: () => open.wantsSpare,
      explain: (thrown) => {
        const error = thrown instanceof SignedOutError ? thrown.withRemedy(this.#place, this.handshake) : thrown;
        const { code, message, headline } = open.stop.signal.aborted ? aborted() : ClaudeError.from(error);
        return new ClaudeError(code, redact(message, { env: this.#place.env }), headline);
      },
      close: () => {
        // A process that winds up after its call starts no spare, since the transport could no longer stop that.
        open.wantsSpare = false;
        this.#open.delete(open);
        signal?.removeEventListener("abort", abort);
      },
    };
  }

  /** A call that is over when `work` is. Rejects only with a `ClaudeError`. */
  async run<Result>(caller: Caller, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const call = this.open(caller);
    try {
      call.signal.throwIfAborted();
      return await work(call.signal);
    } catch (thrown) {
      throw call.explain(thrown);
    } finally {
      call.close();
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
