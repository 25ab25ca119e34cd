import type { EventEmitter } from "node:events";
import type { AssistantMessageEvent, Context, Model, SimpleStreamOptions } from "@mariozechner/pi-ai";
import type { ProviderConfig } from "@mariozechner/pi-coding-agent";
import type { Search } from "@pi-claude/pi-stream";
import type { Account } from "@pi-claude/wire-protocol";
import type { Config } from "../config/index.ts";
import type { Standing } from "./limits/limits.ts";
import type { Plan } from "./limits/plan.ts";
import type { Refusals } from "./refusals.ts";

/** One way to reach the model, with all that the rest of the extension asks of it. */
export interface Backend {
  /** For the user and for keys. What differs between backends is a member here, never a test of this name. */
  readonly name: Config["transport"];

  /** Never throws, and ends in exactly one `done` or `error`. */
  stream(...request: StreamArguments): AsyncIterable<AssistantMessageEvent>;
  search: Search<Model<string>>;
  /** Gets ready for the next prompt after this context. Absent if nothing is to be gained by that. */
  readonly prewarm?: (...request: StreamArguments) => Promise<void>;
  /** Tokens that are added to a request after the budget has fitted it. */
  overheadTokens(aside: boolean): number;
  /** Whether even a small request to this model asks the service for the long context window. */
  asksForLongWindow(model: Model<string>): boolean;
  /** Whether the model gets Claude Code's system prompt in place of pi's. */
  readonly replacesPrompt: boolean;
  /** Whether each request passes through the organisation's hooks for a session's start and for a prompt. */
  readonly runsManagedHooks: boolean;
  /** The server whose prompt cache pi may keep warm. Absent if no request is ever to be sent for that. */
  readonly warmsAt?: string;

  /** What pi calls for `/login` and for a stored login. */
  readonly login: LoginHooks;
  /** Asks no model. With `usage`, the limits are brought up to date too. */
  connection(options: { model?: string; usage?: boolean }): Promise<Connection>;
  /** Finds out whether the user is signed in, and emits `signIn`. After a prompt, it starts no program for that. */
  checkSignIn(hasPrompted: boolean): Promise<void>;
  /** What requests sign in with once pi's stored login is gone, as a sentence. */
  afterLogout(): string;

  readonly standing: Standing;
  readonly refusals: Refusals;
  /** Absent if there is never a plan, with stops to lift and resets to wait for. */
  readonly plan?: Plan;

  /** `catalog` has the ids of pi's own Anthropic models. */
  offer(catalog: string[]): Offer;
  /** The model that the user's Claude Code would start on. Asks no model. Absent if the backend has no such program. */
  ownModel?(projectModel: string | undefined): Promise<string | undefined>;

  /** For `/claude doctor`, which also asks the backend that is not in use. Asks no model. */
  checkUp(): Promise<Checkup>;
  /** How many requests the live check may make so that the service gets three at most. */
  readonly liveRequests: number;
}

/** What a backend knows of its surroundings, and where it says what it has learned. */
export interface Hub extends EventEmitter<BackendEvents> {
  /** The backend in use. */
  readonly current: Backend;
}

export interface BackendEvents {
  /** The offer of models may have changed. */
  models: [];
  /** The standing may have changed. */
  limits: [];
  /** From the backend in use: why the user is signed out, or nothing if they are signed in. */
  signIn: [problem: string | undefined];
}

export type StreamArguments = [
  model: Model<string>,
  context: Context,
  options: SimpleStreamOptions & { aside?: boolean; fitted?: boolean; attended?: boolean },
];

export type LoginHooks = Pick<NonNullable<ProviderConfig["oauth"]>, "login" | "refreshToken" | "getApiKey">;

export type Row = [label: string, text: string];

/** Neither `method` nor `payer` names a person or an organisation. */
export interface SignIn {
  method: string;
  payer: string;
  /** Why a request would fail. */
  problem?: string;
}

/** It has a `payer`, a `problem` or both. */
export interface Connection extends Partial<Omit<SignIn, "method">> {
  /** The transport, the server, the account and the sign-in, as far as they are known. */
  rows: Row[];
  /** The account's own answer on its limits, if that was asked for and it gave one. */
  usage?: unknown;
}

/** The models that a backend serves. */
export interface Offer {
  ids: string[];
  /** The account's default. */
  defaultId?: string;
  /** Not on offer, but a setting or a session may name them. */
  kept?: string[];
  /** What the backend says of models that pi's catalog may lack. */
  described?: KnownModel[];
  /** The shortest that the cache of a turn lasts. Absent if pi is not to keep it warm. */
  cacheRetention?: "long" | "short";
  /** The limits that it serves a model with, where they may be lower than those of the model that `like` names. */
  limitsOf(id: string, like: string): { contextWindow?: number; maxTokens?: number };
}

/** What is kept of a model that the CLI lists. Prices are in dollars for a million tokens, and 0 if it gave none. */
export interface KnownModel {
  id: string;
  efforts: string[];
  alwaysThinks: boolean;
  inputPrice: number;
  outputPrice: number;
}

export interface Checkup {
  checks: Check[];
  /** Absent if it could not be found out. */
  signIn?: SignIn;
  /** So that the report can leave out its names. */
  account?: Account;
  /** Why the account's stops cannot be read. */
  stopProblem?: string;
  /** Thinking that is in pi's request is not known to reach the service. */
  mayDropThinking?: boolean;
}

export interface Check {
  /** `note` is worth knowing, and stops nothing. */
  result: "ok" | "note" | "fix";
  name: string;
  detail: string;
  remedy?: string;
}
