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
  /** Runs the import of the MCP client, for a loader that must take one import at a time. Default: just imports. */
  load?<Module>(importer: () => Promise<Module>): Promise<Module>;
  /** Tells the user something that the model does not see. */
  notify(text: string, level?: "info" | "warning"): void;
}
