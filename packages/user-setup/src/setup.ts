import type { ExtensionContext } from "@mariozechner/pi-coding-agent";

export type Env = Record<string, string | undefined>;

/** What every part of this package is handed by the extension that uses it. */
export interface SetupOptions {
  /** The id of the provider that serves Claude models. */
  provider: string;
  agentDir: string;
  home: string;
  env: Env;
  /** Fires when pi shuts the session down, or a program disposes of it. Every timer and server ends with it. */
  signal: AbortSignal;
  /** Takes a clean-up to call after `signal` has fired. A shutdown should wait for it. It never rejects. */
  onEnd(cleanUp: () => Promise<void>): void;
  /** Runs each late import of ours, for a loader that must take one import at a time. Default: just imports. */
  load?<Module>(importer: () => Promise<Module>): Promise<Module>;
  /** Tells the user something that the model does not see. */
  notify(text: string, level?: "info" | "warning"): void;
}

export interface GuardOptions extends SetupOptions {
  /** With `blocked`, the config has a mistake, and the rest is a guess. */
  settings(): { permissions: boolean; hooks: boolean; plugins?: boolean; configDir?: string; blocked?: string };
  host?: HookHost;
}

/** What hooks need to know of the program around them. */
interface HookHost {
  isSubagent(): boolean;
  /** Whether requests go through the `claude` program, which runs some of the organisation's hooks itself. */
  cliServesModel(): boolean;
  /** Whether pi's file tools drop a leading `@` from a path, and make its odd spaces plain. */
  tidiesPaths: boolean;
  /** A shutdown waits for `task` while the session still works. */
  beforeShutdown(task: (ctx: ExtensionContext) => unknown): void;
  /** Reports an answer or a failure as `pi -p` does. In JSON mode only a prompt that `isUnsent` counts, since no event tells of it. */
  printAnswer(answer: { text: string; failed: boolean; isUnsent?: boolean }): Promise<void>;
  /** In pi's terminal, shows `message` until `task` has ended. Esc fires its signal. */
  cancellable(
    ctx: ExtensionContext,
    message: string,
    task: (signal: AbortSignal) => Promise<unknown>,
  ): Promise<unknown>;
  /** Claude Code's name for an MCP tool. */
  mcpName(piName: string): string | undefined;
}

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

/** A row of the doctor's report. It names files, and quotes nothing from them. */
export interface CarryOverCheck {
  /** `note` is worth knowing, and stops nothing. */
  result: "ok" | "note" | "fix";
  name: string;
  detail: string;
  remedy?: string;
}
