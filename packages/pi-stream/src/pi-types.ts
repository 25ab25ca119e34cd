import type * as pi from "@mariozechner/pi-ai";
import type { Failure } from "@pi-claude/wire-protocol";

export type Model = pi.Model<string>;

/** pi 1.10 keeps the prompt and each change of tools in messages of this kind. */
export interface SystemMessage {
  role: "system";
  content: string | pi.TextContent[];
  toolsAdded?: pi.Tool[];
  toolsRemoved?: { name: string }[];
}

export type Message = pi.UserMessage | pi.AssistantMessage | pi.ToolResultMessage | SystemMessage;

/** pi 0.73 sets the first two fields. pi 1.10 leaves them out, and has system messages. */
export interface Context {
  systemPrompt?: string;
  tools?: pi.Tool[];
  messages: Message[];
}

/** With those that only pi 1.10 passes. */
export type StreamOptions = Omit<pi.SimpleStreamOptions, "headers" | "fetch" | "onProviderStreamEvent"> & {
  /** `null` removes a header. */
  headers?: Record<string, string | null>;
  fetch?: typeof fetch;
  onProviderStreamEvent?(event: unknown, model: Model): void | Promise<void>;
  /** A summary or other call beside the conversation. On `cli` it gets its own prompt and tools only, and no spare. */
  aside?: boolean;
  /** The caller's `onPayload` fits the request to the window, so the output cap is not lowered beforehand. */
  fitted?: boolean;
};

/** A reply of either transport. One that failed has `errorCode`. */
export type Reply = pi.AssistantMessage & Partial<Failure>;

export type DoneEvent = Extract<pi.AssistantMessageEvent, { type: "done" }>;

export interface ErrorEvent {
  type: "error";
  reason: "error" | "aborted";
  error: pi.AssistantMessage & Failure;
}

/** What the transports use of the module `pi-ai`. The optional functions are those of pi 1.10. */
export interface PiModule {
  createAssistantMessageEventStream(): pi.AssistantMessageEventStream;
  calculateCost(model: Model, usage: pi.Usage): pi.Usage["cost"];
  parseJsonWithRepair(json: string): unknown;
  parseStreamingJson(json: string): unknown;
  /** Moves `systemPrompt` and `tools` into a system message. */
  normalizeContext?(context: Context): Context;
  getCurrentSystemPrompt?(messages: Message[]): string | undefined;
  getCurrentTools?(messages: Message[]): pi.Tool[];
}
