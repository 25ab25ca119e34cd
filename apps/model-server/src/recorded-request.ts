import type { IncomingHttpHeaders } from "node:http";
import type { MessagesRequest } from "@pi-claude/wire-protocol";
import type { Refusal } from "./refusal.ts";

export interface TokenUsage {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
  cache_creation: { ephemeral_5m_input_tokens: number; ephemeral_1h_input_tokens: number };
  server_tool_use?: { web_search_requests: number };
}

/** One `POST /v1/messages`. Times are from `performance.now()`. */
export interface RecordedRequest {
  /** Has no messages when the body was not a request at all, or was too large to read. */
  body: MessagesRequest;
  headers: IncomingHttpHeaders;
  /** With its query. */
  path: string;
  /** When the last byte arrived, before any parsing. */
  receivedAt: number;
  /** When the response ended or its connection closed. */
  finishedAt?: number;
  /** All zero unless the answer was a model reply. */
  usage: TokenUsage;
  /** Why the server turned the request down. A scripted failure is not a refusal. */
  refusal?: Refusal;
  /** Thinking blocks whose prefix had changed, and which `drop_block` let through. */
  droppedThinking: number;
  /** The client went away before the response ended. */
  closedEarly: boolean;
}

export interface OtherRequest {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export function newRecord(path: string, headers: IncomingHttpHeaders): RecordedRequest {
  return {
    body: { model: "", max_tokens: 0, messages: [] },
    headers,
    path,
    receivedAt: performance.now(),
    usage: {
      input_tokens: 0,
      output_tokens: 0,
      cache_read_input_tokens: 0,
      cache_creation_input_tokens: 0,
      cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 0 },
    },
    droppedThinking: 0,
    closedEarly: false,
  };
}
