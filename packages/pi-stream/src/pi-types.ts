import type * as pi from "@mariozechner/pi-ai";
import type { Failure, MessagesRequest } from "@pi-claude/wire-protocol";

export type Model = pi.Model<string>;

/** pi keeps the prompt and each change of tools in messages of this kind. */
export interface SystemMessage {
  role: "system";
  content: string | pi.TextContent[];
  toolsAdded?: pi.Tool[];
  toolsRemoved?: { name: string }[];
}

export type Message = pi.UserMessage | pi.AssistantMessage | pi.ToolResultMessage | SystemMessage;

/** The prompt and the tools are either in the first two fields, or in system messages. */
export interface Context {
  systemPrompt?: string;
  tools?: pi.Tool[];
  messages: Message[];
}

/** pi's options for a request, and some of ours. */
export type StreamOptions = Omit<pi.SimpleStreamOptions, "headers" | "fetch" | "onProviderStreamEvent"> & {
  /** `null` removes a header. */
  headers?: Record<string, string | null>;
  fetch?: typeof fetch;
  onProviderStreamEvent?(event: unknown, model: Model): void | Promise<void>;
  /** A summary or other call beside the conversation. On `cli` it gets its own prompt and tools only, and no spare. */
  aside?: boolean;
  /** The caller's `onPayload` fits the request to the window, so the output cap is not lowered beforehand. */
  fitted?: boolean;
  /** No prompt will follow this one, so on `cli` a reply that has ended the run gets no spare. */
  lastPrompt?: boolean;
  /** A person is in this conversation, so on `oauth` the cache retention `"auto"` is an hour. */
  attended?: boolean;
};

/**
 * What pi passes to a stream function.
 * @internal
 */
export interface Request {
  model: Model;
  context: Context;
  options: StreamOptions;
}

/**
 * pi names the betas in the request, and expects its client to make a header of them.
 * @internal
 */
export type PiRequest = MessagesRequest & { betas?: string[] };

/** A reply of either transport. One that failed has `errorCode`. */
export type Reply = pi.AssistantMessage & Partial<Failure>;

export type DoneEvent = Extract<pi.AssistantMessageEvent, { type: "done" }>;

export interface ErrorEvent {
  type: "error";
  reason: "error" | "aborted";
  error: pi.AssistantMessage & Failure;
}

/**
 * What the transports use of the module `pi-ai`. Not every version has the optional functions.
 * @internal
 */
export interface PiModule {
  createAssistantMessageEventStream(): pi.AssistantMessageEventStream;
  calculateCost(model: Model, usage: pi.Usage): pi.Usage["cost"];
  parseJsonWithRepair(json: string): unknown;
  /** Moves `systemPrompt` and `tools` into a system message. */
  normalizeContext?(context: Context): Context;
  getCurrentSystemPrompt?(messages: Message[]): string | undefined;
  getCurrentTools?(messages: Message[]): pi.Tool[];
  isRetryableAssistantError?(message: pi.AssistantMessage): boolean;
  /** pi's Anthropic stream. */
  streamAnthropic(model: object, context: Context, options: object): pi.AssistantMessageEventStream;
}
