import { ClaudeError } from "./claude-error.ts";
import type { CliRequest, ControlRequest, ControlResponse, HostRequest } from "./control.ts";
import type { ContentBlock, StreamEvent, Usage } from "./messages.ts";

/** A line that `claude -p --output-format stream-json` prints. Only the fields that pi-claude reads are typed. */
export type CliFrame =
  | ControlRequest<CliRequest>
  | ControlResponse
  | SystemFrame
  | { type: "stream_event"; event: StreamEvent }
  | AssistantFrame
  | ResultFrame
  | { type: "transcript_mirror"; entries: TranscriptEntry[] }
  | { type: "rate_limit_event"; rate_limit_info: RateLimitInfo }
  | { type: "unknown"; frame: Record<string, unknown> };

/** A line for `--input-format stream-json`. */
export type HostFrame =
  | ControlRequest<HostRequest>
  | ControlResponse
  /**
   * `client_composed` keeps the CLI from reading `@file` and `/command` in the text. With `shouldQuery: false`, the turn
   * ends without asking the model.
   */
  | {
      type: "user";
      message: { role: "user"; content: ContentBlock[] };
      client_composed?: boolean;
      shouldQuery?: boolean;
    }
  | { type: "assistant"; message: AssistantTurn };

interface SystemFrame {
  type: "system";
  subtype: string;
  status?: string | null;
  tools?: string[];
  prompt_submit_outcome?: { reason?: string };
}

export interface AssistantTurn {
  type: "message";
  role: "assistant";
  id: string;
  model: string;
  content: ContentBlock[];
  stop_reason?: string | null;
  usage?: Usage;
}

/** Repeats a finished block of the reply. With `error`, the CLI wrote it and the model did not. */
export interface AssistantFrame {
  type: "assistant";
  message: AssistantTurn;
  error?: string;
  api_error_params?: { server_message?: string };
}

/** Ends a turn. A failed request has subtype `success` too: read `is_error`. */
export interface ResultFrame {
  type: "result";
  subtype: string;
  is_error?: boolean;
  result?: string;
  errors?: string[];
  api_error_status?: number | null;
  /** The `type` in the body of the service's error. */
  api_error_type?: string;
  terminal_reason?: string;
  stop_reason?: string | null;
  num_turns?: number;
  /** Set if the prompt never became a turn, as when a hook blocks it. */
  prompt_ending?: { kind: string };
}

/** A line of the CLI's transcript file. The format is the CLI's own. */
export interface TranscriptEntry {
  type: string;
  [field: string]: unknown;
}

/** Times are in seconds since 1970, and `utilization` runs from 0 to 1. */
export interface RateLimitInfo {
  status: "allowed" | "allowed_warning" | "rejected";
  resetsAt?: number;
  rateLimitType?: string;
  utilization?: number;
  /** The plan is spent, and usage credits pay. */
  isUsingOverage?: boolean;
  /** Usage credits pay for this model, though the plan may have room. */
  overageInUse?: boolean;
  unifiedWindows?: Record<string, { utilization?: number; resetsAt?: number } | undefined>;
}

/** For each known type, the field without which it means nothing. */
const PAYLOAD: ReadonlyMap<unknown, [field: string, fits: (value: unknown) => boolean]> = new Map([
  ["control_request", ["request", isObject]],
  ["control_response", ["response", isObject]],
  ["system", ["subtype", (value) => typeof value === "string"]],
  ["stream_event", ["event", isObject]],
  ["assistant", ["message", (value) => isObject(value) && isObjectList(value.content)]],
  ["result", ["subtype", (value) => typeof value === "string"]],
  ["transcript_mirror", ["entries", isObjectList]],
  ["rate_limit_event", ["rate_limit_info", isObject]],
]);

/** Types a parsed line. A type that a later CLI adds comes back as `unknown`; a broken known one is an error. */
export function toCliFrame(value: unknown): CliFrame {
  if (!isObject(value)) throw new ClaudeError("protocol", "The claude program printed JSON that is not a frame.");
  const [field, fits] = PAYLOAD.get(value.type) ?? [];
  if (!field || !fits) return { type: "unknown", frame: value };
  if (fits(value[field])) return value as unknown as CliFrame;
  throw new ClaudeError("protocol", `The claude program printed a ${value.type} frame without a valid "${field}".`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isObjectList(value: unknown): boolean {
  return Array.isArray(value) && value.every(isObject);
}
