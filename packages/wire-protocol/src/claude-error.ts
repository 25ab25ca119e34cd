/** What the caller should do about a failure. */
export type Recovery = "retry" | "compact" | "stop";

const RECOVERY = {
  rate_limited: "retry",
  overloaded: "retry",
  server_error: "retry",
  connection: "retry",
  stalled: "retry",
  crashed: "retry",
  incomplete_reply: "retry",
  out_of_resources: "retry",
  context_overflow: "compact",
  aborted: "stop",
  cli_missing: "stop",
  cli_unusable: "stop",
  signed_out: "stop",
  login_failed: "stop",
  plan_spent: "stop",
  usage_credits: "stop",
  plan_refused: "stop",
  window_not_included: "stop",
  refused: "stop",
  prompt_blocked: "stop",
  too_large: "stop",
  protocol: "stop",
  config: "stop",
  unexpected: "stop",
} as const satisfies Record<string, Recovery>;

export type ErrorCode = keyof typeof RECOVERY;

/** The one error type of pi-claude. `message` says what happened and what to do, and holds no secret. */
export class ClaudeError extends Error {
  override readonly name = "ClaudeError";
  readonly code: ErrorCode;
  readonly recovery: Recovery;
  /** The start of `message`, set where the rest is advice or a program's own output, which could hold anything. */
  readonly headline?: string;

  constructor(code: ErrorCode, message: string, headline?: string) {
    super(message);
    if (headline) this.headline = headline;
    this.code = code;
    this.recovery = RECOVERY[code];
  }

  /** Any thrown value as a `ClaudeError`. */
  static from(thrown: unknown): ClaudeError {
    if (thrown instanceof ClaudeError) return thrown;
    // Two packages can each bring their own copy of this class.
    const { name, code, message = "", headline } = (thrown ?? {}) as Partial<ClaudeError>;
    if (name === "ClaudeError" && code && code in RECOVERY) return new ClaudeError(code, message, headline);
    return new ClaudeError("unexpected", thrown instanceof Error ? thrown.message : String(thrown));
  }
}
