export type PromptMode = "pi" | "append" | "claude";

/** How history reaches the CLI: as real turns, or as labelled text if those do not work on its version. */
export type HistoryForm = "turns" | "text";

export interface CliSettings {
  /** A name on PATH, or a path. Default: `"claude"`. */
  command?: string;
  /** The CLI's config folder, which selects its account. */
  configDir?: string;
  /** @internal The text for `CLAUDE_CONFIG_DIR`, where it is not that of `configDir`. */
  configDirAsWritten?: string;
  /** @internal Variables that outrank a wrapper's. A process that does not report them in force gets no prompt. */
  pinnedEnv?: Record<string, string>;
  /** Default: `"pi"`, the caller's prompt alone. `"append"` puts the CLI's first; `"claude"` uses only the CLI's. */
  systemPrompt?: PromptMode;
  /** `"claude"` offers the CLI's built-ins in place of pi's. The caller still runs every call. */
  tools?: "pi" | "claude";
  /** Pass `ANTHROPIC_API_KEY` on. It outranks a plan, and bills per token. */
  useApiKey?: boolean;
  /** Go on after the CLI has reported that usage credits are paying. */
  allowUsageCredits?: boolean;
  /** Keep a spare process for each `sessionId`. Default: `true`. */
  prewarm?: boolean;
  /** How many processes serve requests at once. Further requests wait their turn. Default: 8. */
  maxProcesses?: number;
  /** How long the model may be silent. Default: 300. */
  idleTimeoutSeconds?: number;
}

/** What does not work on one version of the CLI, as its self-test has shown. */
export interface Advice {
  history?: HistoryForm;
  spares?: false;
}

export const IDLE_SECONDS = 300;
