import type { Search } from "@pi-claude/pi-stream/search";
import type { CliEvent } from "./events.ts";
import type { Inspection, InspectOptions } from "./inspect.ts";
import type { PlanState } from "./plan/account-stops.ts";
import type { Env } from "./process/find-program.ts";
import type { Advice, CliSettings } from "./settings.ts";

type AnyFunction = (...args: never[]) => unknown;

/** The module `@mariozechner/pi-ai` or `@earendil-works/pi-ai/compat`. */
export interface PiAi {
  streamSimple: AnyFunction;
  createAssistantMessageEventStream: AnyFunction;
  calculateCost: AnyFunction;
  parseJsonWithRepair: AnyFunction;
  parseStreamingJson?: AnyFunction;
}

export interface CliTransportOptions<Ai extends PiAi> {
  ai: Ai;
  settings?: CliSettings;
  /** What the CLI inherits, less `ANTHROPIC_API_KEY`. Default: `process.env`. */
  env?: Env;
  /** The folder that the CLI names to the model. Default: `process.cwd()`. */
  cwd?: string;
  /** Holds what the CLI last said of the plan. Transports that share one all stop when usage credits begin to pay. */
  plan?: PlanState;
  /** The folder for the key with which `claudeNotes` are encrypted. Default: `~/.local/state/pi-claude`. */
  stateDir?: string;
  /** An empty object at first. Transports that share one share `maxProcesses` and the limit on spares. */
  pool?: object;
  /** Closes the transport for good: later requests end as aborted, and start nothing. */
  signal?: AbortSignal;
  /** Is asked as each process names its version, before it is given a prompt. An old CLI names none. */
  adviceFor?(version: string | undefined): Advice | undefined;
  onEvent?(event: CliEvent): void;
}

/** Names no type of pi-ai's, since either of its two packages may be the one that is installed. */
type Arguments<Ai extends PiAi> = [
  model: Parameters<Ai["streamSimple"]>[0],
  context: Parameters<Ai["streamSimple"]>[1],
  options?: NonNullable<Parameters<Ai["streamSimple"]>[2]> & {
    aside?: boolean;
    fitted?: boolean;
    lastPrompt?: boolean;
  },
];

export interface CliTransport<Ai extends PiAi> {
  /** Never throws, and ends in exactly one `done` or `error`. */
  stream(...request: Arguments<Ai>): ReturnType<Ai["streamSimple"]>;
  /** Starts a spare for the next prompt after this context. Needs `options.sessionId`. Never rejects. */
  prewarm(...request: Arguments<Ai>): Promise<void>;
  /** Ends the spares, or that of one `sessionId`, and starts none for its requests that are under way. */
  dropSpares(sessionId?: string): void;
  /** The CLI's version, account and models, at no cost in tokens. Rejects with a `ClaudeError`. */
  inspect(options?: InspectOptions): Promise<Inspection>;
  /** A web search by the CLI, in one model request. Rejects with a `ClaudeError`. */
  search: Search<Arguments<Ai>[0]>;
  /** Aborts what is under way, ends every process and removes every file. The transport can be used again. */
  close(): Promise<void>;
}
