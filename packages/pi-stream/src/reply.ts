import type * as pi from "@mariozechner/pi-ai";
import { ClaudeError, describeFailure, type ErrorCode } from "@pi-claude/wire-protocol";
import type { DoneEvent, ErrorEvent, Model, PiModule } from "./pi-types.ts";
import { incomplete, quote, type ReplyReader, WHOLE } from "./reply-reader.ts";
import { noUsage } from "./usage.ts";

/**
 * How the service ended a reply.
 * @internal
 */
export interface Ending {
  /** The service's own `stop_reason`. Undefined if none came. */
  stopReason: string | undefined;
  /** The service's reason for a refusal. */
  explanation?: string;
  /** The tool calls in the reply's content whose arguments did not arrive whole. */
  broken: ReadonlySet<unknown>;
}

/** Asking again would only be cut off at the same place. */
const CUT_OFF = ["max_tokens", "model_context_window_exceeded"];
/** The stop reasons that are known to be failures. Any that is in no list is one too. */
const FAILURES: ReadonlyMap<string, [ErrorCode, string]> = new Map([
  ["refusal", ["refused", "The model refused to complete the request"]],
  ["sensitive", ["refused", "The model refused to complete the request"]],
  [
    "schema_enforcement_failed",
    ["server_error", "The reply did not match a strict schema (schema_enforcement_failed)."],
  ],
]);
/** For a stop reason that pi knows and we do not: a known one that pi treats alike. */
const LIKE: Partial<Record<pi.StopReason, string>> = { stop: "end_turn", toolUse: "tool_use", length: "max_tokens" };

/** A reply from `model` before anything has arrived. */
export function emptyReply({ api, provider, id }: Pick<Model, "api" | "provider" | "id">): pi.AssistantMessage {
  const source = { api, provider, model: id, timestamp: Date.now() };
  return { role: "assistant", content: [], ...source, usage: noUsage(), stopReason: "stop" };
}

/** @internal */
export function hasFailed({ stopReason }: pi.AssistantMessage): boolean {
  return stopReason === "error" || stopReason === "aborted";
}

/**
 * Whether this very model made the reply, through the same provider. Only then do its signatures and its cache hold.
 * @internal
 */
export function isReplyOf(model: Model, reply: pi.AssistantMessage): boolean {
  return reply.api === model.api && reply.provider === model.provider && reply.model === model.id;
}

/** The event that ends a stream after a failure. It keeps what had arrived in `partial`. */
export function failedReply(partial: pi.AssistantMessage, thrown: unknown): ErrorEvent {
  const error = ClaudeError.from(thrown);
  const reason = error.code === "aborted" ? "aborted" : "error";
  return { type: "error", reason, error: { ...partial, stopReason: reason, ...describeFailure(error) } };
}

/** Takes the reply as pi's stream has ended it, and what the reader saw of it. Throws unless it is safe to act on. */
export function judgeReply(ai: PiModule, reply: pi.AssistantMessage, reader: ReplyReader): DoneEvent {
  const { stopReason, explanation, unknownBlock } = reader;
  const { errorMessage = "", ...message } = reply;
  if (!reader.hasEnded) throw new ClaudeError("unexpected", errorMessage);
  // A later pi may know the block. It is then in the content.
  if (unknownBlock !== undefined && reply.content.length < reader.blockCount) {
    throw new ClaudeError(
      "protocol",
      `The reply held a block of the unknown type ${quote(unknownBlock)}. Nothing was run.`,
    );
  }
  const calls = reply.content.filter((block) => block.type === "toolCall");
  const broken = new Set(calls.filter((_call, at) => !reader.wholeCalls[at]));
  const stated = "rawStopReason" in reply ? { ...message, rawStopReason: stopReason } : message;
  const isKnown = [...WHOLE, ...CUT_OFF, ...FAILURES.keys()].includes(stopReason ?? "");
  if (!isKnown && ai.isRetryableAssistantError?.(reply)) throw new ClaudeError("server_error", errorMessage);
  return finishReply(stated, { stopReason: (!isKnown && LIKE[reply.stopReason]) || stopReason, explanation, broken });
}

/**
 * The event that ends a stream well. Throws a `ClaudeError` if the reply is not safe to act on.
 * @internal
 */
export function finishReply(message: pi.AssistantMessage, { stopReason, explanation, broken }: Ending): DoneEvent {
  if (stopReason === undefined) throw incomplete("The reply stopped before its end.");
  const cutOff = CUT_OFF.includes(stopReason);
  if (!cutOff && !WHOLE.includes(stopReason)) {
    const unknown = `The reply may be incomplete: it has the unknown stop reason ${quote(stopReason)}. Nothing was run.`;
    const [code, words] = FAILURES.get(stopReason) ?? ["protocol", unknown];
    throw new ClaudeError(code, code === "refused" ? (explanation ?? words) : words);
  }
  if (broken.size > 0 && !cutOff) throw incomplete("The reply ended inside a tool call. Nothing was run.");
  const content = message.content.filter((block) => !broken.has(block));
  const calls = content.some((block) => block.type === "toolCall");
  if (stopReason === "tool_use" && !calls) throw incomplete("The reply announced a tool call and held none.");
  const reason = cutOff ? "length" : calls ? "toolUse" : "stop";
  return { type: "done", reason, message: { ...message, content, stopReason: reason } };
}
