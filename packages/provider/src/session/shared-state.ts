import type { PlanState } from "@pi-claude/cli-transport";
import type { Account, MessagesRequest } from "@pi-claude/wire-protocol";
import type { Config } from "../config/index.ts";
import type { StreamFunction } from "../host/pi-ai.ts";

export interface SharedPlan extends PlanState {
  /** As the latest handshake named it. */
  account?: Account;
  /** When the user last heard that usage credits paid, and until when they will, by session and stop. */
  toldOfCredits?: Map<string, { at: number; until?: number }>;
}

/** A session that shows the limits. A subagent's replies use the same ones. */
export interface Watcher {
  hasUI: boolean;
  id: string | undefined;
  /** A tool of its own is running, so it has another request to make. */
  isInTool: boolean;
  notify(text: string): void;
  redraw(): void;
}

/** Who paid for a reply that began at `at`, in epoch milliseconds. */
export interface Payment {
  at: number;
  byPlan: boolean;
}

/** A turn's request as it was sent. */
export interface LastTurn {
  server: string;
  request: MessagesRequest;
  /** Epoch milliseconds. */
  sentAt: number;
}

/** pi loads the extension anew for each session, reload and subagent. This is what those copies have in common. */
export interface SharedState {
  /** By session id, oldest first. */
  streams: Map<string, StreamFunction>;
  /** By the signal of a compaction or a branch summary, whose requests name no session. */
  summaries: WeakMap<AbortSignal, StreamFunction>;
  /** Chosen with `/claude transport`. A new session must not change who pays. */
  transport?: Config["transport"];
  /** What a command that reloads pi leaves for the next copy to say. */
  afterReload?: string;
  /** The id of a session that was waiting for the plan's reset when its copy ended. */
  leftWaiting?: string;
  /** For each `cli.configDir`, so that a new session does not spend usage credits to find them paying. */
  plans: Map<string | undefined, SharedPlan>;
  /** The count of `claude` processes, so that their limits hold for the whole of pi. */
  pool: object;
  /** Tokens of a workload identity, whose assertion may be exchanged only once. */
  tokens: Map<string, object>;
  // After an update and a reload, an earlier release has made this object, without the fields below.
  /** The figures of each account and gateway. */
  limits?: Map<string, object>;
  /** Oldest first. */
  watchers?: Set<Watcher>;
  /** The latest, in the order of time. */
  payments?: Payment[];
  /** By pi's payload hook, which lasts exactly as long as its session. */
  lastTurns?: WeakMap<object, LastTurn>;
}

const KEY = Symbol.for("pi-claude.shared.v2");

export function sharedState(): SharedState {
  const holder = globalThis as { [KEY]?: SharedState };
  holder[KEY] ??= { streams: new Map(), summaries: new WeakMap(), plans: new Map(), pool: {}, tokens: new Map() };
  return holder[KEY];
}
