import type { StreamEvent } from "@pi-claude/wire-protocol";
import type { TokenUsage } from "./recorded-request.ts";

export type Reply = MessageReply | FailureReply;

export interface MessageReply extends ReplyOptions {
  type: "message";
  blocks: ReplyBlock[];
}

export interface FailureReply {
  type: "failure";
  status: number;
  error: { type: string; message: string };
  /** Sent as it is, in place of the API's error object. */
  rawBody?: string;
  headers?: Record<string, string>;
}

export type ReplyBlock =
  | { type: "text"; text: string; cites?: Source[] }
  | { type: "web_search"; query: string; found: Source[] | { errorCode: string } }
  | { type: "thinking"; thinking: string }
  | { type: "redacted_thinking" }
  | { type: "tool_call"; name: string; json: string; id?: string; verbatim?: boolean }
  | RawBlock;

export interface RawBlock {
  type: "raw";
  block: ServerEvent;
  deltas: ServerEvent[];
}

/** A page that a web search found. */
export interface Source {
  url: string;
  title: string;
  pageAge?: string;
  /** The passage that a text cites. */
  quote?: string;
}

/** An event as it goes on the wire. */
export type ServerEvent = { type: string; [field: string]: unknown };

/** A place in a reply: after that many events (0 is before the headers), or after the first event of that type. */
export type StreamPoint = number | StreamEvent["type"];

export type Fault =
  /** `cut` drops the connection, `end` finishes the response as if it were whole, `stall` goes silent. */
  | { type: "cut" | "end" | "stall"; after: StreamPoint }
  /** Sends an `error` event, `overloaded_error` by default, and ends. */
  | { type: "error"; after: StreamPoint; error?: { type: string; message: string } };

export interface ReplyOptions {
  /** Any string. Default: `tool_use` when the reply calls a tool, else `end_turn`. */
  stopReason?: string;
  /** Wait before the headers. */
  delayMs?: number;
  /** Characters in a delta. Default: 16, or as many as keep a block within 64 deltas. */
  chunkSize?: number;
  /** Wait before each delta. */
  chunkDelayMs?: number;
  headers?: Record<string, string>;
  /** Reported in place of the simulated figures. */
  usage?: Partial<TokenUsage>;
  /** Replaces figures in the last usage only, as a gateway does that ends with zeros. */
  lastUsage?: Partial<TokenUsage>;
  /** The model that answers. Default: the one asked for. */
  model?: string;
  /** Characters of each block that come in `content_block_start`. A tool's input comes there only if all of it fits. */
  inFirstEvent?: number;
  /** Changes the stream in any other way. */
  editEvents?: (events: ServerEvent[]) => ServerEvent[];
  /** Pauses the reply, by default before the headers, until the promise resolves. */
  hold?: { until: Promise<unknown>; after?: StreamPoint };
  fault?: Fault;
}

/** A model reply of these blocks. An argument that is not a block holds options. */
export function reply(...parts: (ReplyBlock | ReplyOptions)[]): MessageReply {
  const blocks = parts.filter((part) => "type" in part);
  const options = parts.filter((part) => !("type" in part));
  return Object.assign({ type: "message", blocks }, ...options);
}

export function text(value: string, options: { cites?: Source[] } = {}): ReplyBlock {
  return { type: "text", text: value, ...options };
}

/** A search that the service runs itself, and what it found. The request must offer the search tool. */
export function webSearch(query: string, found: Source[] | { errorCode: string }): ReplyBlock {
  return { type: "web_search", query, found };
}

export function thinking(value: string): ReplyBlock {
  return { type: "thinking", thinking: value };
}

export function redactedThinking(): ReplyBlock {
  return { type: "redacted_thinking" };
}

/** A block of any type. `block` opens it and each of `deltas` follows, all exactly as given. */
export function rawBlock(block: ServerEvent, deltas: ServerEvent[] = []): ReplyBlock {
  return { type: "raw", block, deltas };
}

/**
 * Calls the offered tool that `name` stands for (`read` finds `mcp__pi__read` or `Read`), unless `verbatim` is set.
 * A string as `input` is sent as the raw argument JSON, broken or not.
 */
export function toolCall(
  name: string,
  input: Record<string, unknown> | string,
  idOrOptions: string | { id?: string; verbatim?: boolean } = {},
): ReplyBlock {
  const json = typeof input === "string" ? input : JSON.stringify(input);
  return { type: "tool_call", name, json, ...(typeof idOrOptions === "string" ? { id: idOrOptions } : idOrOptions) };
}

export function apiFailure(
  status: number,
  type: string,
  message: string,
  headers?: Record<string, string>,
): FailureReply {
  return { type: "failure", status, error: { type, message }, headers };
}

/** An error in a gateway's or a proxy's own form. A string goes out as plain text, an object as JSON. */
export function rawFailure(status: number, body: string | object, headers?: Record<string, string>): FailureReply {
  const [rawBody, type] = typeof body === "string" ? [body, "text/plain"] : [JSON.stringify(body), "application/json"];
  return { ...apiFailure(status, "raw", rawBody, { "content-type": type, ...headers }), rawBody };
}
