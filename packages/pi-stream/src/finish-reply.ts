import type * as pi from "@mariozechner/pi-ai";
import { ClaudeError, claudeModelOf, MAX_NESTING, modelTraits, nestsTooDeeply } from "@pi-claude/wire-protocol";
import type { DoneEvent, Model } from "./pi-types.ts";

/** How the service ended a reply. */
export interface Ending {
  /** The service's own `stop_reason`. Undefined if none came. */
  stopReason: string | undefined;
  /** The service's reason for a refusal. */
  explanation?: string;
  /** The tool calls in the reply's content whose arguments did not arrive whole. */
  broken: ReadonlySet<unknown>;
}

/** The event that ends a stream well. Throws a `ClaudeError` if the reply is not safe to act on. */
export function finishReply(message: pi.AssistantMessage, { stopReason, explanation, broken }: Ending): DoneEvent {
  if (stopReason === "refusal" || stopReason === "sensitive") {
    throw new ClaudeError("refused", explanation ?? "The model refused to complete the request");
  }
  if (stopReason === undefined) throw incomplete("The reply stopped before its end.");
  // At the output limit, asking again would only be cut off at the same place.
  const cutOff = stopReason === "max_tokens" || stopReason === "model_context_window_exceeded";
  if (broken.size > 0 && !cutOff) throw incomplete("The reply ended inside a tool call. Nothing was run.");
  const content = message.content.filter((block) => !broken.has(block));
  const calls = content.some((block) => block.type === "toolCall");
  if (stopReason === "tool_use" && !calls) throw incomplete("The reply announced a tool call and held none.");
  const reason = cutOff ? "length" : calls ? "toolUse" : "stop";
  return { type: "done", reason, message: { ...message, content, stopReason: reason } };
}

/** A tool call's arguments, read with one of pi's parsers. Undefined unless that gives an object. */
export function parseArguments(json: string, parse: (json: string) => unknown): Record<string, unknown> | undefined {
  if (nestsTooDeeply(json)) {
    throw new ClaudeError("too_large", `A tool call is nested more than ${MAX_NESTING} levels deep. Nothing was run.`);
  }
  try {
    const input = parse(json.trim() || "{}");
    const isObject = typeof input === "object" && input !== null && !Array.isArray(input);
    return isObject ? (input as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * What to tell the user if `answered`, the id in the reply, is another Claude model than the one asked for. Another
 * spelling of the same model is not, and an alias with no `like` may stand for any.
 */
export function otherModelNotice(model: Model, answered: unknown): string | undefined {
  const asked = modelTraits(model).id;
  const given = typeof answered === "string" && answered !== model.id ? claudeModelOf(answered) : undefined;
  if (!asked || !given || given === asked) return undefined;
  return `pi asked for ${model.id}, and ${given} answered. pi still uses the window and prices of ${asked}.`;
}

function incomplete(message: string): ClaudeError {
  return new ClaudeError("incomplete_reply", message);
}
